// What AMD's targets have beyond a Target. In that, a warp is a wave, and an SM
// is the four SIMDs that share one LDS: a CU on CDNA, and a WGP on RDNA.

#ifndef WARPLINT_HARDWARE_AMDTARGET_H
#define WARPLINT_HARDWARE_AMDTARGET_H

#include "warplint/Hardware/Target.h"

namespace warplint {

/// How the LDS serves one kind of request.
struct LdsRule {
  unsigned NumBanks = 32;
  /// The lanes, of the first 32, that are served together; the sets repeat for
  /// the next 32. Empty for runs of as many lanes as fill the banks.
  llvm::ArrayRef<uint32_t> LaneSets;
  /// No published measurement is behind it.
  bool Presumed = true;
};

struct AmdTarget {
  /// "CU" or "WGP".
  std::string_view UnitName;
  unsigned WavesPerSimd = 0;
  /// Of one SIMD, for each lane. On CDNA, the AGPRs are among them.
  unsigned VgprsPerLane = 0;
  unsigned VgprGranule = 0;
  /// A wave with more SGPRs than each of these leaves room for one wave fewer.
  llvm::ArrayRef<unsigned> SgprSteps;

  unsigned LineBytes = 128;
  bool LinePresumed = false;

  llvm::ArrayRef<uint32_t> WideReadSets;
  bool ReadsPresumed = false;
  /// The one width, in bytes, at which LDS writes were measured.
  std::optional<unsigned> MeasuredWriteBytes;
  /// The target whose row was borrowed, for one that has none.
  std::string_view ModelledOn;
};

llvm::ArrayRef<Target> amdTargets();

/// A processor that LLVM compiles for and the table lacks, on the model of its
/// nearest relative.
std::optional<Target> findUnlistedAmdTarget(std::string_view Name);

/// RDNA in its other mode. CDNA has no other.
Target withWave64(Target GPU);

/// \p GPU must be AMD's. Atomics are taken to go as writes do.
LdsRule ldsRule(const Target &GPU, bool IsRead, unsigned WidthBytes);

} // namespace warplint

#endif
