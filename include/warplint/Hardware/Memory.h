// What one warp's request costs the memory system.

#ifndef WARPLINT_HARDWARE_MEMORY_H
#define WARPLINT_HARDWARE_MEMORY_H

#include "warplint/Core/Profile.h"
#include "warplint/Hardware/Target.h"

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace warplint {

struct RequestCost {
  /// Wavefronts in shared memory, sectors (on AMD, cache lines) in global
  /// memory, and distinct addresses in constant memory.
  unsigned Transactions = 0;
  unsigned Ideal = 0;
  unsigned TransactionBytes = 0;
  /// The rule has no measurement or vendor document behind it for this target.
  bool Presumed = false;

  bool operator==(const RequestCost &) const = default;
};

/// \p Offsets are non-negative, from a 256-byte-aligned address. For `ldmatrix`
/// and `stmatrix`, only the 8, 16 or 32 lanes that name rows have one. Nothing
/// if the target's rule for such a request is not known. Local and generic
/// addresses are costed as global ones, and on AMD constant ones too.
std::optional<RequestCost> costOfRequest(const Target &GPU, Space Memory,
                                         MemoryInstruction Instruction,
                                         unsigned WidthBytes,
                                         const LaneOffsets &Offsets);

/// Sets of lanes, each as a mask.
using LaneGroups = llvm::SmallVector<uint64_t, 8>;

/// The active lanes that shared memory serves together. Only lanes of one group
/// can conflict.
LaneGroups sharedLaneGroups(const Target &GPU, MemoryInstruction Instruction,
                            unsigned WidthBytes, const LaneOffsets &Offsets);

/// The banks that such a request is spread over.
unsigned sharedBanks(const Target &GPU, MemoryInstruction Instruction,
                     unsigned WidthBytes);

/// The capability from which an instruction exists.
unsigned firstCapabilityWith(MemoryInstruction Instruction);

/// Why an access to shared memory takes \p Ideal passes even with no conflict,
/// as a clause.
std::string whySeveralPasses(unsigned WidthBytes, unsigned Ideal);

} // namespace warplint

#endif
