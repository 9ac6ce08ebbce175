// The linear operations, and the queries that all operations share.

#include "Values/Arithmetic.h"

#include "llvm/Support/MathExtras.h"

#include <array>
#include <numeric>

namespace warplint {

uint64_t unsignedOf(int64_t Value, unsigned Bits) {
  return Value & llvm::maskTrailingOnes<uint64_t>(std::min(Bits, 64U));
}

WarpValue Arithmetic::addScaled(const WarpValue &A, const WarpValue &B,
                                const Lanes &Factor) const {
  if (A.isLost() || B.isLost())
    return lose({&A, &B});
  auto Combine = [&](const Lanes &X, const Lanes &Y) -> Lanes {
    auto At = [&](unsigned L) {
      return wrappingAdd(X[L], wrappingMul(Y[L], Factor[L]));
    };
    if (X.isUniform() && Y.isUniform() && Factor.isUniform())
      return At(0);
    return Lanes::generate(Active, At);
  };
  WarpValue Result = Combine(A.Offset, B.Offset);
  const Lanes Zero;
  const Term *X = A.Terms.begin();
  const Term *Y = B.Terms.begin();
  while (X != A.Terms.end() || Y != B.Terms.end()) {
    const bool UseX =
        X != A.Terms.end() && (Y == B.Terms.end() || X->Id <= Y->Id);
    const bool UseY = Y != B.Terms.end() && (!UseX || X->Id == Y->Id);
    Term Sum{UseX ? X->Id : Y->Id,
             Combine(UseX ? X->Factor : Zero, UseY ? Y->Factor : Zero)};
    if (!Sum.Factor.is(0))
      Result.Terms.push_back(std::move(Sum));
    X += UseX ? 1 : 0;
    Y += UseY ? 1 : 0;
  }
  Result.inherit(A);
  Result.inherit(B);
  // The distance between two pointers is not a pointer.
  if (B.Object != NoObject && !Factor.is(1))
    Result.Object = A.Object == B.Object ? NoObject : A.Object;
  return Result;
}

WarpValue Arithmetic::multiply(const WarpValue &A, const WarpValue &B) const {
  constexpr size_t MostTerms = 24;
  if (A.isLost() || B.isLost())
    return lose({&A, &B});
  if ((A.Terms.size() + 1) * (B.Terms.size() + 1) > MostTerms &&
      !A.Terms.empty() && !B.Terms.empty())
    return apply('*', {&A, &B});

  WarpValue Result = addScaled(0, A, B.Offset);
  for (const Term &Y : B.Terms) {
    WarpValue Row = addScaled(0, WarpValue::symbol(Y.Id), A.Offset);
    for (const Term &X : A.Terms)
      Row = addScaled(Row, WarpValue::symbol(Symbols.product(X.Id, Y.Id)),
                      X.Factor);
    Result = addScaled(Result, Row, Y.Factor);
  }
  Result.inherit(B);
  return Result;
}

WarpValue Arithmetic::narrow(const WarpValue &A) const {
  if (A.isLost() || (A.Offset.isUniform() && A.hasUniformFactors()))
    return A;
  WarpValue Result = add(A, 0);
  Result.Test = A.Test;
  Result.Source = A.Source;
  return Result;
}

WarpValue Arithmetic::lose(llvm::ArrayRef<const WarpValue *> Operands) const {
  WarpValue Result = WarpValue::lost(Lost::Computed);
  Result.SameAcross = AllLaneBits;
  Roots Followed = 0;
  for (const WarpValue *Operand : Operands) {
    Result.inherit(*Operand);
    if (Operand->Test.Kind >= ConditionUniformity::Unknown)
      Result.inherit(WarpValue::lost(
          Operand->Test.Kind == ConditionUniformity::Loaded ? Lost::Loaded
                                                            : Lost::Unknown,
          Operand->Source));
    Result.SameAcross &= sameAcross(*Operand);
    Result.Identity = llvm::hash_combine(Result.Identity, Operand->hash());
    if (Operand->Object == NoObject)
      Followed |= rootsOf(*Operand);
  }
  // With real indices, what was merely too hard might be followed.
  Result.Assumed.ResolvableByConcreteRun =
      Result.Why == Lost::Computed
          ? Result.Assumed.ResolvableByConcreteRun | resolvableRoots(Followed)
          : 0;
  return Result;
}

WarpValue Arithmetic::apply(uint64_t Function,
                            llvm::ArrayRef<const WarpValue *> Operands) const {
  uint64_t Key = Function;
  Roots From = 0;
  Assumption Assumed;
  for (const WarpValue *Operand : Operands) {
    const WarpValue Narrow = narrow(*Operand);
    if (!Narrow.isUniform())
      return lose(Operands);
    Key = llvm::hash_combine(Key, Narrow.hash());
    From |= rootsOf(Narrow);
    Assumed.add(Narrow.Assumed);
  }
  WarpValue Result = WarpValue::symbol(Symbols.intern(Key, [&] {
    return Symbol{.From = From != 0 ? From : ArgumentRoot,
                  .Typical = Symbols.nextLargeValue()};
  }));
  Result.Assumed = Assumed;
  return Result;
}

WarpValue Arithmetic::resize(const WarpValue &A, unsigned FromBits,
                             unsigned ToBits, bool Signed) const {
  if (A.isLost() || FromBits == ToBits)
    return A;
  if (FromBits > 64 || ToBits > 64)
    return apply(llvm::hash_combine('r', ToBits, Signed), {&A});
  // Truncation to a byte is how people write `% 256`. Wider ones keep indices.
  WarpValue Result = !A.Terms.empty() && ToBits <= 8
                         ? divide(narrow(A), int64_t{1} << ToBits).Remainder
                         : A;
  if (Result.Terms.empty())
    Result.Offset = Result.Offset.map(Active, [&](int64_t Value) {
      return llvm::SignExtend64(Signed ? Value : unsignedOf(Value, FromBits),
                                ToBits);
    });
  return Result;
}

LaneBits Arithmetic::sameAcross(const Lanes &Values) const {
  if (Values.isUniform())
    return AllLaneBits;
  const auto AgreeAcross = [&](unsigned Bits) {
    std::array<int64_t, 64> ByTile;
    LaneMask Seen = 0;
    for (LaneMask Left = Active; Left != 0; Left &= Left - 1) {
      const unsigned Lane = firstLane(Left);
      const unsigned Tile = Lane & ~Bits;
      if (hasLane(Seen, Tile) && ByTile[Tile] != Values[Lane])
        return false;
      ByTile[Tile] = Values[Lane];
      Seen |= LaneMask{1} << Tile;
    }
    return true;
  };
  LaneBits Found = 0;
  for (unsigned Bit = 1; Bit < 64; Bit *= 2)
    Found |= AgreeAcross(Found | Bit) ? Bit : 0;
  return Found;
}

LaneBits Arithmetic::sameAcross(const WarpValue &A) const {
  if (A.isLost())
    return A.SameAcross;
  LaneBits Found =
      A.Test.SameAcross & A.Assumed.SameAcross & sameAcross(A.Offset);
  for (const Term &T : A.Terms)
    Found &= sameAcross(T.Factor);
  return Found;
}

int64_t Arithmetic::multipleOfTerms(const WarpValue &A) const {
  int64_t Result = 0;
  for (const Term &T : A.Terms)
    forEachLane(T.Factor.isUniform() ? 1 : Active, [&](unsigned L) {
      Result = std::gcd(
          Result, productOfMultiples(T.Factor[L], Symbols[T.Id].Multiple));
    });
  return Result;
}

int64_t Arithmetic::multipleOf(const WarpValue &A) const {
  int64_t Result = multipleOfTerms(A);
  forEachLane(A.Offset.isUniform() ? 1 : Active, [&](unsigned L) {
    Result = std::gcd(Result, productOfMultiples(A.Offset[L], 1));
  });
  return Result;
}

Range Arithmetic::rangeOf(const WarpValue &A, unsigned Lane) const {
  Range Result{A.Offset[Lane], A.Offset[Lane]};
  for (const Term &T : A.Terms)
    Result = Result + Symbols[T.Id].Bounds.scaled(T.Factor[Lane]);
  return Result;
}

int64_t Arithmetic::typicalOf(const WarpValue &A, unsigned Lane) const {
  int64_t Result = A.Offset[Lane];
  for (const Term &T : A.Terms)
    Result =
        wrappingAdd(Result, wrappingMul(T.Factor[Lane], Symbols[T.Id].Typical));
  return Result;
}

Roots Arithmetic::rootsOf(const WarpValue &A) const {
  Roots Result = A.Test.From;
  for (const Term &T : A.Terms)
    Result |= Symbols[T.Id].From;
  return Result;
}

std::string Arithmetic::describe(const WarpValue &A, unsigned Lane) const {
  std::string Text;
  auto Append = [&](int64_t Factor, const std::string &Name) {
    if (!Text.empty())
      Text += Factor < 0 ? " - " : " + ";
    else if (Factor < 0)
      Text += "-";
    const uint64_t Size = llvm::AbsoluteValue(Factor);
    if (Name.empty())
      Text += std::to_string(Size);
    else
      Text += Size == 1 ? Name : std::to_string(Size) + "*" + Name;
  };
  for (const Term &T : A.Terms) {
    if (T.Factor[Lane] == 0)
      continue;
    if (Symbols[T.Id].Name.empty())
      return "";
    Append(T.Factor[Lane], Symbols[T.Id].Name);
  }
  if (A.Offset[Lane] != 0 || Text.empty())
    Append(A.Offset[Lane], "");
  return Text.size() <= 48 ? Text : "";
}

} // namespace warplint
