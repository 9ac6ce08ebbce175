// A child process that stays for task after task, with its memory warm.

#ifndef WARPLINT_SUPPORT_RESIDENTWORKER_H
#define WARPLINT_SUPPORT_RESIDENTWORKER_H

#include "warplint/Support/Workers.h"

#include <chrono>
#include <functional>
#include <optional>
#include <poll.h>
#include <string>
#include <string_view>

namespace warplint {

/// No call waits for the task. The process is a fork of this one, which must
/// have no other thread; it starts with the first task, and again after a
/// failure.
class ResidentWorker {
public:
  /// Runs in the child, so what it captures lasts from task to task.
  using Handler = std::function<std::string(std::string_view Request)>;

  ResidentWorker(Handler Answer, const WorkerLimits &Limits)
      : Answer(std::move(Answer)), Limits(Limits) {}
  ResidentWorker(const ResidentWorker &) = delete;
  ResidentWorker &operator=(const ResidentWorker &) = delete;
  ~ResidentWorker() { stop(); }

  /// Drops the task at hand, if there is one.
  void begin(std::string_view Request);

  /// What to wait for before calling advance(). The limits hold only if that
  /// is also called a few times a second.
  pollfd awaited() const;

  /// The outcome, once, when the task has ended.
  std::optional<TaskOutcome> advance();

  /// Ends the process, and the task at hand with it.
  void stop();

private:
  bool spawn();
  /// Returns how the process failed, if it did.
  std::string reap();

  Handler Answer;
  WorkerLimits Limits;
  pid_t Process = -1;
  int Socket = -1;
  bool Busy = false;
  std::chrono::steady_clock::time_point Started;
  std::string Unsent;
  TaskOutcome Outcome;
};

} // namespace warplint

#endif
