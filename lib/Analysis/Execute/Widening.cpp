#include "Execute/Widening.h"

#include "llvm/IR/Instructions.h"

#include <numeric>

using namespace llvm;

namespace warplint {

static WarpValue asNumber(const Arithmetic &Math, const PHINode &Phi,
                          const WarpValue &V) {
  return Phi.getType()->isIntegerTy(1) ? choose(Math, V, 1, 0) : V;
}

WarpValue Widening::widen(const PHINode &Phi, const WarpValue &First,
                          LaneMask Active, uint64_t Path, Roots Root) const {
  const Arithmetic Math = Evaluator.math(Active);
  const State Seen = States.lookup(&Phi);
  WarpValue Result = WarpValue::lost(Seen.Why, Seen.Source);
  if (Seen.Why == Lost::No)
    Result = WarpValue::symbol(
        Evaluator.Symbols.intern(hash_combine(&Phi, Path, Seen.Multiple), [&] {
          return Symbol{.From = Root, .Multiple = Seen.Multiple};
        }));
  Result.Assumed = Seen.Assumed;
  if (Result.isLost()) {
    Result.SameAcross = Seen.SameAcross;
    Result.Identity = Evaluator.ownIdentity();
  }
  Result = Math.add(asNumber(Math, Phi, First), Result);
  if (Result.Why == Lost::Computed)
    Result.Assumed.ResolvableByConcreteRun |= Root;
  return Phi.getType()->isIntegerTy(1) ? Evaluator.isNonZero(Active, Result)
                                       : Result;
}

bool Widening::refine(const PHINode &Phi, const WarpValue &Before,
                      const WarpValue &After, LaneMask Active, Roots Root) {
  const Arithmetic Math = Evaluator.math(Active);
  State &Seen = States[&Phi];
  const WarpValue Old = asNumber(Math, Phi, Before);
  const WarpValue Gap = Math.subtract(asNumber(Math, Phi, After), Old);
  // Lanes that move by different amounts cannot be followed.
  if (!Gap.isUniform()) {
    const Lost Why = std::max(Gap.Why, Lost::Computed);
    const LaneBits Same = Math.sameAcross(Gap);
    const bool Changed = (Why > Old.Why && Why > Seen.Why) ||
                         (Math.sameAcross(Old) & Seen.SameAcross & ~Same) != 0;
    if (Why > Seen.Why)
      Seen = {.Why = Why, .Source = Gap.Source, .SameAcross = Seen.SameAcross};
    Seen.SameAcross &= Same;
    return Changed;
  }
  const int64_t Multiple = std::gcd(Seen.Multiple, Math.multipleOf(Gap));
  const bool Changed = Multiple != Seen.Multiple ||
                       (Gap.Assumed.On != 0 && Old.Assumed.On == 0) ||
                       (Gap.Assumed.Guarded && !Old.Assumed.Guarded);
  Seen.Multiple = Multiple;
  if (Gap.Assumed.On != 0)
    Seen.Assumed.add(Gap.Assumed);
  Seen.Assumed.Guarded |= Gap.Assumed.Guarded;
  Seen.Assumed.SameAcross &= Gap.Assumed.SameAcross;
  Seen.Assumed.ResolvableByConcreteRun |=
      Gap.Assumed.ResolvableByConcreteRun & Root;
  return Changed;
}

} // namespace warplint
