// The hardware model against the measurements in test/truth, and against the
// programming guide's examples for cards that we have not measured.

#include "warplint/Hardware/Memory.h"
#include "warplint/Hardware/Occupancy.h"
#include "warplint/Hardware/Rates.h"

#include "warplint/Support/Json.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>

namespace warplint {
namespace {

using enum MemoryInstruction;
using Figures = std::pair<unsigned, unsigned>;

Target target(std::string_view Name) {
  return llvm::cantFail(findTarget(Name));
}

std::vector<std::string> truthLines(const std::string &Name) {
  const char *Folder = std::getenv("WARPLINT_TRUTH");
  std::ifstream In(std::string(Folder ? Folder : "test/truth") + "/" + Name);
  std::vector<std::string> Lines;
  for (std::string Line; std::getline(In, Line);)
    Lines.push_back(llvm::StringRef(Line).rtrim().str());
  return Lines;
}

LaneOffsets strided(int64_t StrideBytes, int64_t FirstBytes = 0) {
  LaneOffsets Offsets;
  for (int Lane = 0; Lane < 32; ++Lane)
    Offsets.emplace_back(FirstBytes + Lane * StrideBytes);
  return Offsets;
}

Figures cost(std::string_view Arch, Space Memory, unsigned WidthBytes,
             const LaneOffsets &Offsets, MemoryInstruction Instruction = Load) {
  const RequestCost Cost =
      costOfRequest(target(Arch), Memory, Instruction, WidthBytes, Offsets)
          .value();
  return {Cost.Transactions, Cost.Ideal};
}

TEST(Memory, MatchesEveryPatternMeasuredOnAnH100) {
  const std::map<llvm::StringRef, MemoryInstruction> Instructions = {
      {"load", Load},
      {"store", Store},
      {"ldmatrix", LoadMatrix},
      {"stmatrix", StoreMatrix},
      {"cp_async", AsyncCopy},
      {"atomic_add", Atomic},
      {"atomic_inc", AtomicIncrement}};
  const auto Lines = truthLines("h100-access-patterns.jsonl");
  ASSERT_EQ(Lines.size(), 2815U);
  for (const std::string &Line : Lines) {
    const Json Row = Json::parse(Line);
    auto Number = [&](const char *Key) { return Row.at(Key).get<int64_t>(); };
    LaneOffsets Offsets;
    for (const Json &Offset : Row.at("offsets"))
      Offsets.push_back(integerAt(Offset, {}));
    const Space Memory = parseName<Space>(Row.value("space", "")).value();
    const Figures Measured =
        Memory == Space::Shared
            ? Figures(Number("wavefronts"),
                      Number("wavefronts") - Number("conflicts"))
            : Figures(Number("sectors"), Number("ideal"));
    EXPECT_EQ(cost("sm_90", Memory, Number("width"), Offsets,
                   Instructions.at(Row.value("op", ""))),
              Measured)
        << Line;
  }
}

TEST(Memory, GT200ServesHalfWarpsFromSixteenBanks) {
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, strided(4)), Figures(2, 2));
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, strided(12)), Figures(2, 2));
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, strided(64)), Figures(32, 2));
  EXPECT_EQ(cost("sm_13", Space::Shared, 8, strided(8)), Figures(8, 4));
  EXPECT_EQ(cost("sm_13", Space::Shared, 1, strided(1)), Figures(8, 2));
  EXPECT_EQ(cost("sm_20", Space::Shared, 1, strided(1)), Figures(1, 1));
}

TEST(Memory, GT200BroadcastsOneWordAPass) {
  const LaneOffsets TwoWords = {0, 0, 4, 4};
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, strided(0)), Figures(2, 2));
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, TwoWords), Figures(2, 1));
  EXPECT_EQ(cost("sm_13", Space::Shared, 4, TwoWords, Store), Figures(1, 1));
  EXPECT_EQ(cost("sm_20", Space::Shared, 4, TwoWords), Figures(1, 1));
}

TEST(Memory, OlderCardsFollowTheirOwnBankRules) {
  EXPECT_EQ(cost("sm_20", Space::Shared, 8, strided(8)), Figures(2, 2));
  EXPECT_EQ(cost("sm_20", Space::Shared, 16, strided(16)), Figures(8, 8));
  EXPECT_EQ(cost("sm_20", Space::Shared, 4, strided(8)), Figures(2, 1));
  EXPECT_EQ(cost("sm_30", Space::Shared, 4, strided(8)), Figures(1, 1));
  EXPECT_EQ(cost("sm_30", Space::Shared, 4, strided(128)), Figures(16, 1));
  EXPECT_EQ(cost("sm_50", Space::Shared, 4, strided(128)), Figures(32, 1));
}

TEST(Memory, OlderCardsFollowTheirOwnCoalescingRules) {
  // 128 bytes for the first half-warp; 64 and 32 for the second.
  EXPECT_EQ(cost("sm_13", Space::Global, 4, strided(4, 4)), Figures(7, 4));
  EXPECT_EQ(cost("sm_13", Space::Global, 4, strided(4)), Figures(4, 4));
  EXPECT_EQ(cost("sm_20", Space::Global, 4, strided(4, 4)), Figures(2, 1));
  EXPECT_EQ(cost("sm_20", Space::Global, 4, strided(4, 4), Store),
            Figures(5, 4));
  EXPECT_EQ(cost("sm_60", Space::Global, 16, strided(0)), Figures(4, 4));
  EXPECT_EQ(cost("sm_70", Space::Global, 16, strided(0)), Figures(1, 1));
}

TEST(Memory, SaysWhatIsPresumedOrUnknown) {
  auto Ask = [](const char *Arch, Space Memory, MemoryInstruction Instruction,
                unsigned WidthBytes) {
    return costOfRequest(target(Arch), Memory, Instruction, WidthBytes,
                         strided(16));
  };
  EXPECT_TRUE(Ask("sm_52", Space::Shared, Load, 16).value().Presumed);
  EXPECT_FALSE(Ask("sm_52", Space::Shared, Load, 4).value().Presumed);
  EXPECT_FALSE(Ask("sm_70", Space::Shared, Load, 16).value().Presumed);
  EXPECT_FALSE(Ask("sm_52", Space::Shared, LoadMatrix, 16));
  EXPECT_FALSE(Ask("sm_90", Space::Texture, Load, 4));
  EXPECT_FALSE(Ask("sm_90", Space::Shared, Load, 64));
}

TEST(Memory, CountsOtherSpacesAndOddRequests) {
  EXPECT_EQ(cost("sm_90", Space::Constant, 4, strided(0)), Figures(1, 1));
  EXPECT_EQ(cost("sm_90", Space::Constant, 4, strided(4)), Figures(32, 1));
  EXPECT_EQ(cost("sm_90", Space::Local, 4, strided(8)), Figures(8, 4));
  EXPECT_EQ(cost("sm_90", Space::Global, 8, {28}), Figures(2, 1));
  EXPECT_EQ(cost("sm_90", Space::Shared, 4, {}), Figures(0, 0));
}

TEST(OccupancyModel, MatchesEveryAnswerOfTheVendorsCalculator) {
  const auto Lines = truthLines("occupancy.csv");
  ASSERT_EQ(Lines.size(), 3601U);
  for (const std::string &Line : llvm::drop_begin(Lines)) {
    llvm::SmallVector<llvm::StringRef> Cells;
    llvm::StringRef(Line).split(Cells, ',');
    auto At = [&](unsigned Column) -> std::optional<unsigned> {
      if (Cells[Column].empty())
        return std::nullopt;
      return std::stoul(Cells[Column].str());
    };
    const Target GPU = target(Cells[0]);
    const BlockResources Block{*At(1), *At(2), *At(3)};
    EXPECT_EQ(computeOccupancy(GPU, Block).BlocksPerSM, At(4)) << Line;
    EXPECT_EQ(computeBlockLimits(GPU, Block),
              (BlockLimits{*At(5), At(6), At(7), *At(8)}))
        << Line;
  }
}

TEST(OccupancyModel, NamesEveryLimiter) {
  EXPECT_EQ(computeOccupancy(target("sm_80"), {256, 32}),
            (Occupancy{1, 8, 64, {Limiter::Warps, Limiter::Registers}}));
  EXPECT_EQ(computeOccupancy(target("k520"), {256, 16, 24576}),
            (Occupancy{0.25, 2, 16, {Limiter::Shared}}));
  EXPECT_EQ(computeOccupancy(target("sm_13"), {1024, 8}),
            (Occupancy{0, 0, 0, {Limiter::Warps}}));
  // GT200 rounds 3 warps up to 4, and their 2,176 registers up to 2,560.
  EXPECT_EQ(computeOccupancy(target("sm_13"), {96, 17}).BlocksPerSM, 6U);
}

TEST(OccupancyModel, FindsTheNearestSteps) {
  const Target GPU = target("sm_80");
  const OccupancySteps ByRegisters = registerSteps(GPU, {256, 44});
  EXPECT_EQ(ByRegisters.Gain.value().Amount, 40U);
  EXPECT_EQ(ByRegisters.Gain.value().Result.Fraction, 0.75);
  EXPECT_EQ(ByRegisters.Loss.value().Amount, 49U);
  EXPECT_FALSE(registerSteps(GPU, {256, 32}).Gain);
  EXPECT_FALSE(registerSteps(GPU, {256, 200}).Loss);

  const OccupancySteps ByShared = sharedSteps(GPU, {256, 32, 48 * 1024});
  EXPECT_EQ(ByShared.Gain.value().Amount, 40U * 1024);
  EXPECT_EQ(ByShared.Loss.value().Result.BlocksPerSM, 2U);
  EXPECT_EQ(sharedSteps(GPU, {256, 32, UINT64_MAX}).Gain.value().Amount,
            163U * 1024);
}

TEST(OccupancyModel, InvertsTheRegisterLimit) {
  EXPECT_EQ(threadsAllowedBy(target("sm_89"), 162), 384U);
  EXPECT_EQ(threadsAllowedBy(target("sm_89"), 64), 1024U);
  EXPECT_EQ(registersAllowing(target("sm_90"), 1024, 2), 32U);
  EXPECT_EQ(registersAllowing(target("sm_90"), 128, 1), 255U);
  EXPECT_EQ(registersAllowing(target("sm_89"), 1024, 2), 0U);
}

TEST(OccupancyModel, RaisesACarveOutToOneThatHoldsABlock) {
  EXPECT_EQ(sharedBytesPerSM(target("sm_80"), {64, 8, 0, 50000}), 65536U);
  EXPECT_EQ(sharedBytesPerSM(target("sm_20"), {64, 8, 8192, 16384}), 16384U);
  EXPECT_EQ(sharedBytesPerSM(target("sm_20"), {64, 8, 20000, 16384}), 49152U);
  EXPECT_TRUE(needsSharedOptIn(target("sm_70"), 49153));
  EXPECT_FALSE(needsSharedOptIn(target("sm_70"), 49152));
  EXPECT_FALSE(needsSharedOptIn(target("sm_61"), 49153));
}

TEST(OccupancyModel, FindsBestBlockSizesAndWaves) {
  EXPECT_EQ(bestBlockSizes(target("sm_80"), {96, 32}).Threads,
            (std::vector<unsigned>{64, 128, 256, 512, 1024}));
  EXPECT_EQ(computeWaves(target("h100"), 2, 265), (Waves{2, 264, 1}));
  EXPECT_EQ(computeWaves(target("h100"), 2, 264), (Waves{1, 264, 264}));
  EXPECT_FALSE(computeWaves(target("sm_90"), 2, 264));
}

TEST(Targets, AreFoundUnderTheirUsualSpellings) {
  for (const char *Name : {"sm_90", "sm_90a", "compute_90", "9.0", "H100"})
    EXPECT_EQ(target(Name).Name, "sm_90") << Name;
  EXPECT_EQ(target("GRID K520").NumSMs, 8U);
  for (const Card &Product : allCards())
    EXPECT_EQ(target(Product.Name).Name, Product.Arch);
  EXPECT_EQ(llvm::toString(findTarget("rtx409").takeError()),
            "unknown architecture 'rtx409'; did you mean 'rtx4090'? "
            "(`warplint archs` lists them)");
}

} // namespace
} // namespace warplint
