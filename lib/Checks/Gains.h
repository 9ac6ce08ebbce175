// What repairing each finding gains, and whether that is worth a warning.

#ifndef WARPLINT_CHECKS_GAINS_H
#define WARPLINT_CHECKS_GAINS_H

#include "Check.h"

namespace warplint {

/// For the findings of one rule in one kernel that have Saved or Speedup: sets
/// their speed-ups and severities. Returns the speed-up of repairing them all.
double weighGains(Check &C);

} // namespace warplint

#endif
