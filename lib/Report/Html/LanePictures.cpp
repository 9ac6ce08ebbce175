// Pictures of one warp: its lanes in a row, with a wire from each to the bank
// or sector that serves it. Below a bank, its words pile up, a row for each
// pass. A sector is a column, filled where its bytes are used.

#include "Html/Parts.h"

#include "warplint/Hardware/Memory.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/Support/MathExtras.h"

#include <fmt/format.h>

#include <bit>

namespace warplint::html {
namespace {

constexpr double Width = 512;
constexpr double LaneHeight = 14;
constexpr double WireHeight = 46;
constexpr double HeadTop = LaneHeight + WireHeight;
constexpr double BodyTop = HeadTop + 15;
constexpr unsigned MostLanes = 64;

class Picture {
public:
  explicit Picture(size_t NumLanes) : LaneWidth(Width / NumLanes) {}

  /// The label is left out if it would not fit.
  void box(std::string_view Class, double X, double Y, double W, double H,
           const std::string &Label = "", const std::string &Tip = "") {
    const double Size = std::min({9.0, H - 0.5, W * 1.2 / 2});
    Boxes.push_back(Object{{"class", text(Class)},
                           {"x", number(X + 0.5)},
                           {"y", number(Y)},
                           {"w", number(W - 1)},
                           {"h", number(H)},
                           {"cx", number(X + (W / 2))},
                           {"cy", number(Y + (H / 2))},
                           {"size", number(Size)},
                           {"label", text(Size < 6 ? "" : Label)},
                           {"tip", text(Tip)}});
    Height = std::max(Height, Y + H);
  }

  void lane(size_t Lane, std::string_view Class, const std::string &Tip) {
    box(Class, Lane * LaneWidth, 0, LaneWidth, LaneHeight, std::to_string(Lane),
        fmt::format("lane {}: {}", Lane, Tip));
  }

  void lanes(const LaneOffsets &Offsets) {
    for (size_t Lane = 0; Lane < Offsets.size(); ++Lane)
      lane(Lane, Offsets[Lane] ? "lane" : "idle",
           Offsets[Lane] ? fmt::format("byte {}", *Offsets[Lane])
                         : "no address");
  }

  void wires(uint64_t Lanes, double ToX, bool IsWaste) {
    for (; Lanes; Lanes &= Lanes - 1)
      (IsWaste ? WastedWires : Wires) += fmt::format(
          "M{0} {2}C{0} {3} {1} {3} {1} {4}",
          number((std::countr_zero(Lanes) + 0.5) * LaneWidth), number(ToX),
          LaneHeight, LaneHeight + (WireHeight / 2), HeadTop);
  }

  std::string finish(std::string_view Title, std::string_view Verdict,
                     bool IsGood, std::string_view Caption) {
    return fill("Lanes", Object{{"title", text(Title)},
                                {"verdict", text(Verdict)},
                                {"tone", IsGood ? "good" : "bad"},
                                {"caption", text(Caption)},
                                {"width", number(Width)},
                                {"height", number(Height + 1)},
                                {"wires", Wires},
                                {"wastedWires", WastedWires},
                                {"boxes", std::move(Boxes)}});
  }

private:
  double LaneWidth;
  double Height = 0;
  Array Boxes;
  std::string Wires;
  std::string WastedWires;
};

std::string nameLanes(uint64_t Lanes) {
  return (std::has_single_bit(Lanes) ? "lane " : "lanes ") + spellLanes(Lanes);
}

/// A word that a bank must give, and when.
struct Turn {
  uint64_t Word = 0;
  uint64_t Lanes = 0;
  unsigned Row = 0;
  bool Waits = false;
};

std::vector<Turn> takeTurns(const Target &GPU, MemoryInstruction Instruction,
                            unsigned WidthBytes, const LaneOffsets &Offsets) {
  std::vector<Turn> Turns;
  unsigned FirstRow = 0;
  for (uint64_t Group :
       sharedLaneGroups(GPU, Instruction, WidthBytes, Offsets)) {
    std::map<uint64_t, uint64_t> LanesByWord;
    for (const auto &[Byte, Lanes] : lanesByByte(Group, WidthBytes, Offsets))
      LanesByWord[Byte / WordBytes] |= Lanes;
    std::vector<unsigned> Depths(GPU.NumBanks);
    for (auto [Word, Lanes] : LanesByWord) {
      while (Lanes) {
        // Atomics cannot share a word as loads and stores do.
        const uint64_t Served = Instruction == MemoryInstruction::Atomic
                                    ? Lanes & (~Lanes + 1)
                                    : Lanes;
        const unsigned Depth = Depths[Word % GPU.NumBanks]++;
        Turns.push_back({Word, Served, FirstRow + Depth, Depth != 0});
        Lanes &= ~Served;
      }
    }
    FirstRow += *llvm::max_element(Depths);
  }
  return Turns;
}

std::string drawBanks(std::string_view Title, const Target &GPU,
                      MemoryInstruction Instruction, unsigned WidthBytes,
                      const Witness &Request) {
  constexpr double MostHeight = 256;
  const std::vector<Turn> Turns =
      takeTurns(GPU, Instruction, WidthBytes, Request.Offsets);
  unsigned NumRows = 1;
  for (const Turn &Each : Turns)
    NumRows = std::max(NumRows, Each.Row + 1);
  const double Column = Width / GPU.NumBanks;
  const double Row = std::min(15.0, MostHeight / NumRows);

  Picture Out(Request.Offsets.size());
  Out.lanes(Request.Offsets);
  for (unsigned Bank = 0; Bank < GPU.NumBanks; ++Bank) {
    Out.box("head", Bank * Column, HeadTop, Column, LaneHeight,
            std::to_string(Bank), fmt::format("bank {}", Bank));
    Out.box("idle", Bank * Column, BodyTop, Column, (NumRows * Row) - 1);
  }
  uint64_t Wired = 0;
  for (const Turn &Each : Turns) {
    const double X = Each.Word % GPU.NumBanks * Column;
    Out.box(Each.Waits ? "waste" : "used", X, BodyTop + (Each.Row * Row),
            Column, Row - 1, std::to_string(std::countr_zero(Each.Lanes)),
            fmt::format("word {}, for {}", static_cast<int64_t>(Each.Word),
                        nameLanes(Each.Lanes)));
    Out.wires(Each.Lanes & ~Wired, X + (Column / 2), Each.Waits);
    Wired |= Each.Lanes;
  }
  return Out.finish(
      Title,
      fmt::format("{} pass{}", Request.Transactions,
                  Request.Transactions == 1 ? "" : "es"),
      Request.Transactions <= Request.Ideal,
      Request.Transactions <= Request.Ideal
          ? "No lane waits for a bank."
          : "Lanes above, banks below. A bank gives one word in each pass.");
}

/// In constant memory, a "sector" is one address.
std::string drawSectors(std::string_view Title, const Access &At,
                        const LaneOffsets &Offsets, bool IsGood) {
  constexpr double BodyHeight = 80;
  const bool IsConstant = At.Memory == Space::Constant;
  const unsigned UnitBytes = IsConstant ? At.WidthBytes : At.TransactionBytes;
  struct Sector {
    /// The first and one past the last byte of each stretch that is used.
    std::vector<std::pair<unsigned, unsigned>> Used;
    uint64_t Lanes = 0;
  };
  std::map<uint64_t, Sector> Sectors;
  const auto Bytes = lanesByByte(~uint64_t{0}, At.WidthBytes, Offsets);
  for (const auto &[Byte, Lanes] : Bytes) {
    Sector &Into = Sectors[Byte / UnitBytes];
    const unsigned Within = Byte % UnitBytes;
    if (Into.Used.empty() || Into.Used.back().second != Within)
      Into.Used.emplace_back(Within, Within);
    ++Into.Used.back().second;
    Into.Lanes |= Lanes;
  }

  Picture Out(Offsets.size());
  Out.lanes(Offsets);
  const double Column = Width / std::max<size_t>(Sectors.size(), 32);
  const double ByteHeight = (IsConstant ? LaneHeight : BodyHeight) / UnitBytes;
  double X = (Width - (Column * Sectors.size())) / 2;
  for (const auto &[Index, Each] : Sectors) {
    const std::string Tip = fmt::format("from byte {}, for {}",
                                        static_cast<int64_t>(Index * UnitBytes),
                                        nameLanes(Each.Lanes));
    Out.box("spare", X, HeadTop, Column, ByteHeight * UnitBytes, "", Tip);
    for (const auto &[Begin, End] : Each.Used)
      Out.box("used", X, HeadTop + (Begin * ByteHeight), Column,
              (End - Begin) * ByteHeight, "", Tip);
    Out.wires(Each.Lanes, X + (Column / 2), !IsGood);
    X += Column;
  }
  if (IsConstant)
    return Out.finish(Title, counted(Sectors.size(), "turn"), IsGood,
                      "Lanes above, addresses below. Constant memory serves "
                      "one address at a time.");
  return Out.finish(
      Title, counted(Sectors.size(), "sector"), IsGood,
      fmt::format(
          "Lanes above, {}-byte sectors below: {} of {} bytes are used.",
          UnitBytes, Bytes.size(), Sectors.size() * UnitBytes));
}

/// The same lanes on neighbouring elements.
LaneOffsets packed(LaneOffsets Offsets, unsigned WidthBytes) {
  int64_t Next = 0;
  for (std::optional<int64_t> &Offset : Offsets)
    if (Offset)
      Offset = std::exchange(Next, Next + WidthBytes);
  return Offsets;
}

/// A saved report may hold anything.
bool isDrawable(const Target &GPU, unsigned WidthBytes,
                const Witness &Request) {
  return llvm::isPowerOf2_32(WidthBytes) && WidthBytes <= 32 &&
         !Request.Offsets.empty() &&
         Request.Offsets.size() <= std::min(GPU.WarpLanes, MostLanes);
}

std::string drawAccess(const Finding &Found, const Access &At,
                       const Target &GPU) {
  const Witness &Now = *At.WorstRequest;
  if (!isDrawable(GPU, At.WidthBytes, Now) || At.TransactionBytes == 0)
    return "";
  const bool IsGood = Now.Transactions <= Now.Ideal;
  if (At.Memory != Space::Shared)
    return drawSectors("As written", At, Now.Offsets, IsGood) +
           (IsGood || At.Memory == Space::Constant
                ? ""
                : drawSectors("The aim: neighbouring elements", At,
                              packed(Now.Offsets, At.WidthBytes), true));
  std::string Markup =
      drawBanks("As written", GPU, At.Instruction, At.WidthBytes, Now);
  for (const Fix &Remedy : Found.Fixes)
    if (const auto &After = Remedy.After;
        After && isDrawable(GPU, After->WidthBytes, After->WorstRequest))
      Markup += drawBanks("After the fix", GPU, At.Instruction,
                          After->WidthBytes, After->WorstRequest);
  return Markup;
}

std::string drawSplit(const LaneSplit &Split, const Target &GPU) {
  const unsigned NumLanes = std::min(GPU.WarpLanes, MostLanes);
  const uint64_t Others = Split.Active & ~Split.Taken;
  Picture Out(NumLanes);
  const double Column = Width / NumLanes;
  for (unsigned Lane = 0; Lane < NumLanes; ++Lane) {
    const bool IsHere = Split.Active >> Lane & 1;
    Out.lane(Lane, IsHere ? "lane" : "idle",
             IsHere ? "reaches the branch" : "is elsewhere");
    double Y = LaneHeight + 6;
    for (const uint64_t Side : {Split.Taken, Others}) {
      Out.box(!IsHere ? "idle" : (Side >> Lane & 1 ? "used" : "spare"),
              Lane * Column, Y, Column, 2 * LaneHeight);
      Y += (2 * LaneHeight) + 2;
    }
  }
  return Out.finish(
      "As written",
      fmt::format("{} lanes against {}", std::popcount(Split.Taken),
                  std::popcount(Others)),
      false, "A row for each side of the branch. Pale lanes sit idle.");
}

} // namespace

const Access *accessOf(const Finding &Found, const KernelProfile &Kernel) {
  auto Weigh = [&](const Access &A) {
    // A copy from one array to another is two accesses at one place.
    const bool IsNamed =
        Found.Message.find("`" + A.Variable + "`") != std::string::npos;
    return std::pair(IsNamed, excessOf(A));
  };
  const Access *Worst = nullptr;
  for (const Access &A : Kernel.Accesses)
    if (A.Where == Found.Where && A.WorstRequest &&
        (!Worst || Weigh(A) > Weigh(*Worst)))
      Worst = &A;
  return Worst;
}

double excessOf(const Access &A) {
  return A.factor() ? (*A.Transactions - *A.Ideal) * A.Executions.value_or(1)
                    : 0;
}

std::string drawLanePictures(const Finding &Found,
                             const KernelProfile &Kernel) {
  const std::optional<Target> GPU = findTargetOf(Kernel);
  if (!GPU)
    return "";
  if (const Access *At = accessOf(Found, Kernel))
    return drawAccess(Found, *At, *GPU);
  // A missed barrier names its condition in a note.
  for (const Branch &B : Kernel.Branches) {
    auto IsAt = [&](const std::optional<Span> &Place) {
      return Place && (Place->containsStartOf(B.Where) || Place == B.Where);
    };
    if (B.Split && Found.Rule.starts_with("divergent-") &&
        (IsAt(Found.Where) || llvm::any_of(Found.Notes, [&](const Note &N) {
           return IsAt(N.Where);
         })))
      return drawSplit(*B.Split, *GPU);
  }
  return "";
}

} // namespace warplint::html
