// The limits of thread block clusters.

#ifndef WARPLINT_HARDWARE_CLUSTERS_H
#define WARPLINT_HARDWARE_CLUSTERS_H

#include "warplint/Hardware/Target.h"

namespace warplint {

/// CUDA C++ Programming Guide, "Thread Block Clusters".
inline constexpr unsigned FirstClusterCapability = 90;
inline constexpr unsigned MaxPortableClusterBlocks = 8;
/// If the host opts in, on the H100 and the B200 (their tuning guides).
inline constexpr unsigned MaxClusterBlocks = 16;

inline bool hasClusters(const Target &GPU) {
  return !GPU.Amd && GPU.Capability >= FirstClusterCapability;
}

} // namespace warplint

#endif
