// How often a warp stops for the result of a global load.

#ifndef WARPLINT_ANALYSIS_TIME_WAITS_H
#define WARPLINT_ANALYSIS_TIME_WAITS_H

#include "Execute/Program.h"

namespace warplint {

/// What keeps the loads of one iteration from being issued with the next's.
enum class IterationOrder { Free, ByAccumulators, Fixed };

struct Waits {
  explicit Waits(const Program &Code);

  /// By BlockId, for one run of the block with no unrolling.
  std::vector<unsigned> InBlock;
  llvm::DenseMap<const llvm::Loop *, IterationOrder> Orders;
};

} // namespace warplint

#endif
