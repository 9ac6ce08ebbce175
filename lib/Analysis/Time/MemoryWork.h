// What the requests of a trace cost the memory system.

#ifndef WARPLINT_ANALYSIS_TIME_MEMORYWORK_H
#define WARPLINT_ANALYSIS_TIME_MEMORYWORK_H

#include "Read/Readers.h"
#include "Time/Reuse.h"

namespace warplint {

/// All are for the average warp.
struct RequestWork {
  double Count = 0;
  Work Cost;
  /// As in AccessDetail.
  Work Excess;
  double UpdatesPerAddress = 0;
  /// How many of them get past the L1 cache, and past the L2 cache.
  double L1Misses = 0;
  double L2Misses = 0;
};

struct MemoryWork {
  /// \p Kernel has its launch and its resources.
  MemoryWork(const ReaderInput &From, const KernelProfile &Kernel,
             bool UsesTensorCores);

  /// By the index of the request.
  std::vector<RequestWork> Requests;
  double SharedWavefronts = 0;
  /// What one word of each lane costs to store in local memory, and to load.
  Work LocalStore;
  Work LocalLoad;
  /// The size of every bulk copy is known.
  bool IsCounted = true;
  std::set<std::string> Assumptions;
};

} // namespace warplint

#endif
