// Analyses many files: from the cache, or each in a worker process.

#ifndef WARPLINT_DRIVER_SCHEDULER_H
#define WARPLINT_DRIVER_SCHEDULER_H

#include "warplint/Cache/Store.h"
#include "warplint/Core/Results.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Project/Project.h"
#include "warplint/Support/TimeTrace.h"
#include "warplint/Support/Workers.h"

namespace warplint {

struct RunOptions {
  std::string WorkingDir;
  WorkerLimits Limits;
  /// With none, nothing is read or kept.
  std::optional<Store> Cache;
  /// With any stage, the files are analysed in this process, one by one, with
  /// no cache and no limits.
  DumpOptions Dump;
  /// If set, it gets the events of every file, so no stored result is used.
  TimeTrace *Times = nullptr;
};

class Scheduler {
public:
  explicit Scheduler(RunOptions Options) : Options(std::move(Options)) {}

  /// The merged results, which hold an entry for each of \p Paths.
  Results analyse(Project &Sources, llvm::ArrayRef<std::string> Paths,
                  ProgressListener Listen);

  /// Calls tidyInBackground() if a job was run with the cache.
  void finish();

private:
  /// What a worker sends back.
  struct Answer {
    std::string Json;
    /// Recipes for the preambles that it lacked.
    std::vector<std::string> Wanted;
    std::string Times;
  };

  Answer perform(const FileJob &Job, const Store *Cache,
                 FileProgress *Progress = nullptr,
                 SpareCores *Spare = nullptr) const;
  std::vector<llvm::Expected<Answer>>
  performInWorkers(llvm::ArrayRef<const FileJob *> Jobs, const Store *Cache,
                   ProgressListener Listen) const;

  RunOptions Options;
  bool HasUsedCache = false;
  std::vector<std::string> Wanted;
};

} // namespace warplint

#endif
