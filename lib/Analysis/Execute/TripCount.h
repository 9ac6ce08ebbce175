// How often a loop runs, solved from the exit tests of its symbolic iteration.

#ifndef WARPLINT_ANALYSIS_EXECUTE_TRIPCOUNT_H
#define WARPLINT_ANALYSIS_EXECUTE_TRIPCOUNT_H

#include "Execute/Walker.h"

namespace warplint {

struct TripCount {
  /// How often each lane goes round, and the least and most of those.
  Lanes PerLane;
  int64_t Least = 0;
  int64_t Most = 0;
  /// Otherwise it holds for a typical block, or a typical outer iteration.
  bool Exact = true;
  /// It does not depend on the iteration of an outer loop.
  bool Counted = true;
  /// The blocks whose exit tests give it.
  llvm::SmallVector<BlockId, 1> Tests;
};

/// \p Evaluator must still hold the values of \p Symbolic, in which the
/// iteration was the symbol \p Counter. Nothing if no exit test can be solved.
std::optional<TripCount> countTrips(WarpEvaluator &Evaluator,
                                    const llvm::Loop &L, SymbolId Counter,
                                    LaneMask Entering,
                                    const IterationResult &Symbolic);

} // namespace warplint

#endif
