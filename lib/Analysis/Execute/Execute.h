// The warp executor: runs a block's warps one at a time, on addresses only.
// docs/executor.md explains it, with a branch and a loop worked through.

#ifndef WARPLINT_ANALYSIS_EXECUTE_EXECUTE_H
#define WARPLINT_ANALYSIS_EXECUTE_EXECUTE_H

#include "Execute/Trace.h"
#include "warplint/Hardware/Target.h"

namespace warplint {

struct ExecutionOptions {
  Launch How;
  /// Nothing leaves `blockIdx` unknown, so that the run holds for every block.
  std::optional<Dim3> BlockIndex;
  /// Lets y, and not x, run fastest across the lanes.
  bool Transposed = false;
  /// Runs each side of an open condition with every lane that may take it. Such
  /// a run reaches all that can be reached, but its masks are no real warp's.
  bool LeavesNoLaneOut = false;
  /// Loops are sampled so as to stay near this many steps. At many times that,
  /// the run is cut short.
  uint64_t StepAllowance = 400'000;
  /// Runs what one real execution might: loops from their first iteration, and
  /// only the usual side of a test on an unknown. It fills Trace::Path. The
  /// blocks of such a trace share their symbols.
  bool FollowsPath = false;
  /// Along a path: the warps to run, a bit for each.
  uint64_t Warps = ~uint64_t{0};
};

/// Asked of each access as it is recorded: which of the block's index and the
/// loops' iterations must be numbers for the reader's figure to be exact? A
/// loop whose root is in an answer runs concrete iterations. Nothing else that
/// a reader knows reaches the executor.
using ResolutionQuery = llvm::function_ref<Roots(const AccessEvent &)>;

/// Adds one block's events to \p Events.
void executeBlock(const Program &Code, const Target &GPU,
                  const ExecutionOptions &Run, Trace &Events,
                  ResolutionQuery ReaderNeeds);

} // namespace warplint

#endif
