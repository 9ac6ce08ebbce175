// An exit test `left < right` is solved if `left - right` is `start + step*k`
// in each lane, where k is the iteration. What else is in `start` must be the
// block's index or an outer loop's iteration, for which a typical value stands
// in.

#include "Execute/TripCount.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

namespace {

/// The first k >= 0 at which `Start + Step*k` no longer stands in \p Stays to
/// 0.
std::optional<int64_t> firstFailure(Relation Stays, int64_t Start,
                                    int64_t Step) {
  if (!isInt<62>(Start) || !isInt<62>(Step))
    return std::nullopt;
  switch (Stays) {
  case Relation::Greater:
    return firstFailure(Relation::Less, -Start, -Step);
  case Relation::GreaterEqual:
    return firstFailure(Relation::LessEqual, -Start, -Step);
  case Relation::LessEqual:
    return firstFailure(Relation::Less, Start - 1, Step);
  case Relation::Less:
    if (Start >= 0)
      return 0;
    return Step > 0 ? std::optional(divideCeilSigned(-Start, Step))
                    : std::nullopt;
  case Relation::NotEqual:
    if (Step == 0 || Start % Step != 0 || -Start / Step < 0)
      return std::nullopt;
    return -Start / Step;
  case Relation::Equal:
    break;
  }
  return std::nullopt;
}

struct ExitSolver {
  std::optional<TripCount> solve(BlockId Id) const {
    const BlockPlan &Block = Code.Blocks[Id];
    const auto *Test = dyn_cast<ICmpInst>(Block.Condition);
    if (!Test || !isa<BranchInst>(Block.Source->getTerminator()) ||
        !L.getLoopLatch() ||
        !Code.Dominators.dominates(Block.Source, L.getLoopLatch()))
      return std::nullopt;
    const bool StaysIfTrue = L.contains(Code.Blocks[Block.Edges[0].To].Source);
    const Comparison Stays = comparisonOf(
        StaysIfTrue ? Test->getPredicate() : Test->getInversePredicate(), 64);
    const Arithmetic Math = Evaluator.math(Active);
    const WarpValue &Left = Evaluator.Slots[Code.slotOf(Test->getOperand(0))];
    const WarpValue &Right = Evaluator.Slots[Code.slotOf(Test->getOperand(1))];
    WarpValue Gap = Math.subtract(Left, Right);
    const auto *Moving =
        find_if(Gap.Terms, [&](const Term &T) { return T.Id == Counter; });
    // A bound such as `min(w, 3)` may take its other side in another iteration.
    if (Gap.isLost() || Moving == Gap.Terms.end() ||
        (Gap.Assumed.Guarded &&
         (Gap.Assumed.ResolvableByConcreteRun & Root) != 0))
      return std::nullopt;
    const Lanes Step = Moving->Factor;
    Gap.Terms.erase(Moving);
    const Roots Others = Math.rootsOf(Gap);
    if (resolvableRoots(Others) != Others || (Others & Root) != 0 ||
        ((Others & BlockRoot) != 0 && !Evaluator.Run.How.Grid))
      return std::nullopt;

    bool Solved = true;
    TripCount Result{.Exact = Gap.Terms.empty() && Gap.Assumed.On == 0 &&
                              !Gap.Assumed.Guarded,
                     .Counted = (Others & CounterRoots) == 0,
                     .Tests = {Id}};
    Result.PerLane = Lanes::generate(Entering, [&](unsigned Lane) -> int64_t {
      if (!hasLane(Active, Lane))
        return 0;
      const std::optional<int64_t> Count =
          firstFailure(Stays.Holds, Math.typicalOf(Gap, Lane), Step[Lane]);
      // An unsigned test wraps where a signed one would end.
      auto Wraps = [&](const WarpValue &Side) {
        const auto *Own =
            find_if(Side.Terms, [&](const Term &T) { return T.Id == Counter; });
        const int64_t Gain = Own == Side.Terms.end() ? 0 : Own->Factor[Lane];
        const int64_t First = wrappingSub(Math.typicalOf(Side, Lane), Gain);
        return First < 0 || wrappingAdd(First, wrappingMul(Gain, *Count)) < 0;
      };
      Solved &= Count && (Stays.Signed || (!Wraps(Left) && !Wraps(Right)));
      return Count.value_or(0);
    });
    return Solved ? std::optional(Result) : std::nullopt;
  }

  WarpEvaluator &Evaluator;
  const Loop &L;
  const SymbolId Counter;
  const LaneMask Entering;
  /// The lanes that may go round again.
  const LaneMask Active;
  const Program &Code = Evaluator.Code;
  const Roots Root = counterRoot(L.getLoopDepth());
};

} // namespace

std::optional<TripCount> countTrips(WarpEvaluator &Evaluator, const Loop &L,
                                    SymbolId Counter, LaneMask Entering,
                                    const IterationResult &Symbolic) {
  if (Symbolic.Back.Active == 0)
    return std::nullopt;
  const ExitSolver Solver{Evaluator, L, Counter, Entering,
                          Symbolic.Back.Active};
  // The first exit to be taken ends the loop. An exact count beats a typical
  // one.
  std::optional<TripCount> Result;
  for (const auto &Open : Symbolic.OpenExits) {
    std::optional<TripCount> One = Solver.solve(Open.first);
    if (!One || (Result && Result->Exact && !One->Exact))
      continue;
    if (Result && Result->Exact == One->Exact) {
      One->PerLane =
          Lanes::zip(Entering, One->PerLane, Result->PerLane,
                     [](int64_t A, int64_t B) { return std::min(A, B); });
      One->Tests.append(Result->Tests);
    }
    Result = std::move(One);
  }
  if (Result) {
    Result->Least = INT64_MAX;
    forEachLane(Entering, [&](unsigned Lane) {
      Result->Least = std::min(Result->Least, Result->PerLane[Lane]);
      Result->Most = std::max(Result->Most, Result->PerLane[Lane]);
    });
  }
  return Result;
}

} // namespace warplint
