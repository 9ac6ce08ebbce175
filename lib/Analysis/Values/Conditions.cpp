#include "Values/Conditions.h"

#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace warplint {
namespace {

template <typename T> bool holds(Relation R, T A, T B) {
  switch (R) {
  case Relation::Equal:
    return A == B;
  case Relation::NotEqual:
    return A != B;
  case Relation::Less:
    return A < B;
  case Relation::LessEqual:
    return A <= B;
  case Relation::Greater:
    return A > B;
  case Relation::GreaterEqual:
    break;
  }
  return A >= B;
}

WarpValue undecidable(const Arithmetic &Math, const WarpValue &Obscure) {
  WarpValue Result;
  Result.Source = Obscure.Source;
  Result.Test.Unsure = Math.Active;
  Result.Test.Signature = Obscure.Identity;
  Result.Test.SameAcross = Obscure.SameAcross;
  Result.Test.From = Obscure.Assumed.ResolvableByConcreteRun != 0
                         ? Obscure.Assumed.ResolvableByConcreteRun
                         : MemoryRoot;
  Result.Test.Kind = Obscure.Why == Lost::Loaded ? ConditionUniformity::Loaded
                     : Obscure.Why == Lost::Unknown
                         ? ConditionUniformity::Unknown
                         : ConditionUniformity::Scattered;
  return Result;
}

/// A comparison in which symbols remain, put as `Difference < 0` or
/// `Difference == 0`.
class SymbolicComparison {
public:
  SymbolicComparison(const Arithmetic &Math, Comparison How, const WarpValue &A,
                     const WarpValue &B)
      : Math(Math), A(A), B(B), IsEquality(How.Holds <= Relation::NotEqual),
        Negated(How.Holds == Relation::NotEqual ||
                How.Holds >= Relation::Greater),
        Difference(Math.subtract(A, B)) {
    if (How.Holds == Relation::LessEqual || How.Holds == Relation::Greater)
      Difference = Math.add(Difference, -1);
    // `(unsigned)(x - 1) < n` also cuts where x - 1 is negative.
    MayWrap = !How.Signed && !IsEquality &&
              lanesWhere(Math.Active, [&](unsigned L) {
                return mayBeNegative(A, L) || mayBeNegative(B, L);
              }) != 0;
    Window = Math.multipleOfTerms(Difference);
  }

  WarpValue run() const {
    OpenCondition Test;
    LaneMask True = 0;
    forEachLane(Math.Active, [&](unsigned L) {
      const std::optional<bool> Sure = decide(L);
      Test.Unsure |= static_cast<LaneMask>(!Sure) << L;
      True |= static_cast<LaneMask>(Sure.value_or(false)) << L;
    });
    if (Test.Unsure != 0) {
      describeUndecidedLanes(Test);
      noteExtents();
      if (Test.Kind != ConditionUniformity::Uniform ||
          Test.Unsure != Math.Active)
        Test.SameAcross = Math.sameAcross(A) & Math.sameAcross(B);
      if (usuallyHolds(Test))
        True |= Test.Unsure;
    }
    WarpValue Result = booleans(Negated ? ~True : True, Math.Active);
    Result.Test = Test;
    return Result;
  }

private:
  bool mayBeNegative(const WarpValue &V, unsigned Lane) const {
    const Range Bounds = Math.rangeOf(V, Lane);
    return Bounds.Low ? *Bounds.Low < 0 : resolvableRoots(Math.rootsOf(V)) != 0;
  }

  std::optional<bool> decide(unsigned Lane) const {
    if (MayWrap)
      return std::nullopt;
    const Range Bounds = Math.rangeOf(Difference, Lane);
    const bool Below = Bounds.High && *Bounds.High < 0;
    if (!IsEquality) {
      if (Below || Bounds.Low >= 0)
        return Below;
      return std::nullopt;
    }
    if (Bounds.within(0, 0))
      return true;
    if (Below || Bounds.Low > 0 ||
        (Window != 0 && Difference.Offset[Lane] % Window != 0))
      return false;
    return std::nullopt;
  }

  void describeUndecidedLanes(OpenCondition &Test) const {
    const Arithmetic Unsure(Math.Symbols, Test.Unsure);
    WarpValue Rest = Unsure.narrow(Difference);
    Test.From =
        MayWrap ? Math.rootsOf(A) | Math.rootsOf(B) : Math.rootsOf(Rest);
    const bool WasUniform = Rest.isUniform();
    // Lanes whose constants share a window of the symbols' multiple agree.
    if (!IsEquality && !MayWrap && Window > 1)
      Rest.Offset = Rest.Offset.map(Test.Unsure, [&](int64_t X) {
        return wrappingSub(X, llvm::mod(X, Window));
      });
    Test.Signature = llvm::hash_combine(IsEquality, Negated, Rest.hash());
    if (Rest.isUniform() && (!MayWrap || Unsure.narrow(A).isUniform())) {
      Test.Kind = ConditionUniformity::Uniform;
      Test.Place = WasUniform ? CutPlace::Anywhere : CutPlace::BetweenWarps;
      return;
    }
    Test.Kind = ConditionUniformity::Boundary;
    llvm::SmallVector<int64_t, 32> Values;
    forEachLane(Test.Unsure,
                [&](unsigned L) { Values.push_back(Math.typicalOf(Rest, L)); });
    llvm::sort(Values);
    Values.erase(llvm::unique(Values), Values.end());
    if (IsEquality)
      Test.Shape =
          Rest.hasUniformFactors() && Values.size() == countLanes(Test.Unsure)
              ? CutShape::OneLane
              : CutShape::EqualLanes;
    const int64_t Middle = Values[Values.size() / 2];
    Test.Cut = lanesWhere(Test.Unsure, [&](unsigned L) {
      const int64_t Value = Math.typicalOf(Rest, L);
      return IsEquality ? Value == Values.front() : Value < Middle;
    });
  }

  /// An unknown on the other side from an index is an extent.
  void noteExtents() const {
    const unsigned Last = std::bit_width(Math.Active) - 1;
    int64_t Slope = wrappingSub(Difference.Offset[Last],
                                Difference.Offset[firstLane(Math.Active)]);
    for (const Term &T : Difference.Terms)
      if (Math.Symbols[T.Id].isIndex())
        Slope = T.Factor[Last];
    for (const Term &T : Difference.Terms)
      if (Slope != 0 && !Math.Symbols[T.Id].isIndex() && T.Factor.isUniform() &&
          (T.Factor[0] < 0) != (Slope < 0))
        Math.Symbols.Extents |= Math.Symbols[T.Id].Leaves;
  }

  /// Whether the unknowns take few values and so are no sizes: all are
  /// remainders, or one is a choice that only some lanes make.
  bool isPeriodic() const {
    const auto IsRemainder = [&](const Term &T) {
      return Math.Symbols[T.Id].IsPeriodic;
    };
    const auto IsChoice = [&](const Term &T) {
      return !T.Factor.isUniform() && Math.Symbols[T.Id].Bounds.isFinite();
    };
    return (!Difference.Terms.empty() &&
            llvm::all_of(Difference.Terms, IsRemainder)) ||
           llvm::any_of(Difference.Terms, IsChoice);
  }

  bool usuallyHolds(OpenCondition &Test) const {
    auto IsIndex = [&](const WarpValue &V) {
      return !V.isUniform() ||
             (Math.rootsOf(V) & (BlockRoot | CounterRoots)) != 0;
    };
    const unsigned Lane = firstLane(Test.Unsure);
    const Range Bounds = Math.rangeOf(Difference, Lane);
    const bool FewValues = Bounds.isFinite() && Window > 0 &&
                           wrappingSub(*Bounds.High, *Bounds.Low) / Window < 4;
    if (!Test.isWarpChoice() || ((IsIndex(A) || IsIndex(B)) && !FewValues))
      Test.Odds = isPeriodic() ? Bias::Periodic : Bias::Guard;
    if (IsEquality)
      return false;
    // An index is usually below a size that we know nothing about.
    if (IsIndex(A) != IsIndex(B) && !(IsIndex(A) ? B : A).Terms.empty())
      return IsIndex(A);
    const LaneMask Below = lanesWhere(Test.Unsure, [&](unsigned L) {
      return Math.typicalOf(Difference, L) < 0;
    });
    return 2 * countLanes(Below) >= countLanes(Test.Unsure);
  }

  const Arithmetic &Math;
  const WarpValue &A;
  const WarpValue &B;
  const bool IsEquality;
  const bool Negated;
  WarpValue Difference;
  bool MayWrap = false;
  int64_t Window = 0;
};

/// \p A in the lanes of \p FromA, and \p B in the others.
WarpValue blend(const Arithmetic &Math, LaneMask FromA, const WarpValue &A,
                const WarpValue &B) {
  if (!diverges(FromA, Math.Active))
    return (FromA & Math.Active) != 0 ? A : B;
  if (A.isLost() || B.isLost()) {
    const WarpValue Which = booleans(FromA, Math.Active);
    return Math.lose({&A, &B, &Which});
  }
  WarpValue Result =
      Math.addScaled(Math.addScaled(0, A, booleans(FromA, Math.Active)), B,
                     booleans(~FromA, Math.Active));
  Result.Object = A.Object != NoObject ? A.Object : B.Object;
  return Result;
}

/// Either \p Usual or \p Other, the same choice in every lane.
WarpValue either(const Arithmetic &Math, const OpenCondition &Test,
                 const WarpValue &Usual, const WarpValue &Other) {
  auto Choice = [&](const WarpValue &X, const WarpValue &Y) {
    const uint64_t Key =
        llvm::hash_combine('?', Test.Signature, X.hash(), Y.hash());
    return WarpValue::symbol(Math.Symbols.intern(Key, [&] {
      const int64_t Multiple = std::gcd(Math.multipleOf(X), Math.multipleOf(Y));
      return Symbol{.From = Test.From | Math.rootsOf(X) | Math.rootsOf(Y),
                    .Multiple = std::max<int64_t>(Multiple, 1),
                    .Bounds = Math.rangeOf(X, 0).unite(Math.rangeOf(Y, 0)),
                    .Typical = Math.typicalOf(X, 0)};
    }));
  };
  const WarpValue X = Math.narrow(Usual);
  const WarpValue Y = Math.narrow(Other);
  const WarpValue Gap = Math.subtract(Y, X);
  WarpValue Result;
  if (X.isUniform() && Y.isUniform() && X.Object == NoObject)
    Result = Choice(X, Y);
  else if (Gap.isUniform())
    Result = Math.add(X, Choice(0, Gap));
  else
    Result = Math.add(X, Math.multiply(Gap, Choice(0, 1)));
  Result.inherit(X);
  Result.inherit(Y);
  return Result;
}

} // namespace

Lanes booleans(LaneMask True, LaneMask Active) {
  if (!diverges(True, Active))
    return (True & Active) != 0 ? 1 : 0;
  return Lanes::generate(
      Active, [&](unsigned L) -> int64_t { return hasLane(True, L); });
}

LaneMask usualLanes(const WarpValue &Condition, LaneMask Active) {
  if (Condition.Offset.isUniform())
    return (Condition.Offset[0] & 1) != 0 ? Active : 0;
  return lanesWhere(Active,
                    [&](unsigned L) { return (Condition.Offset[L] & 1) != 0; });
}

WarpValue compare(const Arithmetic &Math, Comparison How,
                  const WarpValue &WideA, const WarpValue &WideB) {
  if (WideA.isLost() || WideB.isLost())
    return undecidable(Math, Math.lose({&WideA, &WideB}));

  WarpValue Result;
  if (WideA.Terms.empty() && WideB.Terms.empty()) {
    Result.Offset =
        Lanes::zip(Math.Active, WideA.Offset, WideB.Offset,
                   [&](int64_t X, int64_t Y) -> int64_t {
                     return How.Signed
                                ? holds(How.Holds, X, Y)
                                : holds(How.Holds, unsignedOf(X, How.Bits),
                                        unsignedOf(Y, How.Bits));
                   });
  } else {
    const WarpValue A = Math.narrow(WideA);
    const WarpValue B = Math.narrow(WideB);
    if (A.Terms.empty() && B.Terms.empty())
      return compare(Math, How, A, B);
    Result = SymbolicComparison(Math, How, A, B).run();
  }

  Result.Assumed = WideA.Assumed;
  Result.Assumed.add(WideB.Assumed);
  if (Result.Assumed.mayDiffer()) {
    // Some lanes of some warps hold other values than the ones compared.
    if (!Result.Test.isOpen())
      Result.Test.Odds = Bias::Guard;
    Result.Test.Kind = ConditionUniformity::Boundary;
    Result.Test.Unsure = Math.Active;
    Result.Test.From |= Result.Assumed.On;
    Result.Test.SameAcross = Math.sameAcross(WideA) & Math.sameAcross(WideB);
  }
  return Result;
}

WarpValue choose(const Arithmetic &Math, const WarpValue &Condition,
                 const WarpValue &A, const WarpValue &B) {
  if (A.Undefined || B.Undefined)
    return A.Undefined ? B : A;
  const OpenCondition &Test = Condition.Test;
  const LaneMask Usual = usualLanes(Condition, Math.Active);
  const LaneMask Unsure = Test.Unsure & Math.Active;
  WarpValue Result = blend(Math, Usual, A, B);
  if (Unsure == 0 && Condition.Assumed.mayDiffer())
    Result.Assumed.add(Condition.Assumed);
  if (Unsure == 0)
    return Result;

  WarpValue Other = blend(Math, Usual ^ Unsure, A, B);
  const auto Guard = [&] {
    Result.Assumed.add(Condition.Assumed);
    Result.Assumed.Guarded = true;
    Result.Assumed.SameAcross &=
        Math.sameAcross(Condition) & Math.sameAcross(Other);
    // Real blocks and iterations show how often each side is taken.
    Result.Assumed.ResolvableByConcreteRun |= resolvableRoots(Test.From);
    return Result;
  };
  if (Result.isLost() || Other.isLost()) {
    if (Test.Kind == ConditionUniformity::Boundary && !Result.isLost())
      return Guard();
    return Math.lose({&Result, &Other, &Condition});
  }
  const WarpValue Gap = Math.subtract(Other, Result);
  if (Gap.Terms.empty() && Gap.Offset.is(0)) {
    Result.inherit(Other);
    // The lanes that were run on one side only may find a difference.
    return Condition.Assumed.Guarded && Unsure != Math.Active ? Guard()
                                                              : Result;
  }
  if (Test.isIrregular())
    return Math.lose({&Result, &Other, &Condition});
  if (Test.isWarpChoice())
    return either(Math, Test, Result, Other);
  // Whatever `r` is in `max(i - r, 0)`, a clamp is there for the few lanes at
  // the edge.
  if (Test.Shape == CutShape::Threshold && resolvableRoots(Test.From) == 0 &&
      Math.narrow(Result).isUniform() && !Math.narrow(Other).isUniform())
    std::swap(Result, Other);
  return Guard();
}

WarpValue chooseBoolean(const Arithmetic &Math, const WarpValue &Condition,
                        const WarpValue &A, const WarpValue &B) {
  if (A.Undefined || B.Undefined)
    return A.Undefined ? B : A;
  const LaneMask Active = Math.Active;
  const LaneMask Usual = usualLanes(Condition, Active);
  const LaneMask InA = usualLanes(A, Active);
  const LaneMask InB = usualLanes(B, Active);
  const LaneMask Open = Condition.Test.Unsure;

  WarpValue Result = booleans((Usual & InA) | (~Usual & InB), Active);
  OpenCondition &Test = Result.Test;
  Test.Odds = Bias::Guard;
  // The lanes that every open part matters to.
  LaneMask Everywhere = Active;
  bool ThinsOut = false;
  // IsNeeded: no lane has the unusual outcome unless it has that of Part.
  auto Include = [&](const WarpValue &Part, LaneMask Matters, bool IsNeeded) {
    if ((Matters & Active) == 0)
      return;
    if (Part.Test.Kind > Test.Kind) {
      Test.Kind = Part.Test.Kind;
      Test.Cut = Part.Test.Cut;
      Result.Source = Part.Source;
    }
    if (IsNeeded && Part.Test.Shape > Test.Shape) {
      Test.Shape = Part.Test.Shape;
      Test.Cut = Part.Test.Cut;
    }
    Test.Unsure |= Matters & Active;
    Everywhere &= Matters;
    ThinsOut |= Part.Test.Kind == ConditionUniformity::Boundary &&
                Part.Test.Odds == Bias::Periodic;
    Test.Odds = std::min(Test.Odds, Part.Test.Odds);
    Test.Place = std::max(Test.Place, Part.Test.Place);
    Test.From |= Part.Test.From;
    Test.SameAcross &= Math.sameAcross(Part);
    Test.Signature = llvm::hash_combine(Test.Signature, Part.Test.Signature);
    Result.Assumed.add(Part.Assumed);
  };
  const LaneMask Differ = Open & (InA ^ InB);
  const LaneMask OpenA = A.Test.Unsure & (Usual | Open) & Active;
  const LaneMask OpenB = B.Test.Unsure & (~Usual | Open) & Active;
  Include(Condition, Differ | (Open & (OpenA | OpenB)),
          ((OpenA & Usual) | (OpenB & ~Usual)) == 0);
  Include(A, OpenA, (Differ | OpenB) == 0);
  Include(B, OpenB, (Differ | OpenA) == 0);
  // Uniform conditions that matter to different lanes may set those apart.
  if (Test.Kind == ConditionUniformity::Uniform && Everywhere != Test.Unsure) {
    Test.Kind = ConditionUniformity::Boundary;
    Test.Cut = Everywhere != 0 ? Everywhere : Usual;
    Test.SameAcross &= Math.sameAcross(booleans(Test.Cut, Active));
    ThinsOut = true;
  }
  if (ThinsOut)
    Test.Odds = Bias::Periodic;
  return Result;
}

} // namespace warplint
