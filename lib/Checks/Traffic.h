// Sums over a kernel's accesses, for the rules about memory.

#ifndef WARPLINT_CHECKS_TRAFFIC_H
#define WARPLINT_CHECKS_TRAFFIC_H

#include "Check.h"

namespace warplint {

/// Transactions beyond the ideal, for the average warp over the whole kernel.
double excessOf(const Access &A);

/// All transactions of the average warp, with merged accesses counted once.
double trafficOf(const KernelProfile &Kernel);

/// Accesses that are slow for one reason: one array, one distance between
/// lanes.
struct SlowAccesses {
  /// The costliest first.
  std::vector<const Access *> Members;
  double Excess = 0;
  /// If none of them were slow.
  Work Saved;

  const Access &worst() const { return *Members.front(); }
  /// Labels the other members, and adds their occurrences.
  void noteOthers(const Check &C, Candidate &Found) const;
};

/// The accesses to \p Memory that take at least half as many transactions again
/// as they need.
std::vector<SlowAccesses> findSlowAccesses(const KernelProfile &Kernel,
                                           Space Memory);

} // namespace warplint

#endif
