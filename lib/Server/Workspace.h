// The open files, and the workers that keep their results up to date.

#ifndef WARPLINT_SERVER_WORKSPACE_H
#define WARPLINT_SERVER_WORKSPACE_H

#include "Document.h"
#include "Task.h"
#include "warplint/Server/Server.h"
#include "warplint/Support/ResidentWorker.h"

#include <deque>

namespace warplint::server {

/// No call waits for an analysis.
class Workspace {
public:
  explicit Workspace(const ServerOptions &Options);

  const Documents &documents() const { return Open; }
  /// Null if it is not open.
  Document *find(llvm::StringRef Uri);

  /// Passes over what is not a file.
  void open(llvm::StringRef Uri, int64_t Version, std::string Bytes);
  void edit(Document &Edited, ByteRange Old, llvm::StringRef New);
  void save(Document &Saved);
  void close(Document &Closed);
  /// After the workspace's folders have changed.
  void reconsiderAll();
  /// Without this call, a change on disk is seen within a second.
  void lookAtDisk();

  /// What to wait for before calling the next two, and until when at most.
  std::vector<pollfd> awaited() const;
  Clock::time_point nextStep() const;
  /// The documents that have a fresh analysis since the last call.
  std::vector<const Document *> collect();
  /// Starts the work that is due.
  void handOut();

private:
  /// A task that a worker has in hand.
  struct Errand {
    std::string Key;
    uint64_t Revision = 0;
    bool IsForFixes = false;
    Snapshots Texts;
    llvm::sys::TimePoint<> Began;
  };
  struct Slot {
    Slot(ResidentWorker::Handler Answer, const WorkerLimits &Limits)
        : Worker(std::move(Answer), Limits) {}

    ResidentWorker Worker;
    std::optional<Errand> Doing;
  };

  void outdate(Document &Stale, Clock::duration Delay = {});
  void outdateReadersOf(const Document &Changed, Clock::duration Delay = {});
  std::map<std::string, Stamp> settingsOf(const Document &Subject) const;
  /// Null if the errand's result is no longer of use.
  Document *subjectOf(const Errand &Asked);
  Document *mostUrgent();
  Slot *freeSlot(const Document &For);
  void begin(Slot &Free, Document &Subject);
  void accept(Document &Subject, Errand Done, TaskResult Result);

  const ServerOptions &Options;
  Documents Open;
  std::deque<Slot> Slots;
  uint64_t LastRevision = 0;
  uint64_t SettingsVersion = 0;
  Clock::time_point NextLook;
};

} // namespace warplint::server

#endif
