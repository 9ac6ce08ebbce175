// The rules of shared, global and constant memory.
//
// Every rule cuts the warp into groups of lanes and sums what each group costs.
// In shared memory a group costs the most distinct words that it asks of one
// bank: 32 lanes that read words 0, 2, ..., 62 ask two words of each even bank,
// so they take 2 wavefronts where 1 is ideal.
//
// From Volta on the rules are those measured in
// test/truth/h100-access-patterns.md. The older ones follow the appendix
// "Compute Capabilities" of the CUDA C Programming Guide of their day, and
// AMD's the published measurements that AmdTarget.cpp names.

#include "warplint/Hardware/Memory.h"

#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>
#include <bit>

namespace warplint {
namespace {

constexpr unsigned MaxLanes = 64;
constexpr unsigned MaxBanks = 64;
constexpr unsigned LineBytes = 128;
constexpr unsigned HalfWarp = 16;
constexpr unsigned MaxSharedWidthBytes = 16;
constexpr unsigned MaxGlobalWidthBytes = 32;

uint64_t activeLanes(const Target &GPU, const LaneOffsets &Offsets) {
  uint64_t Mask = 0;
  const size_t NumLanes = std::min<size_t>(Offsets.size(), GPU.WarpLanes);
  for (size_t Lane = 0; Lane < NumLanes; ++Lane)
    Mask |= uint64_t{Offsets[Lane].has_value()} << Lane;
  return Mask;
}

template <typename Visitor>
void forEachOffset(uint64_t Lanes, const LaneOffsets &Offsets, Visitor Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(static_cast<uint64_t>(*Offsets[std::countr_zero(Lanes)]));
}

LaneGroups consecutiveGroups(uint64_t Active, unsigned GroupLanes) {
  LaneGroups Groups;
  const auto First = llvm::maskTrailingOnes<uint64_t>(GroupLanes);
  for (unsigned Lane = 0; Lane < MaxLanes && Active >> Lane; Lane += GroupLanes)
    if (const uint64_t Group = Active & First << Lane)
      Groups.push_back(Group);
  return Groups;
}

/// The lanes whose data fills \p Bytes, at most a warp.
unsigned lanesFilling(const Target &GPU, unsigned Bytes, unsigned WidthBytes) {
  return std::clamp(Bytes / std::bit_ceil(WidthBytes), 1U, GPU.WarpLanes);
}

/// Whether each active lane has the address of lane ^ \p Distance.
bool agreesWithPartner(uint64_t Active, const LaneOffsets &Offsets,
                       unsigned Distance) {
  for (uint64_t Rest = Active; Rest; Rest &= Rest - 1) {
    const unsigned Lane = std::countr_zero(Rest);
    if ((Active >> (Lane ^ Distance) & 1) &&
        Offsets[Lane] != Offsets[Lane ^ Distance])
      return false;
  }
  return true;
}

/// A set on the stack that is quickest for keys that come in ascending order.
template <unsigned Capacity> class KeySet {
public:
  /// Whether \p Key is new.
  bool insert(uint64_t Key) {
    if (Size != 0 && Key <= Highest) {
      for (unsigned I = Size; I-- > 0;)
        if (Keys[I] == Key)
          return false;
    } else {
      Highest = Key;
    }
    Keys[Size++] = Key;
    return true;
  }
  unsigned size() const { return Size; }

private:
  std::array<uint64_t, Capacity> Keys;
  uint64_t Highest = 0;
  unsigned Size = 0;
};

unsigned deepestBank(const Target &GPU, unsigned NumBanks, uint64_t Group,
                     unsigned WidthBytes, bool CountLanes,
                     const LaneOffsets &Offsets) {
  // A Kepler bank is 8 bytes wide, and in the default mode gives words i and
  // i + 32 of an aligned run of 64 together.
  const uint64_t SameEntry = GPU.Rules == MemoryRules::Kepler ? 32 : 0;
  KeySet<MaxLanes *(MaxSharedWidthBytes / WordBytes + 1)> Seen;
  std::array<uint8_t, MaxBanks> Depth{};
  uint8_t Deepest = 0;
  forEachOffset(Group, Offsets, [&](uint64_t Offset) {
    const uint64_t Last = (Offset + WidthBytes - 1) / WordBytes;
    for (uint64_t Word = Offset / WordBytes; Word <= Last; ++Word)
      if (CountLanes || Seen.insert(Word & ~SameEntry))
        Deepest = std::max(Deepest, ++Depth[Word & (NumBanks - 1)]);
  });
  return Deepest;
}

/// Each pass broadcasts one word and serves one address in every other bank.
/// The guide leaves the choice open, so the lowest lane gets it.
unsigned passesOnGT200(const Target &GPU, uint64_t Waiting, unsigned Part,
                       MemoryInstruction Instruction,
                       const LaneOffsets &Offsets) {
  auto AddressOf = [&](unsigned Lane) {
    return static_cast<uint64_t>(*Offsets[Lane]) + Part * WordBytes;
  };
  unsigned Passes = 0;
  for (; Waiting; ++Passes) {
    const uint64_t Broadcast = AddressOf(std::countr_zero(Waiting)) / WordBytes;
    std::array<std::optional<uint64_t>, MaxBanks> Served;
    for (uint64_t Rest = Waiting; Rest; Rest &= Rest - 1) {
      const unsigned Lane = std::countr_zero(Rest);
      const uint64_t Address = AddressOf(Lane);
      auto &InBank = Served[Address / WordBytes % GPU.NumBanks];
      const bool Joins =
          Instruction == MemoryInstruction::Load
              ? Address / WordBytes == Broadcast
              : Instruction == MemoryInstruction::Store && InBank == Address;
      if (InBank && !Joins)
        continue;
      InBank = Address;
      Waiting &= ~(uint64_t{1} << Lane);
    }
  }
  return Passes;
}

std::optional<RequestCost> costInShared(const Target &GPU,
                                        MemoryInstruction Instruction,
                                        unsigned WidthBytes,
                                        const LaneOffsets &Offsets) {
  const bool IsOld = GPU.Rules != MemoryRules::Volta;
  // Counting lanes on one word in one pass came with Ampere.
  if (Instruction == MemoryInstruction::AtomicIncrement && GPU.Capability < 80)
    Instruction = MemoryInstruction::Atomic;
  if (WidthBytes > MaxSharedWidthBytes ||
      (IsOld && GPU.Capability < firstCapabilityWith(Instruction)))
    return std::nullopt;

  const bool IsAtomic = Instruction == MemoryInstruction::Atomic;
  const bool IsWide = WidthBytes > WordBytes;
  RequestCost Cost;
  Cost.TransactionBytes =
      GPU.NumBanks * WordBytes * (GPU.Rules == MemoryRules::Kepler ? 2 : 1);
  Cost.Presumed = (IsAtomic && (IsOld || IsWide)) ||
                  (IsWide && (GPU.Rules == MemoryRules::Kepler ||
                              GPU.Rules == MemoryRules::Maxwell));

  for (uint64_t Group :
       sharedLaneGroups(GPU, Instruction, WidthBytes, Offsets)) {
    if (GPU.Rules == MemoryRules::GT200) {
      // A wide access is compiled to one access for each word.
      for (unsigned Part = 0; Part * WordBytes < WidthBytes; ++Part) {
        Cost.Transactions +=
            passesOnGT200(GPU, Group, Part, Instruction, Offsets);
        ++Cost.Ideal;
      }
      continue;
    }
    // Fermi adds a pass to most 16-byte accesses. No layout avoids it, so it is
    // part of the ideal.
    const unsigned Extra = GPU.Rules == MemoryRules::Fermi && WidthBytes > 8;
    Cost.Transactions +=
        deepestBank(GPU, GPU.NumBanks, Group, WidthBytes, IsAtomic, Offsets) +
        Extra;
    Cost.Ideal += 1 + Extra;
  }
  return Cost;
}

LdsRule ruleInLds(const Target &GPU, MemoryInstruction Instruction,
                  unsigned WidthBytes) {
  return ldsRule(GPU, Instruction == MemoryInstruction::Load, WidthBytes);
}

LaneGroups groupsInLds(uint64_t Active, const LdsRule &Rule,
                       unsigned WidthBytes) {
  constexpr unsigned SetLanes = 32;
  if (Rule.LaneSets.empty())
    return consecutiveGroups(
        Active, Rule.NumBanks / llvm::divideCeil(WidthBytes, WordBytes));
  LaneGroups Groups;
  for (unsigned First = 0; First < MaxLanes; First += SetLanes)
    for (uint64_t Set : Rule.LaneSets)
      if (const uint64_t Group = Active & Set << First)
        Groups.push_back(Group);
  return Groups;
}

std::optional<RequestCost> costInLds(const Target &GPU,
                                     MemoryInstruction Instruction,
                                     unsigned WidthBytes,
                                     const LaneOffsets &Offsets) {
  if (WidthBytes > MaxSharedWidthBytes || firstCapabilityWith(Instruction) != 0)
    return std::nullopt;
  const bool IsAtomic = Instruction != MemoryInstruction::Load &&
                        Instruction != MemoryInstruction::Store;
  const LdsRule Rule = ruleInLds(GPU, Instruction, WidthBytes);
  RequestCost Cost{.TransactionBytes = Rule.NumBanks * WordBytes,
                   .Presumed = Rule.Presumed || IsAtomic};
  for (uint64_t Group :
       groupsInLds(activeLanes(GPU, Offsets), Rule, WidthBytes)) {
    Cost.Transactions +=
        deepestBank(GPU, Rule.NumBanks, Group, WidthBytes, IsAtomic, Offsets);
    ++Cost.Ideal;
  }
  return Cost;
}

/// How many aligned pieces of 2 ^ \p Log2Bytes bytes the lanes touch.
unsigned piecesTouched(uint64_t Group, unsigned WidthBytes, unsigned Log2Bytes,
                       const LaneOffsets &Offsets) {
  KeySet<2 * MaxLanes> Seen;
  forEachOffset(Group, Offsets, [&](uint64_t Offset) {
    Seen.insert(Offset >> Log2Bytes);
    Seen.insert((Offset + WidthBytes - 1) >> Log2Bytes);
  });
  return Seen.size();
}

/// GT200 fetches segments of up to 128 bytes, each halved while only one half
/// is used. The answer is their size in sectors.
unsigned sectorsOnGT200(uint64_t Group, unsigned WidthBytes,
                        const LaneOffsets &Offsets) {
  const unsigned SegmentBytes =
      std::min(LineBytes, SectorBytes * std::bit_ceil(WidthBytes));
  KeySet<MaxLanes> Seen;
  unsigned Sectors = 0;
  forEachOffset(Group, Offsets, [&](uint64_t First) {
    if (!Seen.insert(First / SegmentBytes))
      return;
    uint64_t DifferingBits = 0;
    forEachOffset(Group, Offsets, [&](uint64_t Other) {
      if (Other / SegmentBytes == First / SegmentBytes)
        DifferingBits |= (Other ^ First) / SectorBytes;
    });
    Sectors += std::bit_ceil(DifferingBits + 1);
  });
  return Sectors;
}

std::optional<RequestCost> costInGlobal(const Target &GPU,
                                        MemoryInstruction Instruction,
                                        unsigned WidthBytes,
                                        const LaneOffsets &Offsets) {
  if (WidthBytes > MaxGlobalWidthBytes)
    return std::nullopt;
  const bool IsGT200 = GPU.Rules == MemoryRules::GT200;
  // Only Fermi loads whole lines of its L1 cache by default.
  const bool ByLine =
      GPU.Rules == MemoryRules::Fermi && Instruction == MemoryInstruction::Load;
  const unsigned GroupLanes = GPU.Rules == MemoryRules::Volta ? GPU.WarpLanes
                              : IsGT200
                                  ? HalfWarp
                                  : lanesFilling(GPU, LineBytes, WidthBytes);
  RequestCost Cost;
  Cost.TransactionBytes = ByLine ? LineBytes : SectorBytes;
  if (GPU.Amd) {
    Cost.TransactionBytes = GPU.Amd->LineBytes;
    Cost.Presumed = GPU.Amd->LinePresumed;
  }
  for (uint64_t Group :
       consecutiveGroups(activeLanes(GPU, Offsets), GroupLanes)) {
    const unsigned Touched =
        IsGT200 ? sectorsOnGT200(Group, WidthBytes, Offsets)
                : piecesTouched(Group, WidthBytes,
                                llvm::Log2_32(Cost.TransactionBytes), Offsets);
    Cost.Transactions += Touched;
    Cost.Ideal += std::min<unsigned>(
        Touched, llvm::divideCeil(std::popcount(Group) * WidthBytes,
                                  Cost.TransactionBytes));
  }
  return Cost;
}

RequestCost costInConstant(const Target &GPU, unsigned WidthBytes,
                           const LaneOffsets &Offsets) {
  RequestCost Cost;
  Cost.TransactionBytes = WidthBytes;
  for (uint64_t Group : consecutiveGroups(
           activeLanes(GPU, Offsets),
           GPU.Rules == MemoryRules::GT200 ? HalfWarp : GPU.WarpLanes)) {
    Cost.Transactions += piecesTouched(Group, 1, 0, Offsets);
    ++Cost.Ideal;
  }
  return Cost;
}

} // namespace

unsigned firstCapabilityWith(MemoryInstruction Instruction) {
  switch (Instruction) {
  case MemoryInstruction::LoadMatrix:
    return 75;
  case MemoryInstruction::AsyncCopy:
    return 80;
  case MemoryInstruction::StoreMatrix:
  case MemoryInstruction::AsyncStore:
    return 90;
  default:
    return 0;
  }
}

LaneGroups sharedLaneGroups(const Target &GPU, MemoryInstruction Instruction,
                            unsigned WidthBytes, const LaneOffsets &Offsets) {
  const uint64_t Active = activeLanes(GPU, Offsets);
  if (GPU.Amd)
    return groupsInLds(Active, ruleInLds(GPU, Instruction, WidthBytes),
                       WidthBytes);
  if (GPU.Rules == MemoryRules::GT200)
    return consecutiveGroups(Active, HalfWarp);
  const bool IsPaired = WidthBytes > WordBytes &&
                        Instruction == MemoryInstruction::Load &&
                        GPU.Rules >= MemoryRules::Maxwell &&
                        (agreesWithPartner(Active, Offsets, 1) ||
                         agreesWithPartner(Active, Offsets, 2));
  const unsigned PassBytes =
      GPU.NumBanks * WordBytes *
      (IsPaired || GPU.Rules == MemoryRules::Kepler ? 2 : 1);
  return consecutiveGroups(Active, lanesFilling(GPU, PassBytes, WidthBytes));
}

unsigned sharedBanks(const Target &GPU, MemoryInstruction Instruction,
                     unsigned WidthBytes) {
  return GPU.Amd ? ruleInLds(GPU, Instruction, WidthBytes).NumBanks
                 : GPU.NumBanks;
}

std::optional<RequestCost> costOfRequest(const Target &GPU, Space Memory,
                                         MemoryInstruction Instruction,
                                         unsigned WidthBytes,
                                         const LaneOffsets &Offsets) {
  if (WidthBytes == 0)
    return std::nullopt;
  switch (Memory) {
  case Space::Shared:
    return GPU.Amd ? costInLds(GPU, Instruction, WidthBytes, Offsets)
                   : costInShared(GPU, Instruction, WidthBytes, Offsets);
  case Space::Global:
  case Space::Local:
  case Space::Generic:
    return costInGlobal(GPU, Instruction, WidthBytes, Offsets);
  case Space::Constant:
    return GPU.Amd ? costInGlobal(GPU, Instruction, WidthBytes, Offsets)
                   : costInConstant(GPU, WidthBytes, Offsets);
  case Space::Texture:
    break;
  }
  return std::nullopt;
}

std::string whySeveralPasses(unsigned WidthBytes, unsigned Ideal) {
  return "a pass serves one word of each bank, so this " +
         std::to_string(WidthBytes) + "-byte access takes " +
         std::to_string(Ideal) + " passes even with no conflict";
}

} // namespace warplint
