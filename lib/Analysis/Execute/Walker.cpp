#include "Execute/Walker.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

namespace {

ExecutionContext contextOf(const Flow &Lanes, const IterationContext &Here) {
  ExecutionContext Now{.Active = Lanes.Active,
                       .Count = {Lanes.Weight},
                       .Path = Here.Path,
                       .Iteration = Here.Iteration};
  for (const Fork &Open : Lanes.Forks) {
    Now.Presence = std::max(Now.Presence, Open.Test.Kind);
    Now.Count.Counted &= Open.Reached == Reachability::Certain;
    Now.MaskIsApproximate |= Open.MaskIsApproximate;
    // All warps pass a bounds check, but each has its own share of a period.
    if (Open.Test.isOpen())
      Now.Guards =
          hash_combine(Now.Guards, Open.Block, Open.Path, Open.Taken,
                       Open.Test.Odds == Bias::Guard ? 0 : Open.Test.Signature);
    if (Open.MaskIsApproximate || Open.Test.isIrregular())
      Now.ResolvableByConcreteRun |= resolvableRoots(Open.Test.From);
  }
  return Now;
}

/// Whether all that leave the dominator of \p Id get to it in the same
/// iteration of \p L.
bool alwaysFollowsDominator(const Program &Code, BlockId Id, const Loop *L) {
  const BlockPlan &Dominator = Code.Blocks[Code.Blocks[Id].Dominator];
  return Dominator.Join == Id && Code.Loops.getLoopFor(Dominator.Source) == L &&
         (!L || (L->getLoopLatch() &&
                 Code.Dominators.dominates(Code.Blocks[Id].Source,
                                           L->getLoopLatch())));
}

/// Lanes that were left out may get to accesses that no other lane did.
void addUnreachedAccesses(const Program &Code, unsigned LastWarp,
                          Trace &Events) {
  auto PlaceOf = [](const Request &Planned) {
    return Planned.Members[0]->getDebugLoc().get();
  };
  SmallPtrSet<const DILocation *, 32> Reached;
  for (const AccessEvent &Event : Events.Accesses)
    Reached.insert(PlaceOf(Code.Requests[Event.RequestIndex]));
  for (auto [Index, Planned] : enumerate(Code.Requests)) {
    const ObjectId Id = Code.Objects.trace(Planned.Address);
    if (Id >= 0 && Reached.insert(PlaceOf(Planned)).second)
      Events.Accesses.push_back(
          {.Sequence = Events.nextSequence(),
           .Count = {0, false},
           .RequestIndex = static_cast<unsigned>(Index),
           .Run = Events.currentRun(),
           .Warp = LastWarp,
           .Memory = Code.Objects[Id].Memory,
           .Object = Id,
           .Sureness = Certainty::Unknown,
           .AddressPhrase = "only lanes that fail a bounds check get here"});
  }
}

} // namespace

IterationResult Walker::runIteration(Flow Entry, const IterationContext &Here) {
  const std::vector<BlockId> &Nodes = Code.planOf(Here.L).Nodes;
  IterationResult Result;
  if (!Here.L)
    HiddenWays.clear();
  Pending[Nodes.front()] = std::move(Entry);
  for (BlockId Id : Nodes) {
    if (Pending[Id].Active == 0)
      continue;
    Flow Lanes = std::exchange(Pending[Id], {});
    Events.CutShort |= Events.Steps > StepLimit;
    if (Events.CutShort)
      continue;
    const BlockPlan &Block = Code.Blocks[Id];
    // Merging only estimates a weight. No block runs more often than its
    // dominator, and one that always follows it runs no less often.
    if (Id != Nodes.front() && (Lanes.Weight > LastWeight[Block.Dominator] ||
                                alwaysFollowsDominator(Code, Id, Here.L)))
      Lanes.Weight = LastWeight[Block.Dominator];
    closeForks(Lanes, Id);

    const Loop *Inner = Code.Loops.getLoopFor(Block.Source);
    if (Inner == Here.L)
      runBlock(Id, std::move(Lanes), Here, Result);
    else
      for (Exit &Out : (Evaluator.FollowsPath ? followLoop : runLoop)(
               *this, *Inner, std::move(Lanes), Here))
        deliver(std::move(Out), Here.L, Result);
  }
  return Result;
}

void Walker::runBlock(BlockId Id, Flow Lanes, const IterationContext &Here,
                      IterationResult &Result) {
  const BlockPlan &Block = Code.Blocks[Id];
  WARPLINT_ASSERT((Lanes.Active & ~Evaluator.Present) == 0,
                  "only lanes that hold a thread run");
  WARPLINT_ASSERT(Lanes.Values.size() == Block.Phis.size(),
                  "a flow brings a value for each phi");
  LastWeight[Id] = Lanes.Weight;
  ExecutionContext Now = contextOf(Lanes, Here);
  Now.MaskIsApproximate |= HiddenWays.contains(Id);
  for (auto [Phi, Value] : zip_equal(Block.Phis, Lanes.Values)) {
    Evaluator.followAgreement(*Phi, Value, Now);
    Evaluator.Slots[Code.slotOf(Phi)] = std::move(Value);
  }
  Lanes.Values.clear();

  if (Evaluator.FollowsPath)
    Evaluator.recordPath(PathEvent::Kind::Block, Id, Now.Active, Now.isSure());
  for (const Step &Next : Block.Steps)
    Evaluator.execute(Next, Now);
  Events.Steps += Block.Steps.size() + 1;
  const IssueEvent Issue{Now.Count, Evaluator.Warp, Id, countLanes(Now.Active)};
  Events.Issued.push_back(Issue);
  for (const Fork &Open : Lanes.Forks)
    if (Open.Waiting != 0 && Open.Taken != Side::Both)
      Events.Issued.push_back({Now.Count, Issue.Warp, Id, Issue.NumActive,
                               Open.Block, Open.Waiting,
                               &Open == &Lanes.Forks.back()});
  runTerminator(Id, std::move(Lanes), Here, Result);
}

void Walker::runTerminator(BlockId Id, Flow Lanes, const IterationContext &Here,
                           IterationResult &Result) {
  const BlockPlan &Block = Code.Blocks[Id];
  auto Follow = [&](unsigned Index, Flow Taking) {
    if (Taking.Active == 0)
      return;
    const Edge &Out = Block.Edges[Index];
    for (Slot Incoming : Out.Incoming)
      Taking.Values.push_back(Evaluator.Slots[Incoming]);
    deliver({Id, Out.To, std::move(Taking)}, Here.L, Result);
  };
  auto Leaves = [&](unsigned Index) {
    return Here.L &&
           !Here.L->contains(Code.Blocks[Block.Edges[Index].To].Source);
  };
  if (!Block.Condition) {
    for (unsigned Index = 0; Index < Block.Edges.size(); ++Index)
      Follow(Index, Lanes);
    return;
  }

  const WarpValue &Condition = Evaluator.Slots[Code.slotOf(Block.Condition)];
  const auto *Switch = dyn_cast<SwitchInst>(Block.Source->getTerminator());
  if (!Switch) {
    const BranchSite Site{Id, /*Case=*/0, {Leaves(0), Leaves(1)}, Here};
    auto [True, False] = Evaluator.FollowsPath
                             ? branch(Site, Lanes,
                                      choosePath(Id, Condition, Lanes.Active,
                                                 Site.Leaves, Here, Result),
                                      Result)
                             : branch(Site, Lanes, Condition, Result);
    if (True.Active == 0 || False.Active == 0)
      markHiddenWay(Block.Edges[True.Active == 0 ? 0 : 1].To,
                    True.Active == 0 ? False : True);
    Follow(0, std::move(True));
    Follow(1, std::move(False));
    return;
  }
  for (const auto &Case : Switch->cases()) {
    if (Lanes.Active == 0)
      break;
    const unsigned Index = Case.getSuccessorIndex();
    const WarpValue Matches = choosePath(
        Id,
        compare(Evaluator.math(Lanes.Active), {Relation::Equal}, Condition,
                Case.getCaseValue()->getValue().trySExtValue().value_or(0)),
        Lanes.Active, {Leaves(Index), false}, Here, Result);
    auto [Match, Rest] = branch({Id, Index, {Leaves(Index), false}, Here},
                                Lanes, Matches, Result);
    if (Match.Active == 0)
      markHiddenWay(Block.Edges[Index].To, Rest);
    else if (Rest.Active == 0)
      for (const Edge &Other : Block.Edges)
        markHiddenWay(Other.To, Match);
    Follow(Index, std::move(Match));
    Lanes = std::move(Rest);
  }
  Follow(0, std::move(Lanes));
}

void Walker::markHiddenWay(BlockId Untaken, const Flow &Lanes) {
  const Fork *Outermost = find_if(Lanes.Forks, [](const Fork &Open) {
    return Open.HidesWay && Open.MaskIsApproximate;
  });
  if (Outermost == Lanes.Forks.end())
    return;
  const BlockId Join = Code.Blocks[Outermost->Block].Join;
  for (SmallVector<BlockId> Work = {Untaken}; !Work.empty();) {
    const BlockId Id = Work.pop_back_val();
    if (Id == Join || !HiddenWays[Id].insert(Join).second)
      continue;
    for (const Edge &Out : Code.Blocks[Id].Edges)
      Work.push_back(Out.To);
  }
}

void Walker::deliver(Exit Arrival, const Loop *L, IterationResult &Result) {
  const BasicBlock *Target = Code.Blocks[Arrival.To].Source;
  if (L && !L->contains(Target))
    Result.Exits.push_back(std::move(Arrival));
  else
    merge(L && Target == L->getHeader() ? Result.Back : Pending[Arrival.To],
          std::move(Arrival.Lanes), Arrival.To);
}

void executeBlock(const Program &Code, const Target &GPU,
                  const ExecutionOptions &Run, Trace &Events,
                  ResolutionQuery ReaderNeeds) {
  constexpr uint64_t LimitOverAllowance = 25;
  const unsigned NumWarps = divideCeil(Run.How.Block.count(), GPU.WarpLanes);
  Events.Blocks.push_back(Run.BlockIndex);
  WarpEvaluator Evaluator(Code, GPU, Run, Events, ReaderNeeds);
  Walker Walk(Evaluator,
              Events.Steps + (LimitOverAllowance * Run.StepAllowance));
  for (unsigned Warp = 0; Warp < NumWarps && !Events.CutShort; ++Warp) {
    if (Run.FollowsPath && (Warp >= 64 || !hasLane(Run.Warps, Warp)))
      continue;
    Evaluator.startWarp(Warp);
    // Blocks that share their symbols must not share what they load.
    Walk.runIteration({.Active = Evaluator.Present},
                      {.Path = Run.FollowsPath ? Events.currentRun() : 0,
                       .Allowance = Run.StepAllowance / NumWarps});
    ++Events.NumWarps;
  }
  if (Events.LeftLanesOut)
    addUnreachedAccesses(Code, NumWarps - 1, Events);
}

} // namespace warplint
