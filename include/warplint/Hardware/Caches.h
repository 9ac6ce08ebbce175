// What one request to global memory costs the caches.

#ifndef WARPLINT_HARDWARE_CACHES_H
#define WARPLINT_HARDWARE_CACHES_H

#include "warplint/Core/Witness.h"

namespace warplint {

inline constexpr int LineBytes = 128;
/// The unit in which DRAM is read and written.
inline constexpr int DramUnitBytes = 64;
/// A word that is written alone in its line takes DRAM as long as these bytes.
inline constexpr double LoneWriteBytes = 175;
/// Addresses change their slice of the L2 cache this often.
inline constexpr double SliceBytes = 512;

struct CacheLoad {
  /// Of the L1 cache.
  double Wavefronts = 0;
  double Sectors = 0;
  /// As in Work, if every sector misses the L1 cache.
  double L2Sectors = 0;
  /// For an atomic: the most lanes on one address, and the sum of that over the
  /// sectors.
  double MostOnAddress = 0;
  double SectorPasses = 0;
};

CacheLoad loadOnCaches(const LaneOffsets &Offsets, unsigned WidthBytes);

/// That of \p Bytes in a row.
CacheLoad denseLoad(double Bytes);

/// Work::AtomicPasses, if all addresses lie in one slice.
double atomicPasses(const CacheLoad &Load, unsigned WidthBytes, bool IsFloat);

} // namespace warplint

#endif
