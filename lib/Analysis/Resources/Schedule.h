// The orders that ptxas gives a region's steps.

#ifndef WARPLINT_ANALYSIS_RESOURCES_SCHEDULE_H
#define WARPLINT_ANALYSIS_RESOURCES_SCHEDULE_H

#include "Resources/Region.h"

namespace warplint {

/// With registers to spare, it hides latency.
void scheduleForMaxParallelism(Region &Code);

/// With too few, it keeps few words live.
void scheduleForMinPressure(Region &Code);

} // namespace warplint

#endif
