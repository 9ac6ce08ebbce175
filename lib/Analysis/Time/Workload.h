// The reader that sums a trace up into work, and says what repairs would save.

#ifndef WARPLINT_ANALYSIS_TIME_WORKLOAD_H
#define WARPLINT_ANALYSIS_TIME_WORKLOAD_H

#include "Read/Readers.h"
#include "Time/BlockCosts.h"
#include "Time/Waits.h"

namespace warplint {

/// What holds for every launch of a kernel.
struct CodeCosts {
  CodeCosts(const Program &Code, const OperationOptions &Options)
      : Issue(Code, Options), Loads(Code) {}

  BlockCosts Issue;
  Waits Loads;
};

/// \p From must be a trace of one block, and \p Kernel have its launch,
/// resources and occupancy. Fills the savings and idle lanes in the two tables.
Workload readWorkload(const ReaderInput &From, const CodeCosts &Costs,
                      const KernelProfile &Kernel, AccessTable &Accesses,
                      BranchTable &Branches);

} // namespace warplint

#endif
