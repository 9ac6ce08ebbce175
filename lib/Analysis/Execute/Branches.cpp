// The walker's part that splits a flow at a branch.
//
// A lane whose condition is decided takes its side. For an open one, each side
// runs once, with the lanes that say the most about it:
//
//   condition                     usual side            other side
//   `n > 0`     warp's choice     all, weight 1/2       all, weight 1/2
//   `i < n`     bounds check      all, weight 1         all, weight 1/32
//   `i == n`    picks a lane      all, weight 1         one lane, weight 1/32
//   `a[i] > 0`  irregular         all, weight 1/2       all, weight 1/2
//   any exit of a loop            all, weight 1         all, weight 1
//
// So a lane may be on both sides at once. Joins.cpp sorts out its values. It
// may also be left out of a side that it can take; a run that LeavesNoLaneOut
// shows where such lanes go from there.

#include "Execute/Walker.h"

using namespace llvm;

namespace warplint {

namespace {

/// How often the unusual side of a bounds check is taken to run.
constexpr double RareWeight = 1.0 / 32;
constexpr double EvenWeight = 0.5;

/// The lanes that are run on one side of a branch, and how surely.
struct SidePlan {
  LaneMask Active = 0;
  double Weight = 1;
  Reachability Reached = Reachability::Certain;
  bool MaskIsApproximate = false;
};

/// For a side that the lanes of \p Usual usually take, under a Uniform or a
/// Boundary condition.
SidePlan planUsualSide(LaneMask Usual, LaneMask Unsure,
                       const OpenCondition &Test) {
  SidePlan Plan{Usual};
  const bool SurelyRuns = (Usual & ~Unsure) != 0 || Test.isGuard();
  if (!SurelyRuns)
    Plan = {Usual, EvenWeight, Reachability::Possible};
  // The open lanes come or stay away together, while the decided ones are here.
  const bool MayJoin = (Unsure & ~Usual) != 0;
  const bool MayLeave = !Test.isGuard() && Usual != Unsure;
  const bool ThinsOut =
      Test.Odds == Bias::Periodic &&
      (Usual != Unsure || Test.Kind == ConditionUniformity::Boundary);
  Plan.MaskIsApproximate =
      ThinsOut ||
      (Test.Kind == ConditionUniformity::Uniform && (MayJoin || MayLeave));
  return Plan;
}

/// For a side that no lane usually takes.
SidePlan planUnusualSide(LaneMask Unsure, const OpenCondition &Test) {
  const double Weight = Test.isGuard() ? RareWeight : EvenWeight;
  if (Test.Shape != CutShape::Threshold && (Test.Cut & Unsure) != 0)
    return {Test.Cut & Unsure, Weight, Reachability::Possible};
  // Any number of lanes may be past a boundary.
  return {Unsure, Weight, Reachability::Possible,
          Test.Kind == ConditionUniformity::Boundary};
}

/// \p Usual holds the lanes that usually take this side, and \p Unsure those of
/// the branch whose condition is open.
SidePlan planSide(LaneMask Usual, LaneMask Unsure, const OpenCondition &Test,
                  bool LeavesLoop) {
  // How often a loop runs is worked out afterwards, for the loop as a whole.
  if (Unsure == 0 || LeavesLoop)
    return {Usual | Unsure};
  if (Test.isIrregular())
    return {Usual | Unsure, EvenWeight, Reachability::Possible};
  return Usual != 0 ? planUsualSide(Usual, Unsure, Test)
                    : planUnusualSide(Unsure, Test);
}

/// The roots of the counters of all loops but \p L and those around it.
Roots finishedLoops(const Loop *L) {
  Roots Finished = CounterRoots;
  for (; L; L = L->getParentLoop())
    Finished &= ~counterRoot(L->getLoopDepth());
  return Finished;
}

/// What a finished loop has left behind is no index that a check keeps in
/// bounds, so a comparison with it has no usual outcome.
OpenCondition seenFrom(const Loop *L, OpenCondition Test) {
  if ((Test.From & finishedLoops(L)) != 0)
    Test.Odds = Bias::Even;
  return Test;
}

Roots resolvableRootsOf(const OpenCondition &Test, const Assumption &Assumed) {
  return resolvableRoots(Test.From) | Assumed.ResolvableByConcreteRun;
}

/// Whether the usual outcome is only that of stand-in values, or of one
/// iteration among many.
bool usualLanesAreAGuess(const OpenCondition &Test, const Assumption &Assumed) {
  return Test.Kind > ConditionUniformity::Uniform &&
         (Assumed.mayDiffer() ||
          (resolvableRootsOf(Test, Assumed) & CounterRoots) != 0);
}

/// All open lanes are run as if they stayed in a loop. Whether that is wrong
/// even in a warp that passes its bounds checks.
bool someLanesLeave(const BranchEvent &Exit, const OpenCondition &Test,
                    const Assumption &Assumed, LaneMask UsuallyBreak) {
  return (Test.Kind == ConditionUniformity::Boundary &&
          (UsuallyBreak & Test.Unsure) != 0 &&
          (Test.From & CounterRoots) == 0) ||
         (Assumed.mayDiffer() && Exit.diverged()) ||
         (Test.isWarpChoice() && Exit.PartlyOpen &&
          (Test.From & CounterRoots) == 0);
}

/// Whether at most one lane takes the side that the lanes of \p Usual usually
/// take.
bool takesOneLane(LaneMask Usual, const OpenCondition &Test,
                  const Assumption &Assumed) {
  return Usual == 0 && Test.Shape == CutShape::OneLane && !Assumed.mayDiffer();
}

/// Adds \p Made to \p Lanes, in place of their fork from an earlier iteration
/// or case of the same branch. The lanes that left then are still waiting.
void pushFork(Flow &Lanes, Fork Made, bool Diverged) {
  if (Fork *Earlier = Lanes.forkAt(Made.Block)) {
    Made.NumBefore = std::max(Made.NumBefore, Earlier->NumBefore);
    Made.Reached = std::max(Made.Reached, Earlier->Reached);
    Made.MaskIsApproximate |= Earlier->MaskIsApproximate;
    Made.LeftOut |= Earlier->LeftOut;
    if (Earlier->Test.Kind > Made.Test.Kind) {
      Made.Test = Earlier->Test;
      Made.Source = Earlier->Source;
    }
    Lanes.Forks.erase(Earlier);
  }
  if (Diverged)
    Made.Waiting = Made.NumBefore - countLanes(Lanes.Active);
  Lanes.Forks.push_back(Made);
}

} // namespace

std::array<Flow, 2> Walker::branch(const BranchSite &Site, const Flow &Lanes,
                                   const WarpValue &Condition,
                                   IterationResult &Result) {
  const BranchEvent Event = recordBranch(Site, Lanes, Condition);
  const Assumption &Assumed = Condition.Assumed;
  OpenCondition Test;
  if (Event.isOpen()) {
    Test = seenFrom(Site.Here.L, Condition.Test);
    noteOpenCondition(Site, Test, Assumed);
  }
  if (Event.isOpen() && Site.leavesLoop()) {
    OpenCondition &Kept =
        Result.OpenExits.emplace_back(Site.Block, Test).second;
    Kept.Unsure = Lanes.Active;
    Kept.Kind = uniformityOfExit(Test, Assumed);
  }

  const LaneMask UsuallyTrue = usualLanes(Condition, Lanes.Active);
  const LaneMask UsuallyBreak =
      Code.Loops.isLoopHeader(Code.Blocks[Site.Block].Source) ? 0
      : Site.Leaves[0]                                        ? UsuallyTrue
                       : Lanes.Active & ~UsuallyTrue;
  const bool MasksAreAGuess =
      Site.leavesLoop() ? someLanesLeave(Event, Test, Assumed, UsuallyBreak)
                        : usualLanesAreAGuess(Test, Assumed);
  const unsigned Serial = NextSerial++;
  auto Take = [&](Side Which, LaneMask Usual) -> Flow {
    const LaneMask Unsure = Test.Unsure & Lanes.Active;
    SidePlan Plan = planSide(Usual, Unsure, Test, Site.leavesLoop());
    if (Evaluator.Run.LeavesNoLaneOut && (Unsure & ~Plan.Active) != 0) {
      Plan.Active |= Unsure;
      Plan.MaskIsApproximate = true;
    }
    if (Plan.Active == 0)
      return {};
    Flow Taking{.Active = Plan.Active,
                .Weight = Lanes.Weight * Plan.Weight,
                .Forks = Lanes.Forks,
                .LastBranch = Site.Block,
                .LastIterationPath = Site.Here.Path};
    if (Event.Split == Divergence::NoneAmongLanesRun)
      for (Fork &Open : Taking.Forks)
        Open.HidesWay |= Open.LeftOut != 0;
    if (!Event.isOpen() && !Event.diverged())
      return Taking;
    pushFork(Taking,
             {.Block = Site.Block,
              .Serial = Serial,
              .Path = Site.path(),
              .IterationPath = Site.Here.Path,
              .Taken = Which,
              .Test = Test,
              .Source = Condition.Source,
              .Assumed = Assumed,
              .Reached = Plan.Reached,
              .MaskIsApproximate = Plan.MaskIsApproximate || MasksAreAGuess,
              .HoldsOneLane = takesOneLane(Usual, Test, Assumed),
              .LeftOut = Unsure & ~Plan.Active,
              .NumBefore = countLanes(Lanes.Active)},
             Event.diverged());
    return Taking;
  };
  std::array<Flow, 2> Sides = {Take(Side::True, UsuallyTrue),
                               Take(Side::False, Lanes.Active & ~UsuallyTrue)};
  WARPLINT_ASSERT((Sides[0].Active | Sides[1].Active) == Lanes.Active,
                  "every lane takes a side");
  return Sides;
}

BranchEvent Walker::recordBranch(const BranchSite &Site, const Flow &Lanes,
                                 const WarpValue &Condition) {
  const OpenCondition &Test = Condition.Test;
  const LaneMask Active = Lanes.Active;
  const LaneMask Usual = usualLanes(Condition, Active);
  const LaneMask Unsure = Test.Unsure & Active;
  WARPLINT_ASSERT(Unsure == 0 || Test.isOpen(),
                  "a decided condition has no unsure lane");
  BranchEvent Event{.Sequence = Events.nextSequence(),
                    .Block = Site.Block,
                    .Case = Site.Case,
                    .Run = Events.currentRun(),
                    .Warp = Evaluator.Warp,
                    .Path = Site.path(),
                    .Active = Active,
                    .Taken = Usual,
                    .Signature = Usual != 0 ? 1U : 0U,
                    .IsAlone =
                        countLanes(Active) == 1 ||
                        any_of(Lanes.Forks, std::mem_fn(&Fork::HoldsOneLane))};
  const bool OthersMayDiffer =
      Code.dependsOnThread(Site.Block) &&
      any_of(Lanes.Forks, [](const Fork &F) { return F.LeftOut != 0; });
  Events.LeftLanesOut |= OthersMayDiffer;
  if (Unsure != 0) {
    Event.Kind = Test.Kind;
    Event.Signature = Test.Signature;
    Event.Values = Condition.Assumed.On != 0   ? Compared::Assumed
                   : Condition.Assumed.Guarded ? Compared::Guarded
                                               : Compared::Stated;
    Event.PartlyOpen = Unsure != Active;
    const Roots From = Test.From | Condition.Assumed.ResolvableByConcreteRun;
    Event.NeedsSkippedIterations = Test.Kind <= ConditionUniformity::Boundary &&
                                   (From & finishedLoops(Site.Here.L)) != 0 &&
                                   (From & ~CounterRoots) == 0;
  }
  if (Unsure != 0 || diverges(Usual, Active))
    Event.SameAcross =
        Evaluator.math(Active).sameAcross(Condition) &
        Evaluator.math(Active).sameAcross(booleans(Unsure, Active));

  if (diverges(Usual, Active) && Event.Kind <= ConditionUniformity::Boundary) {
    const bool OthersWait = any_of(Lanes.Forks, [&](const Fork &F) {
      return F.Block == Site.Block && F.Waiting != 0;
    });
    Event.Split = OthersWait ? Divergence::Repeated : Divergence::First;
  } else {
    if (Event.isOpen())
      Event.Taken =
          diverges(Test.Cut, Active) ? Test.Cut & Active : Usual ^ Unsure;
    const bool Agree =
        Event.Kind <= ConditionUniformity::Uniform || countLanes(Active) == 1;
    if (Agree && OthersMayDiffer)
      Event.Split = Divergence::NoneAmongLanesRun;
  }
  return Events.Branches.emplace_back(Event);
}

/// Asks for concrete iterations or blocks, if those would decide the condition.
void Walker::noteOpenCondition(const BranchSite &Site,
                               const OpenCondition &Test,
                               const Assumption &Assumed) {
  const Roots Resolvable = resolvableRootsOf(Test, Assumed);
  // A loop's own exit test is solved for the trip count instead.
  const Roots Solved =
      Site.leavesLoop() ? counterRoot(Site.Here.L->getLoopDepth()) : 0;
  Evaluator.RootsToResolve |= Resolvable & ~Solved;
  Events.BlockDecides |= (Resolvable & BlockRoot) != 0 || Assumed.Guarded;
}

} // namespace warplint
