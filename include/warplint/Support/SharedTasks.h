// Lets a worker hand some of its tasks to cores that would be idle.

#ifndef WARPLINT_SUPPORT_SHAREDTASKS_H
#define WARPLINT_SUPPORT_SHAREDTASKS_H

#include "warplint/Support/Workers.h"

#include <functional>
#include <list>
#include <optional>
#include <sys/types.h>

namespace warplint {

/// Each task is run once, by this process or by a fork of it, so none may
/// depend on another's effects. What a fork fails to finish is run here.
class SharedTasks {
public:
  using Task = std::function<std::string(size_t)>;

  /// With no \p Spare, all run in this process.
  SharedTasks(size_t Count, Task Run, SpareCores *Spare);
  SharedTasks(const SharedTasks &) = delete;
  ~SharedTasks();

  /// The output of the next task in order.
  std::string takeNext();

private:
  struct Helper {
    pid_t Process = 0;
    int Pipe = -1;
    std::string Unread;
  };

  void startHelpers();
  void collect(bool Waits);
  /// Returns false if the helper has ended.
  bool readFrom(Helper &Child);
  void dismiss(const Helper &Child);

  Task Run;
  SpareCores *Spare;
  SharedCounter NumClaimed;
  size_t NumTaken = 0;
  std::vector<std::optional<std::string>> Outputs;
  std::list<Helper> Helpers;
};

} // namespace warplint

#endif
