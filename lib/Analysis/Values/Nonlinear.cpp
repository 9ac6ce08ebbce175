// Division, shifts and bit operations on warp values.
//
// All rest on one idea. If the symbolic part of a value is a multiple of W, and
// every lane's constant lies in the same window of W numbers, then the symbols
// decide only the high part of the result and the constants only the low part.
// So `(256*blockIdx.x + [0..31]) % 768` is exactly `(256*blockIdx.x % 768) +
// [0..31]`. Where no such window exists, the symbols are assumed to be aligned.

#include "Values/Arithmetic.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace warplint {
namespace {

/// Nothing where the IR gives poison.
std::optional<int64_t> evaluate(BinaryOp Op, int64_t A, int64_t B,
                                unsigned Bits) {
  const uint64_t X = unsignedOf(A, Bits);
  const uint64_t Y = unsignedOf(B, Bits);
  if (Op >= BinaryOp::SDiv && Op <= BinaryOp::URem && Y == 0)
    return std::nullopt;
  if (Op >= BinaryOp::Shl && Op <= BinaryOp::AShr && Y >= Bits)
    return std::nullopt;
  const uint64_t Result = [&]() -> uint64_t {
    switch (Op) {
    case BinaryOp::Add:
      return X + Y;
    case BinaryOp::Sub:
      return X - Y;
    case BinaryOp::Mul:
      return X * Y;
    case BinaryOp::SDiv:
      return B == -1 ? -X : A / B;
    case BinaryOp::UDiv:
      return X / Y;
    case BinaryOp::SRem:
      return B == -1 ? 0 : A % B;
    case BinaryOp::URem:
      return X % Y;
    case BinaryOp::Shl:
      return X << Y;
    case BinaryOp::LShr:
      return X >> Y;
    case BinaryOp::AShr:
      return A >> Y;
    case BinaryOp::And:
      return X & Y;
    case BinaryOp::Or:
      return X | Y;
    case BinaryOp::Xor:
      break;
    }
    return X ^ Y;
  }();
  return llvm::SignExtend64(Result, Bits);
}

const char *spelling(BinaryOp Op) {
  static constexpr const char *Spellings[] = {
      "+", "-", "*", "/", "/", "%", "%", "<<", ">>", ">>", "&", "|", "^"};
  return Spellings[static_cast<size_t>(Op)];
}

} // namespace

WarpValue Arithmetic::binary(BinaryOp Op, const WarpValue &A,
                             const WarpValue &B, unsigned Bits) const {
  if (A.isLost() || B.isLost())
    return lose({&A, &B});
  if (Bits > 64)
    return apply(llvm::hash_combine('w', Op), {&A, &B});

  WarpValue Result;
  if (A.Terms.empty() && B.Terms.empty()) {
    bool DividesByZero = false;
    Result.Offset = Lanes::zip(
        Active, A.Offset, B.Offset, [&](int64_t X, int64_t Y) -> int64_t {
          if (std::optional<int64_t> Value = evaluate(Op, X, Y, Bits))
            return *Value;
          // The hardware clamps a shift that is too long.
          DividesByZero |= Op <= BinaryOp::URem;
          return Op == BinaryOp::AShr && X < 0 ? -1 : 0;
        });
    if (DividesByZero)
      return WarpValue::lost(Lost::Unknown);
  } else {
    Result = symbolic(Op, A, B, Bits);
    // A hash is meant to overflow.
    if (!Result.Terms.empty() &&
        lanesWhere(Result.Offset.isUniform() ? 1 : Active, [&](unsigned L) {
          return !llvm::isIntN(Bits, Result.Offset[L]);
        }) != 0)
      Result = apply(llvm::hash_combine('o', Op), {&A, &B});
    else if (Result.Terms.empty())
      Result.Offset = Result.Offset.map(
          Active, [&](int64_t X) { return llvm::SignExtend64(X, Bits); });
  }
  const ObjectId Object = Result.Object;
  Result.inherit(A);
  Result.inherit(B);
  if (Result.Assumed.On != 0)
    Result.Assumed.SameAcross &= sameAcross(A) & sameAcross(B);
  if (Op == BinaryOp::Sub && B.Object != NoObject)
    Result.Object = Object;
  return Result;
}

WarpValue Arithmetic::symbolic(BinaryOp Op, const WarpValue &WideA,
                               const WarpValue &WideB, unsigned Bits) const {
  if (Op == BinaryOp::Add)
    return add(WideA, WideB);
  if (Op == BinaryOp::Sub)
    return subtract(WideA, WideB);
  if (Op == BinaryOp::Mul)
    return multiply(WideA, WideB);

  const WarpValue A = narrow(WideA);
  WarpValue B = narrow(WideB);
  if (A.Terms.empty() && B.Terms.empty())
    return binary(Op, A, B, Bits);
  if (Op >= BinaryOp::And)
    return bitwise(Op, A, B);

  if (Op >= BinaryOp::Shl) {
    if (B.Terms.empty())
      B.Offset = B.Offset.map(Active, [](int64_t Count) {
        return int64_t{1} << std::min<uint64_t>(Count, 62);
      });
    else if (B.isUniform())
      B = derive(BinaryOp::Shl, 1, B, 1, {1, std::nullopt});
    else
      return lose({&A, &B});
    if (Op == BinaryOp::Shl)
      return multiply(A, B);
  }
  if (!B.isUniform())
    return lose({&A, &B});
  if (B.Terms.empty() && B.Offset[0] <= 0)
    return apply(llvm::hash_combine('d', Op), {&A, &B});

  const bool WantsRemainder = Op == BinaryOp::SRem || Op == BinaryOp::URem;
  Division Parts =
      B.Terms.empty() ? divide(A, B.Offset[0]) : divideByUnknown(A, B);
  WarpValue Result = WantsRemainder ? Parts.Remainder : Parts.Quotient;
  // We round down, which is right unless the dividend is negative.
  const bool RoundsDown =
      Op == BinaryOp::AShr || (Op == BinaryOp::URem && B.Terms.empty() &&
                               llvm::isPowerOf2_64(B.Offset[0]));
  const auto MayBeNegative = [&](unsigned L) {
    if (const std::optional<int64_t> Low = rangeOf(A, L).Low)
      return *Low < 0;
    // An unknown size is not negative, but what is left of it may be.
    return resolvableRoots(rootsOf(A)) != 0 ||
           (!A.isUniform() && A.Offset[L] < 0) ||
           llvm::any_of(A.Terms,
                        [&](const Term &T) { return T.Factor[L] < 0; });
  };
  if (!RoundsDown && lanesWhere(Active, MayBeNegative) != 0) {
    if (A.isUniform())
      return derive(Op, A, B);
    assumeAligned(Result, A);
  }
  return Result;
}

Arithmetic::Division Arithmetic::divide(const WarpValue &A,
                                        int64_t Divisor) const {
  auto Floor = [&](int64_t By) {
    return A.Offset.map(
        Active, [&](int64_t X) { return llvm::divideFloorSigned(X, By); });
  };
  auto Modulo = [&](int64_t By) {
    return A.Offset.map(Active, [&](int64_t X) { return llvm::mod(X, By); });
  };

  Division Result;
  WarpValue Rest;
  for (const Term &T : A.Terms) {
    if (T.Factor.map(Active, [&](int64_t F) { return F % Divisor; }).is(0))
      Result.Quotient.Terms.push_back(
          {T.Id, T.Factor.map(Active, [&](int64_t F) { return F / Divisor; })});
    else
      Rest.Terms.push_back(T);
  }
  Result.Quotient.Assumed = Result.Remainder.Assumed = A.Assumed;
  auto Finish = [&](const WarpValue &Quotient, const WarpValue &Remainder) {
    return Division{add(Result.Quotient, Quotient),
                    add(Result.Remainder, Remainder)};
  };
  auto QuotientOf = [&](const WarpValue &Whole) {
    Range Bounds = rangeOf(Whole, 0);
    for (std::optional<int64_t> *Bound : {&Bounds.Low, &Bounds.High})
      if (*Bound)
        *Bound = llvm::divideFloorSigned(**Bound, Divisor);
    const int64_t Multiple = multipleOf(Whole);
    return derive(BinaryOp::SDiv, Whole, Divisor,
                  Multiple % Divisor == 0 ? Multiple / Divisor : 1, Bounds);
  };

  // Perhaps the rest is too small ever to carry.
  const WarpValue Low = add(Rest, Modulo(Divisor));
  if (lanesWhere(Active, [&](unsigned L) {
        return !rangeOf(Low, L).within(0, Divisor - 1);
      }) == 0)
    return Finish(Floor(Divisor), Low);

  const int64_t Window = std::gcd(Divisor, multipleOfTerms(Rest));
  if (Rest.hasUniformFactors() && Window != Divisor &&
      Floor(Window).isUniform()) {
    const WarpValue Whole = addScaled(Rest, Floor(Window), Window);
    return Finish(QuotientOf(Whole), add(derive(BinaryOp::SRem, Whole, Divisor,
                                                Window, {0, Divisor - Window}),
                                         Modulo(Window)));
  }

  WarpValue Quotient = Floor(Divisor);
  if (Rest.hasUniformFactors())
    Quotient = add(Quotient, QuotientOf(Rest));
  else
    for (const Term &T : Rest.Terms) {
      // The high word of a product divides by what its factor is the inverse
      // of. If that is large, the whole warp is in one row.
      if (Divisor <= UINT32_MAX || T.Factor.isUniform())
        Quotient =
            addScaled(Quotient, QuotientOf(WarpValue::symbol(T.Id)), T.Factor);
    }
  if (Window != Divisor || !Rest.hasUniformFactors()) {
    assumeAligned(Result.Quotient, Rest);
    assumeAligned(Result.Remainder, Rest);
  }
  return Finish(Quotient, Modulo(Divisor));
}

Arithmetic::Division Arithmetic::divideByUnknown(const WarpValue &A,
                                                 const WarpValue &B) const {
  const Range Positive{0, std::nullopt};
  if (A.isUniform())
    return {derive(BinaryOp::SDiv, A, B, 1, Positive),
            derive(BinaryOp::SRem, A, B, 1, Positive)};
  // What sets the lanes apart must be small beside the divisor.
  WarpValue Large;
  WarpValue Small = A.Offset;
  for (const Term &T : A.Terms) {
    if (!T.Factor.isUniform() && !Symbols[T.Id].Bounds.within(0, 1))
      return {lose({&A, &B}), lose({&A, &B})};
    (T.Factor.isUniform() ? Large : Small).Terms.push_back(T);
  }

  // A large divisor leaves the whole warp in one row.
  Division Result{0, Small};
  if (!Large.Terms.empty())
    Result = {derive(BinaryOp::SDiv, Large, B, 1, Positive),
              add(derive(BinaryOp::SRem, Large, B, 1, Positive), Small)};
  assumeAligned(Result.Quotient, B);
  assumeAligned(Result.Remainder, B);
  return Result;
}

WarpValue Arithmetic::bitwise(BinaryOp Op, const WarpValue &A,
                              const WarpValue &B) const {
  if (A.Terms.empty())
    return bitwise(Op, B, A);
  if (B.Terms.empty() && B.Offset.isUniform()) {
    const uint64_t Mask = B.Offset[0];
    if (Op == BinaryOp::Xor && B.Offset.is(-1))
      return subtract(-1, A);
    if (Op == BinaryOp::And && Mask < (uint64_t{1} << 62) &&
        llvm::isMask_64(Mask))
      return divide(A, static_cast<int64_t>(Mask + 1)).Remainder;
  }

  constexpr int64_t AssumedWindow = 1 << 20;
  const int64_t Multiple = std::gcd(multipleOfTerms(A), multipleOfTerms(B));
  const int64_t Window = Multiple & -Multiple;
  if (std::optional<WarpValue> Exact = bitwiseAround(Op, A, B, Window))
    return *Exact;
  std::optional<WarpValue> Result = bitwiseAround(Op, A, B, AssumedWindow);
  if (!Result)
    return lose({&A, &B});
  assumeAligned(*Result, A);
  assumeAligned(*Result, B);
  return *Result;
}

std::optional<WarpValue> Arithmetic::bitwiseAround(BinaryOp Op,
                                                   const WarpValue &A,
                                                   const WarpValue &B,
                                                   int64_t Window) const {
  auto LowOf = [&](const WarpValue &V) {
    return V.Offset.map(Active, [&](int64_t X) { return X & (Window - 1); });
  };
  const WarpValue Low =
      Lanes::zip(Active, LowOf(A), LowOf(B),
                 [&](int64_t X, int64_t Y) { return *evaluate(Op, X, Y, 64); });
  const WarpValue HighA = subtract(A, LowOf(A));
  const WarpValue HighB = subtract(B, LowOf(B));

  if (HighB.Terms.empty() && HighB.Offset.is(0))
    return Op == BinaryOp::And ? Low : add(HighA, Low);
  if (HighB.Terms.empty() && HighB.Offset.is(-Window) && Op == BinaryOp::And)
    return add(HighA, Low);
  if (!HighA.isUniform() || !HighB.isUniform())
    return std::nullopt;

  int64_t Multiple = Window;
  Range Bounds;
  if (Op == BinaryOp::And && HighB.Terms.empty()) {
    const int64_t Mask = HighB.Offset[0];
    Multiple = productOfMultiples(Mask & wrappingSub(0, Mask), 1);
    if (Mask > 0)
      Bounds = {0, Mask};
  } else if (rangeOf(HighA, 0).Low >= 0 && rangeOf(HighB, 0).Low >= 0) {
    Bounds.Low = 0;
  }
  return add(derive(Op, HighA, HighB, Multiple, Bounds), Low);
}

WarpValue Arithmetic::derive(BinaryOp Op, const WarpValue &A,
                             const WarpValue &B, int64_t Multiple,
                             Range Bounds) const {
  // A remainder that may be negative is not the one that was rounded down.
  const uint64_t Key = llvm::hash_combine(Op, A.hash(), B.hash(), Multiple,
                                          Bounds.Low.has_value());
  return WarpValue::symbol(Symbols.intern(Key, [&] {
    Symbol Made{.From = rootsOf(A) | rootsOf(B),
                .Multiple = std::max<int64_t>(Multiple, 1),
                .Bounds = Bounds,
                .IsPeriodic = Bounds.isFinite() &&
                              (Op == BinaryOp::SRem || Op == BinaryOp::And)};
    for (const Term &T : llvm::concat<const Term>(A.Terms, B.Terms))
      Made.Leaves |= Symbols[T.Id].Leaves;
    const std::string Left = describe(A, 0);
    const std::string Right = describe(B, 0);
    auto Bracketed = [](const WarpValue &V, const std::string &Text) {
      const size_t Parts = V.Terms.size() + (V.Offset.is(0) ? 0 : 1);
      return Parts > 1 ? "(" + Text + ")" : Text;
    };
    if (!Left.empty() && !Right.empty() && Left.size() + Right.size() < 36)
      Made.Name = "(" + Bracketed(A, Left) + " " + spelling(Op) + " " +
                  Bracketed(B, Right) + ")";
    // One unknown size divided or shifted by another is again some size.
    const bool IsSize = !Bounds.isFinite() && !B.Terms.empty() &&
                        resolvableRoots(rootsOf(B)) == 0 &&
                        (rootsOf(A) & (BlockRoot | CounterRoots)) == 0;
    Made.Typical =
        IsSize ? Symbols.nextLargeValue()
               : evaluate(Op, typicalOf(A, 0), typicalOf(B, 0), 64).value_or(0);
    return Made;
  }));
}

void Arithmetic::assumeAligned(WarpValue &Result,
                               const WarpValue &Operand) const {
  for (const Term &T : Operand.Terms)
    Result.Assumed.add(T.Id, Symbols[T.Id]);
}

} // namespace warplint
