// Runs tasks in child processes, so that a crash or a hang costs one task.

#ifndef WARPLINT_SUPPORT_WORKERS_H
#define WARPLINT_SUPPORT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <atomic>
#include <cstddef>
#include <string>
#include <vector>

namespace warplint {

struct WorkerLimits {
  /// 0 is one for each core.
  unsigned NumWorkers = 0;
  /// For each task: wall time and resident memory.
  unsigned Seconds = 300;
  unsigned MemoryMiB = 4096;
};

/// A number that this process shares with those that it forks later.
class SharedCounter {
public:
  SharedCounter();
  SharedCounter(const SharedCounter &) = delete;
  ~SharedCounter();

  std::atomic<size_t> &operator*() const { return *Value; }

private:
  std::atomic<size_t> *Value;
};

/// The workers that the limits allow and that have no task.
class SpareCores {
public:
  explicit SpareCores(const WorkerLimits &Limits)
      : MemoryMiB(Limits.MemoryMiB) {}

  void give(size_t More = 1) { *Count += More; }
  bool tryTake();

  /// For a process that runs on one.
  const unsigned MemoryMiB;

private:
  SharedCounter Count;
};

struct TaskOutcome {
  std::string Output;
  /// Why there is no output; empty if the task ran to its end.
  std::string Failure;
  /// It failed by itself, and not by a limit of ours.
  bool Crashed = false;
};

/// Told a few times a second how many tasks are left.
using ProgressListener = llvm::function_ref<void(size_t NumLeft)>;

/// Gives the output of a task that has reached the time limit. It runs in the
/// task's process, on a second thread, and the process ends when it returns.
using TimeoutHandler =
    llvm::function_ref<std::string(size_t Index, const std::string &Reason)>;

/// Runs \p Task for each index below \p Count, each in a fork of this process,
/// which must have no other thread. Workers die with their parent. \p Spare
/// is given the workers that there is no task for.
std::vector<TaskOutcome>
runInWorkers(size_t Count, llvm::function_ref<std::string(size_t)> Task,
             const WorkerLimits &Limits, ProgressListener Listen = nullptr,
             TimeoutHandler AtLimit = nullptr, SpareCores *Spare = nullptr);

/// Runs \p Task in this process, on a stack as large as a worker's, and waits.
void runOnLargeStack(llvm::function_ref<void()> Task);

} // namespace warplint

#endif
