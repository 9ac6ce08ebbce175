// How many words of a kernel are live at once.

#ifndef WARPLINT_ANALYSIS_RESOURCES_LIVENESS_H
#define WARPLINT_ANALYSIS_RESOURCES_LIVENESS_H

#include "Resources/Dataflow.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

struct Liveness {
  /// By position, with every load left where the source has it.
  std::vector<double> InOrder;
  Position Peak = 0;
  std::vector<WordId> LiveAtPeak;
};

Liveness measureLiveness(Dataflow &Flow);

/// The peak if ptxas saves what it can, among the positions that \p Counts;
/// among all if that is null.
double measureMinPressure(Dataflow Flow,
                          llvm::function_ref<bool(Position)> Counts = nullptr);

/// The peak if the steps are ordered to hide latency.
double measureMaxParallelism(Dataflow Flow);

} // namespace warplint

#endif
