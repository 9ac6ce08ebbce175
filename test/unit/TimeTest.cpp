// The parts of the time model: footprints against a plain set of bytes, what a
// request costs the caches, and the table of rates.

#include "Time/Footprint.h"
#include "warplint/Hardware/Caches.h"
#include "warplint/Hardware/Rates.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace warplint {
namespace {

TEST(Footprint, AgreesWithASetOfBytes) {
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    std::mt19937 Random(Seed);
    Footprint Ranges;
    std::set<uint64_t> Bytes;
    for (int Count = 0; Count < 4; ++Count) {
      const uint64_t Begin = Random() % 300;
      const uint64_t Size = 1 + (Random() % 40);
      Ranges.add(Begin, Size);
      for (uint64_t At = Begin; At < Begin + Size; ++At)
        Bytes.insert(At);
    }
    std::vector<Sweep> Sweeps;
    for (int Count = 0; Count < 2; ++Count) {
      const uint64_t Stride = Random() % 200;
      const uint64_t Copies = 1 + (Random() % 8);
      Sweeps.push_back({1.0 * Stride, 1.0 * Copies});
      for (uint64_t At : std::set(Bytes))
        for (uint64_t Copy = 0; Copy < Copies; ++Copy)
          Bytes.insert(At + (Copy * Stride));
    }
    for (uint64_t Unit : {1, 32}) {
      std::set<uint64_t> Units;
      for (uint64_t At : Bytes)
        Units.insert(At / Unit);
      EXPECT_EQ(Ranges.swept(Sweeps).bytes(Unit), Units.size() * Unit) << Seed;
    }
  }
}

TEST(Footprint, ExtrapolatesLongSweeps) {
  Footprint Field;
  Field.add(0, 4);
  const Footprint All = Field.swept({{64, 1e9}});
  EXPECT_DOUBLE_EQ(All.bytes(1), 4e9);
  EXPECT_DOUBLE_EQ(All.bytes(32), 32e9);
}

/// The cycles that utils/accuracy/rates.cu measured on an H100.
TEST(Caches, MatchTheMeasuredStrides) {
  for (auto [Floats, Cycles] :
       {std::pair(8, 8), {9, 3}, {32, 32}, {33, 8}, {65, 8}}) {
    LaneOffsets Offsets;
    for (int64_t Lane = 0; Lane < 32; ++Lane)
      Offsets.emplace_back(Lane * Floats * 4);
    EXPECT_EQ(loadOnCaches(Offsets, 4).Wavefronts, Cycles) << Floats;
  }
}

TEST(Caches, SerialiseAtomicsOnOneAddress) {
  const CacheLoad Load = loadOnCaches(LaneOffsets(32, 0), 4);
  EXPECT_EQ(atomicPasses(Load, 4, /*IsFloat=*/false), 32);
  EXPECT_EQ(atomicPasses(Load, 4, /*IsFloat=*/true), 96);
}

TEST(Rates, CoverEveryTargetAndCard) {
  for (const Target &GPU : allTargets())
    EXPECT_GT(ratesOf(GPU).dramBytesPerCycle(), 0) << GPU.Name;
  for (const Card &Product : allCards()) {
    const Rates Own = ratesOf(cantFail(findTarget(Product.Name)));
    EXPECT_EQ(Own.CardName, Product.Own.CardName);
    EXPECT_EQ(Own.Presumed, Product.Name != "h100" && Product.Name != "h200")
        << Product.Name;
  }
}

} // namespace
} // namespace warplint
