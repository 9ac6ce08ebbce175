// The walker's part that merges two flows which are bound for one block.
//
// A lane that is in one flow keeps that flow's values. A lane that is in both
// got there by an open condition, so each phi becomes `condition ? one :
// other`, with a condition that is made up from the forks in which the flows
// differ.

#include "Execute/Walker.h"
#include "Prepare/Builtins.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

namespace {

/// Whether the lanes on this side may as well be absent.
bool mayBeAbsent(const Fork &Open) {
  return Open.Reached == Reachability::Possible || Open.MaskIsApproximate ||
         Open.Test.isWarpChoice();
}

/// Whether both come straight from branches of a loop's body, but from
/// different iterations, or from different copies if the loop was unrolled.
bool comeFromOtherIterations(const Program &Code, const Flow &A,
                             const Flow &B) {
  if (A.LastBranch == NoBlock || B.LastBranch == NoBlock)
    return false;
  const BasicBlock *One = Code.Blocks[A.LastBranch].Source;
  const BasicBlock *Other = Code.Blocks[B.LastBranch].Source;
  if (const Loop *L = Code.Loops.getLoopFor(One);
      L && L == Code.Loops.getLoopFor(Other))
    return A.LastIterationPath != B.LastIterationPath &&
           One != L->getHeader() && Other != L->getHeader();
  const MDNode *Origin = One->getTerminator()->getMetadata(UnrolledExit);
  return One != Other && Origin &&
         Origin == Other->getTerminator()->getMetadata(UnrolledExit);
}

/// Lets any lane of \p Value differ for the reason \p Why. A boolean is then
/// open in every lane.
void doubt(const PHINode &Phi, WarpValue &Value, const Assumption &Why,
           LaneMask Active) {
  Value.Assumed.add(Why);
  if (!Phi.getType()->isIntegerTy(1))
    return;
  OpenCondition &Test = Value.Test;
  if (!Test.isOpen())
    Test.Odds = Bias::Guard;
  Test.Kind = std::max(Test.Kind, ConditionUniformity::Boundary);
  Test.Unsure = Active;
  Test.Shape = CutShape::Threshold;
  Test.From |= Why.On;
  Test.SameAcross &= Why.SameAcross;
}

/// Merges the forks of the lighter flow into those of the heavier one.
class ForkMerger {
public:
  ForkMerger(const Program &Code, Flow &Heavy, Flow &Light, unsigned Serial)
      : Code(Code), Heavy(Heavy), Light(Light), Serial(Serial),
        Active(Heavy.Active | Light.Active),
        LightBringsLanes((Light.Active & ~Heavy.Active) != 0),
        Selector(booleans(Heavy.Active, Active)) {
    Selector.Test.Unsure = Heavy.Active & Light.Active;
  }

  /// Returns the condition that picks the heavier flow's values.
  WarpValue run() {
    for (Fork &Mine : Heavy.Forks) {
      Fork *Theirs = Light.forkAt(Mine.Block);
      if (!Theirs) {
        addCause(Mine);
        Mine.HoldsOneLane = false;
        Mine.MaskIsApproximate |=
            mayBeAbsent(Mine) && Heavy.Active != Light.Active;
        continue;
      }
      if (Theirs->Serial != Mine.Serial || Theirs->Taken != Mine.Taken)
        mergeSides(Mine, *Theirs);
      // Only the rare side of a bounds check does not count.
      Mine.MaskIsApproximate |=
          Theirs->MaskIsApproximate &&
          (Theirs->Taken == Side::Both || Theirs->Test.Odds != Bias::Guard);
      Mine.HidesWay |= Theirs->HidesWay;
      Light.Forks.erase(Theirs);
    }
    for (Fork &Theirs : Light.Forks)
      adopt(Theirs);

    OpenCondition &Test = Selector.Test;
    if (Test.Unsure == 0)
      Test = {};
    else
      Test.Kind = std::max(Test.Kind, ConditionUniformity::Uniform);
    return Selector;
  }

private:
  /// Makes \p Cause one of the conditions that choose between the flows.
  void addCause(const Fork &Cause) {
    OpenCondition &Test = Selector.Test;
    if (Cause.Test.Kind > Test.Kind) {
      Test.Kind = Cause.Test.Kind;
      Test.Cut = Cause.Test.Cut;
      Test.Odds = Cause.Test.Odds;
      Selector.Source = Cause.Source;
    }
    // Where flows with different lanes have met, those may diverge again.
    if (Cause.MaskIsApproximate && Cause.Taken == Side::Both &&
        Cause.Test.Kind == ConditionUniformity::Uniform)
      Test.Kind = std::max(Test.Kind, ConditionUniformity::Scattered);
    if (Cause.Assumed.mayDiffer())
      Selector.Assumed.add(Cause.Assumed);
    Test.From |= Cause.Test.From;
    Test.SameAcross &= Cause.Test.SameAcross;
    Test.Place = std::max(Test.Place, Cause.Test.Place);
    Test.Signature = hash_combine(Test.Signature, Cause.Test.Signature);
  }

  /// For two sides, or two executions, of one branch.
  void mergeSides(Fork &Mine, const Fork &Theirs) {
    addCause(Mine);
    addCause(Theirs);
    // Lanes that break out in different iterations need not wait for each other
    // before the loop's own join, so they may run what follows apart.
    const bool BrokeOutApart =
        comeFromOtherIterations(Code, Heavy, Light) ||
        (Theirs.IterationPath != Mine.IterationPath &&
         Theirs.Taken == Mine.Taken &&
         !Code.Loops.isLoopHeader(Code.Blocks[Mine.Block].Source));
    if (Selector.Test.Unsure == 0 && BrokeOutApart) {
      Mine.MaskIsApproximate = true;
      Mine.Reached = Reachability::Possible;
    }
    // A lane that was run on one side only may bring the other side's values.
    const LaneMask NotRun = Mine.LeftOut | Theirs.LeftOut;
    if ((NotRun & Active & ~Selector.Test.Unsure) != 0)
      Selector.Assumed.add(
          {.ResolvableByConcreteRun = resolvableRoots(Mine.Test.From),
           .Guarded = true,
           .SameAcross = Mine.Test.SameAcross});
    Mine.Taken = Side::Both;
    Mine.Serial = Serial;
    Mine.HoldsOneLane = false;
    Mine.LeftOut = NotRun & ~Active;
    // The union of the masks is run, where in truth one of them may be.
    Mine.MaskIsApproximate |=
        (Mine.Test.Kind == ConditionUniformity::Uniform &&
         Heavy.Active != Light.Active) ||
        (Theirs.Reached == Reachability::Possible && LightBringsLanes);
  }

  /// For a branch that only the lighter flow has passed. That flow matters if
  /// it brings lanes of its own.
  void adopt(Fork &Theirs) {
    addCause(Theirs);
    Theirs.MaskIsApproximate |= mayBeAbsent(Theirs) && LightBringsLanes;
    Theirs.Reached = Reachability::Certain;
    Theirs.Taken = Side::Both;
    Theirs.Serial = Serial;
    Theirs.HoldsOneLane = false;
    Heavy.Forks.push_back(Theirs);
  }

  const Program &Code;
  Flow &Heavy;
  Flow &Light;
  /// For the forks that this merge changes.
  const unsigned Serial;
  const LaneMask Active;
  const bool LightBringsLanes;
  WarpValue Selector;
};

} // namespace

void Walker::closeForks(Flow &Lanes, BlockId At) {
  const auto Ends = [&](const Fork &F) {
    return Code.Blocks[F.Block].Join == At;
  };
  for (const Fork &Open : make_filter_range(Lanes.Forks, Ends))
    if (Open.HidesWay)
      for (auto [Phi, Value] : zip_equal(Code.Blocks[At].Phis, Lanes.Values))
        doubt(*Phi, Value,
              {.ResolvableByConcreteRun = resolvableRoots(Open.Test.From),
               .Guarded = true,
               .SameAcross = 0},
              Lanes.Active);
  erase_if(Lanes.Forks, Ends);
}

void Walker::merge(Flow &Into, Flow From, BlockId At) {
  if (Into.Active == 0) {
    Into = std::move(From);
    return;
  }
  // The flow that happens more often gives the usual values.
  if (From.Weight > Into.Weight)
    std::swap(Into, From);
  const WarpValue UseInto = ForkMerger(Code, Into, From, NextSerial++).run();
  const LaneMask Active = Into.Active | From.Active;
  for (auto [Phi, Mine, Theirs] :
       zip_equal(Code.Blocks[At].Phis, Into.Values, From.Values)) {
    Mine = Evaluator.select(Active, Phi->getType(), UseInto, Mine, Theirs);
    if (Phi->getType()->isIntegerTy(1) && UseInto.Assumed.mayDiffer())
      doubt(*Phi, Mine, UseInto.Assumed, Active);
  }
  // Flows that share a lane are alternatives, so their weights add up. Others
  // are parts of one warp, which runs the block once for both.
  if ((Into.Active & From.Active) != 0)
    Into.Weight += From.Weight;
  Into.Active = Active;
}

} // namespace warplint
