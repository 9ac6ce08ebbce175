// Holds the lane algebra against a plain loop over lanes, on seeded random
// expressions. A symbol gets its number from a table that the algebra never
// sees, so whatever it claims without an assumption must hold for any table.

#include "Values/Conditions.h"

#include "llvm/ADT/APInt.h"

#include <gmock/gmock.h>

#include <array>
#include <random>

namespace warplint {
namespace {

using llvm::APInt;

constexpr unsigned NumLanes = 32;
constexpr unsigned NumSeeds = 4000;
using Numbers = std::array<int64_t, NumLanes>;

/// LLVM's own arithmetic. Nothing where the IR gives poison.
std::optional<APInt> plainly(BinaryOp Op, const APInt &A, const APInt &B) {
  if ((Op >= BinaryOp::SDiv && Op <= BinaryOp::URem && B.isZero()) ||
      (Op >= BinaryOp::Shl && Op <= BinaryOp::AShr && B.uge(A.getBitWidth())))
    return std::nullopt;
  switch (Op) {
  case BinaryOp::Add:
    return A + B;
  case BinaryOp::Sub:
    return A - B;
  case BinaryOp::Mul:
    return A * B;
  case BinaryOp::SDiv:
    return A.sdiv(B);
  case BinaryOp::UDiv:
    return A.udiv(B);
  case BinaryOp::SRem:
    return A.srem(B);
  case BinaryOp::URem:
    return A.urem(B);
  case BinaryOp::Shl:
    return A.shl(B);
  case BinaryOp::LShr:
    return A.lshr(B);
  case BinaryOp::AShr:
    return A.ashr(B);
  case BinaryOp::And:
    return A & B;
  case BinaryOp::Or:
    return A | B;
  case BinaryOp::Xor:
    break;
  }
  return A ^ B;
}

APInt bitsOf(int64_t Value, unsigned Bits) {
  return APInt(64, Value).trunc(Bits);
}

/// One warp, with two unknowns that are not negative, as block indices are.
class Trial {
public:
  struct Value {
    WarpValue Claimed;
    Numbers True{};
  };

  explicit Trial(unsigned Seed)
      : Random(Seed),
        Math(Symbols, Seed % 2 == 0 ? firstLanes(NumLanes) : Random() | 1) {}

  int64_t below(int64_t Limit) {
    return static_cast<int64_t>(Random() % Limit);
  }

  template <typename Fn> Value constants(Fn Of) {
    Value Made;
    for (unsigned Lane = 0; Lane < NumLanes; ++Lane)
      Made.True[Lane] = Of(Lane);
    Made.Claimed =
        Lanes::generate(Math.Active, [&](unsigned L) { return Made.True[L]; });
    return Made;
  }

  /// An index such as `64 * block + 3 * lane + 5`.
  Value index() {
    const int64_t Stride = below(4);
    const int64_t Start = below(2) * below(40);
    Value Made =
        constants([&](unsigned Lane) { return Start + (Stride * Lane); });
    const int64_t Which = below(Hidden.size());
    const int64_t Factor = std::array{0, 1, 3, 32, 64, 96, 256}[below(7)];
    const SymbolId Id = Symbols.intern(Which, [] {
      return Symbol{.From = BlockRoot, .Bounds = {0, std::nullopt}};
    });
    Made.Claimed = Math.addScaled(Made.Claimed, WarpValue::symbol(Id), Factor);
    for (int64_t &Each : Made.True)
      Each += Factor * Hidden[Which];
    return Made;
  }

  /// A few operations on indices, which neither overflow nor go below zero.
  Value expression(unsigned Depth) {
    if (Depth == 0)
      return index();
    auto Op = static_cast<BinaryOp>(below(static_cast<int>(BinaryOp::Xor) + 1));
    if (Op == BinaryOp::Sub)
      Op = BinaryOp::Add;
    const int64_t Number =
        Op >= BinaryOp::Shl && Op <= BinaryOp::AShr
            ? below(6)
            : std::array{1, 2, 3, 7, 8, 31, 32, 48}[below(8)];
    const Value A = expression(Depth - 1);
    const Value B =
        (Op <= BinaryOp::Mul || Op >= BinaryOp::And) && below(2) == 0
            ? index()
            : constants([&](unsigned) { return Number; });
    Value Made{Math.binary(Op, A.Claimed, B.Claimed, 64)};
    for (unsigned Lane = 0; Lane < NumLanes; ++Lane)
      Made.True[Lane] =
          plainly(Op, bitsOf(A.True[Lane], 64), bitsOf(B.True[Lane], 64))
              .value_or(APInt())
              .getSExtValue();
    return Made;
  }

  std::mt19937 Random;
  const std::array<int64_t, 2> Hidden = {below(5), below(50)};
  SymbolTable Symbols;
  const Arithmetic Math;
};

bool isClaimed(const WarpValue &V) {
  return !V.isLost() && !V.Assumed.mayDiffer();
}

TEST(Values, ConstantsWrapAsTheIRDoes) {
  for (unsigned Seed = 0; Seed < NumSeeds; ++Seed) {
    Trial T(Seed);
    const unsigned Bits = 8U << T.below(4);
    const auto Op =
        static_cast<BinaryOp>(Seed % (static_cast<int>(BinaryOp::Xor) + 1));
    const auto A = T.constants([&](unsigned) {
      return bitsOf(wrappingMul(T.below(1 << 30), -0x123456789), Bits)
          .getSExtValue();
    });
    const auto B = T.constants([&](unsigned) { return (T.below(20) - 8) | 1; });
    const WarpValue Result = T.Math.binary(Op, A.Claimed, B.Claimed, Bits);
    ASSERT_TRUE(Result.isConstant()) << Seed;
    forEachLane(T.Math.Active, [&](unsigned L) {
      if (const auto True =
              plainly(Op, bitsOf(A.True[L], Bits), bitsOf(B.True[L], Bits)))
        EXPECT_EQ(Result.Offset[L], True->getSExtValue()) << Seed;
    });
  }
}

TEST(Values, WhatIsClaimedOfSymbolsHolds) {
  unsigned NumChecked = 0;
  for (unsigned Seed = 0; Seed < NumSeeds; ++Seed) {
    Trial T(Seed);
    const Trial::Value V = T.expression(1 + (Seed % 3));
    if (!isClaimed(V.Claimed) || !V.Claimed.hasUniformFactors())
      continue;
    NumChecked += !V.Claimed.Terms.empty();
    // The symbols add one number to every lane, and a multiple of this.
    const int64_t Shift = V.True[0] - V.Claimed.Offset[0];
    const int64_t Multiple = T.Math.multipleOfTerms(V.Claimed);
    EXPECT_EQ(Multiple == 0 ? Shift : Shift % Multiple, 0) << Seed;
    forEachLane(T.Math.Active, [&](unsigned L) {
      EXPECT_EQ(V.Claimed.Offset[L] + Shift, V.True[L]) << Seed;
      const Range Bounds = T.Math.rangeOf(V.Claimed, L);
      EXPECT_GE(V.True[L], Bounds.Low.value_or(INT64_MIN)) << Seed;
      EXPECT_LE(V.True[L], Bounds.High.value_or(INT64_MAX)) << Seed;
    });
  }
  EXPECT_GT(NumChecked, NumSeeds / 4);
}

TEST(Values, ComparisonsDecideRightly) {
  unsigned NumUniform = 0;
  for (unsigned Seed = 0; Seed < NumSeeds; ++Seed) {
    Trial T(Seed);
    const Trial::Value A = T.expression(Seed % 3);
    const Trial::Value B = T.index();
    const auto How = static_cast<Relation>(T.below(6));
    const WarpValue Result =
        compare(T.Math, {How, true, 64}, A.Claimed, B.Claimed);
    const LaneMask True = lanesWhere(T.Math.Active, [&](unsigned L) {
      const int64_t X = A.True[L];
      const int64_t Y = B.True[L];
      return std::array{X == Y, X != Y, X<Y, X <= Y, X> Y,
                        X >= Y}[static_cast<size_t>(How)];
    });
    EXPECT_EQ((usualLanes(Result, T.Math.Active) ^ True) & ~Result.Test.Unsure,
              0U)
        << Seed;
    if (Result.Test.Kind == ConditionUniformity::Uniform) {
      ++NumUniform;
      EXPECT_FALSE(diverges(True, Result.Test.Unsure)) << Seed;
    }
  }
  EXPECT_GT(NumUniform, NumSeeds / 50);
}

TEST(Values, ADecidedChoiceTakesEachLanesSide) {
  for (unsigned Seed = 0; Seed < NumSeeds; ++Seed) {
    Trial T(Seed);
    const auto Test = T.constants([&](unsigned) { return T.below(2); });
    const auto A = T.constants([&](unsigned) { return T.below(99); });
    const auto B = T.constants([&](unsigned L) { return L; });
    const WarpValue Result = choose(T.Math, Test.Claimed, A.Claimed, B.Claimed);
    forEachLane(T.Math.Active, [&](unsigned L) {
      EXPECT_EQ(Result.Offset[L], (Test.True[L] != 0 ? A : B).True[L]) << Seed;
    });
  }
}

} // namespace
} // namespace warplint
