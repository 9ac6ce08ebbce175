// A kernel's predicted time, in words and round figures.

#ifndef WARPLINT_REPORT_TEXT_TIMETEXT_H
#define WARPLINT_REPORT_TEXT_TIMETEXT_H

#include "Text/Terminal.h"

namespace warplint {

/// "350 µs", with two digits.
std::string duration(double Microseconds);
/// "540 M": to be followed by a unit.
std::string inMultiples(double Amount);

/// "about 350 µs, limited by shared memory", or only the limiter.
std::string describeTime(const TimeEstimate &Time);
/// "540 MB of DRAM traffic and 1.2 GFLOP, on the H100 SXM".
std::string describeTraffic(const TimeEstimate &Time, Vocabulary Words);

/// Those with a share that is worth showing, the busiest first.
std::vector<Resource> busyResources(const TimeEstimate &Time);

/// All of the above, with a bar for each resource. Empty if it has no time.
std::vector<TableRow> timeRows(const KernelProfile &Kernel, Vocabulary Words);

} // namespace warplint

#endif
