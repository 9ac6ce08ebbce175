// The one table of the GPUs that warplint models.

#ifndef WARPLINT_HARDWARE_TARGET_H
#define WARPLINT_HARDWARE_TARGET_H

#include "warplint/Core/Launch.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace warplint {

/// Which rules shared and global memory follow. Each holds from the generation
/// that it is named after until the next.
enum class MemoryRules { GT200, Fermi, Kepler, Maxwell, Volta };

struct AmdTarget;

struct Target {
  /// "sm_90".
  std::string_view Name;
  /// 90 for sm_90.
  unsigned Capability = 0;
  /// "Hopper".
  std::string_view Family;

  unsigned WarpLanes = 32;
  unsigned NumBanks = 32;
  MemoryRules Rules = MemoryRules::Volta;

  unsigned MaxWarpsPerSM = 64;
  unsigned MaxBlocksPerSM = 32;
  unsigned MaxThreadsPerBlock = 1024;
  Dim3 MaxBlock = {1024, 1024, 64};
  Dim3 MaxGrid = {2147483647, 65535, 65535};

  unsigned RegistersPerSM = 65536;
  unsigned MaxRegistersPerBlock = 65536;
  unsigned MaxRegistersPerThread = 255;
  /// Registers are handed out in multiples of this: to each warp, or to the
  /// whole block if AllocatesRegistersByBlock.
  unsigned RegisterUnit = 256;
  bool AllocatesRegistersByBlock = false;
  /// A warp's registers all lie in one sub-partition's share of the file.
  unsigned SubPartitions = 4;

  uint64_t SharedBytesPerSM = 0;
  unsigned SharedUnitBytes = 128;
  /// What the system takes for each block.
  unsigned ReservedSharedBytes = 0;
  /// All static shared memory must fit in the first. Dynamic shared memory may
  /// reach the second if the host opts in; they are equal where it cannot.
  uint64_t MaxSharedBytesPerBlock = 49152;
  uint64_t MaxSharedBytesPerBlockOptIn = 49152;
  /// The sizes that shared memory can take from the L1 cache, ascending. Empty
  /// if its size is fixed.
  llvm::ArrayRef<unsigned> CarveOutsKiB;
  uint64_t ConstantBytes = 65536;

  /// The limits rest on third-party copies of the vendor's figures.
  bool LimitsPresumed = false;

  /// What only AMD's targets have; null on NVIDIA's.
  const AmdTarget *Amd = nullptr;

  /// Known only if a card was named: "H100 SXM".
  std::string_view CardName;
  std::optional<unsigned> NumSMs;
};

/// Oldest first.
llvm::ArrayRef<Target> allTargets();

/// By architecture ("sm_90", "sm_90a") or card ("h100"). The error suggests the
/// nearest name.
llvm::Expected<Target> findTarget(std::string_view Name);

} // namespace warplint

#endif
