// Draws one warp's lanes onto banks or sectors.

#include "Text/Formats.h"

#include "warplint/Hardware/Sizes.h"
#include "warplint/Hardware/Terms.h"
#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace warplint {
namespace {

/// A column for each bank, in which the words that it must give pile up.
std::string drawGroupOnBanks(unsigned NumBanks, uint64_t Group,
                             unsigned WidthBytes, const LaneOffsets &Offsets) {
  std::map<uint64_t, uint64_t> LanesByWord;
  for (const auto &[Byte, Lanes] : lanesByByte(Group, WidthBytes, Offsets))
    LanesByWord[Byte / WordBytes] |= Lanes;
  std::vector<std::vector<uint64_t>> Banks(NumBanks);
  size_t Depth = 0;
  for (const auto &[Word, Lanes] : LanesByWord) {
    Banks[Word % NumBanks].push_back(Lanes);
    Depth = std::max(Depth, Banks[Word % NumBanks].size());
  }

  std::string Out = fmt::format(
      "lane{} {}\n", std::has_single_bit(Group) ? "" : "s", spellLanes(Group));
  for (size_t Row = 0; Row < Depth; ++Row) {
    std::string Line(5, ' ');
    for (const std::vector<uint64_t> &Bank : Banks)
      Line += Row >= Bank.size()
                  ? " . "
                  : fmt::format("{:>2}{}", std::countr_zero(Bank[Row]),
                                std::has_single_bit(Bank[Row]) ? ' ' : '+');
    Out += llvm::StringRef(Line).rtrim(' ');
    Out += '\n';
  }
  return Out;
}

std::string drawBanks(const Target &GPU, MemoryInstruction Instruction,
                      unsigned WidthBytes, const LaneOffsets &Offsets) {
  const unsigned NumBanks = sharedBanks(GPU, Instruction, WidthBytes);
  std::string Out = "bank";
  for (unsigned Bank = 0; Bank < NumBanks; ++Bank)
    Out += fmt::format("{:>3}", Bank);
  Out += '\n';
  for (uint64_t Group : sharedLaneGroups(GPU, Instruction, WidthBytes, Offsets))
    Out += drawGroupOnBanks(NumBanks, Group, WidthBytes, Offsets);
  return Out + "\nEach number is the lane that asks for one word; + means that "
               "other lanes ask for it too.\n";
}

std::string drawSectors(const Target &GPU, unsigned WidthBytes,
                        const LaneOffsets &Offsets) {
  constexpr unsigned Columns = 32;
  const unsigned UnitBytes = GPU.Amd ? GPU.Amd->LineBytes : SectorBytes;
  struct Sector {
    std::string Used = std::string(Columns, '.');
    uint64_t Lanes = 0;
  };
  std::map<uint64_t, Sector> Sectors;
  for (const auto &[Byte, Lanes] :
       lanesByByte(~uint64_t{0}, WidthBytes, Offsets)) {
    Sectors[Byte / UnitBytes].Used[Byte % UnitBytes * Columns / UnitBytes] =
        '#';
    Sectors[Byte / UnitBytes].Lanes |= Lanes;
  }
  std::vector<TableRow> Rows = {
      {std::string(termsOf(GPU).Sector), "offset", "bytes used", "lanes"}};
  for (const auto &[Index, Touched] : Sectors)
    Rows.push_back({std::to_string(Index), std::to_string(Index * UnitBytes),
                    Touched.Used, spellLanes(Touched.Lanes)});
  return drawTable(Rows, 0);
}

/// A row for each bank, the busiest first. Of several groups of lanes, it shows
/// the one that waits longest.
std::string listBanks(const Target &GPU, MemoryInstruction Instruction,
                      unsigned WidthBytes, const LaneOffsets &Offsets) {
  struct Bank {
    unsigned Index = 0;
    std::set<uint64_t> Words;
    uint64_t Lanes = 0;
  };
  const unsigned NumBanks = sharedBanks(GPU, Instruction, WidthBytes);
  std::vector<Bank> Worst;
  for (uint64_t Group :
       sharedLaneGroups(GPU, Instruction, WidthBytes, Offsets)) {
    std::vector<Bank> Banks(NumBanks);
    for (const auto &[Byte, Lanes] : lanesByByte(Group, WidthBytes, Offsets)) {
      Bank &Own = Banks[Byte / WordBytes % NumBanks];
      Own.Index = Byte / WordBytes % NumBanks;
      Own.Words.insert(Byte / WordBytes);
      Own.Lanes |= Lanes;
    }
    llvm::sort(Banks, [](const Bank &A, const Bank &B) {
      return std::pair(B.Words.size(), A.Index) <
             std::pair(A.Words.size(), B.Index);
    });
    if (Worst.empty() || Banks[0].Words.size() > Worst[0].Words.size())
      Worst = std::move(Banks);
  }
  std::vector<TableRow> Rows = {{"bank", "words", "lanes"}};
  for (const Bank &Each : Worst)
    if (Each.Lanes != 0)
      Rows.push_back({std::to_string(Each.Index),
                      std::string(Each.Words.size(), '#'),
                      spellLanes(Each.Lanes)});
  return drawTable(Rows, 0);
}

} // namespace

std::string spellLanes(uint64_t Lanes) {
  std::vector<std::string> Runs;
  while (Lanes) {
    const int First = std::countr_zero(Lanes);
    const int Last = First + std::countr_one(Lanes >> First) - 1;
    Runs.push_back(First == Last ? std::to_string(First)
                                 : fmt::format("{}-{}", First, Last));
    Lanes &= ~uint64_t{1} << Last;
  }
  return llvm::join(Runs, ", ");
}

std::map<uint64_t, uint64_t> lanesByByte(uint64_t Lanes, unsigned WidthBytes,
                                         const LaneOffsets &Offsets) {
  std::map<uint64_t, uint64_t> Users;
  for (size_t Lane = 0; Lane < std::min<size_t>(Offsets.size(), 64); ++Lane)
    if (Offsets[Lane] && (Lanes >> Lane & 1))
      for (unsigned Byte = 0; Byte < WidthBytes; ++Byte)
        Users[static_cast<uint64_t>(*Offsets[Lane]) + Byte] |= uint64_t{1}
                                                               << Lane;
  return Users;
}

std::string describeCost(Space Memory, double Transactions, double Ideal) {
  if (Memory == Space::Shared)
    return Transactions <= Ideal
               ? "conflict-free"
               : figure(Transactions / Ideal) + "-way conflict";
  if (Memory == Space::Constant)
    return Transactions <= Ideal
               ? "broadcast"
               : figure(Transactions / Ideal) + " addresses in turn";
  return percent(Ideal / Transactions) + " efficient";
}

std::string drawLanes(const Target &GPU, Space Memory,
                      MemoryInstruction Instruction, unsigned WidthBytes,
                      const LaneOffsets &Offsets) {
  return Memory == Space::Shared
             ? drawBanks(GPU, Instruction, WidthBytes, Offsets)
             : drawSectors(GPU, WidthBytes, Offsets);
}

std::string sketchLanes(const Target &GPU, Space Memory,
                        MemoryInstruction Instruction, unsigned WidthBytes,
                        const LaneOffsets &Offsets) {
  constexpr size_t MostLines = 5;
  std::string Whole = Memory == Space::Shared
                          ? listBanks(GPU, Instruction, WidthBytes, Offsets)
                          : drawSectors(GPU, WidthBytes, Offsets);
  const size_t NumLines = llvm::count(Whole, '\n');
  if (NumLines <= MostLines + 1)
    return Whole;
  size_t End = 0;
  for (size_t Line = 0; Line < MostLines; ++Line)
    End = Whole.find('\n', End) + 1;
  return Whole.substr(0, End) +
         fmt::format("and {} more\n", NumLines - MostLines);
}

} // namespace warplint
