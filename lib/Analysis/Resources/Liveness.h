// How many words of a kernel are live at once.

#ifndef WARPLINT_ANALYSIS_RESOURCES_LIVENESS_H
#define WARPLINT_ANALYSIS_RESOURCES_LIVENESS_H

#include "Resources/Dataflow.h"

namespace warplint {

struct Liveness {
  /// By position, with every load left where the source has it.
  std::vector<double> InOrder;
  Position Peak = 0;
  std::vector<WordId> LiveAtPeak;
};

Liveness measureLiveness(Dataflow &Flow);

/// The peak if ptxas saves what it can.
double measureMinPressure(Dataflow Flow);

/// The peak if the steps are ordered to hide latency.
double measureMaxParallelism(Dataflow Flow);

} // namespace warplint

#endif
