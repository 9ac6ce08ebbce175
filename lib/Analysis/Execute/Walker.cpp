#include "Execute/Walker.h"

#include "Prepare/Builtins.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

/// How often the unusual side of a guard is taken to run.
constexpr double RareWeight = 1.0 / 32;

/// The lanes that take one side of a branch, and how surely.
struct Side {
  LaneMask Active = 0;
  double Weight = 1;
  bool Speculative = false;
  bool Blurred = false;
};

/// \p Usual holds the lanes that usually take this side.
Side sideOf(LaneMask Usual, LaneMask Active, const Outcome &Test,
            bool LeavesLoop) {
  const LaneMask Unsure = Test.Unsure & Active;
  if (Unsure == 0)
    return {Usual};
  // How often a loop runs is settled afterwards, for the loop as a whole.
  if (LeavesLoop)
    return {Usual | Unsure};
  if (Test.Kind > Doubt::Boundary)
    return {Usual | Unsure, 0.5, true};
  const bool Settled = (Usual & ~Unsure) != 0 || Test.IsGuard;
  // The lanes in doubt come or stay away together, while the others are here.
  const bool MayJoin = (Unsure & ~Usual) != 0;
  const bool MayLeave = !Test.IsGuard && Usual != Unsure;
  if (Usual != 0)
    return {Usual, Settled ? 1 : 0.5, !Settled,
            Test.Kind == Doubt::Uniform && (MayJoin || MayLeave)};
  const double Weight = Test.IsGuard ? RareWeight : 0.5;
  if (Test.OnlyCut && (Test.Cut & Unsure) != 0)
    return {Test.Cut & Unsure, Weight, true};
  return {Unsure, Weight, true, Test.Kind == Doubt::Boundary};
}

/// Whether the lanes on this side may as well be absent.
bool isDoubtful(const Fork &Open) {
  return Open.Speculative || Open.Blurred ||
         (Open.Test.Kind == Doubt::Uniform && !Open.Test.AlignedCut);
}

/// Whether both come straight from one branch of a loop's body, but from
/// different iterations, or from different copies if the loop was unrolled.
bool comeFromOtherIterations(const Program &Code, const Flow &A,
                             const Flow &B) {
  if (A.LastBranch == NoBlock || B.LastBranch == NoBlock)
    return false;
  const BasicBlock *One = Code.Blocks[A.LastBranch].Source;
  const BasicBlock *Other = Code.Blocks[B.LastBranch].Source;
  if (One == Other)
    return A.LastIteration != B.LastIteration && !Code.Loops.isLoopHeader(One);
  const MDNode *Origin = One->getTerminator()->getMetadata(UnrolledExit);
  return Origin && Origin == Other->getTerminator()->getMetadata(UnrolledExit);
}

/// Lanes that were left out may get to accesses that no other lane did.
void addUnreachedAccesses(const Program &Code, Trace &Events) {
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
          {.Count = {0, false},
           .RequestIndex = static_cast<unsigned>(Index),
           .Memory = Code.Objects[Id].Memory,
           .Object = Id,
           .Sureness = Certainty::Unknown,
           .Phrase = Events.phrase("none of the usual lanes gets here")});
  }
}

/// How the lanes part, or might.
BranchEvent describeBranch(const WarpValue &Condition, LaneMask Active) {
  const Outcome &Test = Condition.Test;
  const LaneMask Usual = usualLanes(Condition, Active);
  const LaneMask Unsure = Test.Unsure & Active;
  BranchEvent Event{.Active = Active,
                    .Taken = Usual,
                    .Parted = parts(Usual, Active),
                    .Signature = Usual != 0 ? 1U : 0U};
  if (Unsure == 0)
    return Event;
  Event.Kind = Test.Kind;
  Event.Signature = Test.Signature;
  Event.Guessed = Condition.Assumed.On != 0 || Condition.Assumed.Guarded;
  Event.Parted &= Test.Kind <= Doubt::Boundary;
  if (!Event.Parted)
    Event.Taken = parts(Test.Cut, Active) ? Test.Cut & Active : Usual ^ Unsure;
  return Event;
}

} // namespace

void Walker::runWarp(uint64_t StepAllowance) {
  runLap(nullptr, {.Active = Machine.Present}, {.Allowance = StepAllowance});
}

Lap Walker::runLap(const Loop *L, Flow Entry, const Place &Here) {
  const std::vector<BlockId> &Nodes = Code.planOf(L).Nodes;
  Lap Result;
  Pending[Nodes.front()] = std::move(Entry);
  for (BlockId Id : Nodes) {
    if (Pending[Id].Active == 0)
      continue;
    Flow Lanes = std::exchange(Pending[Id], {});
    Events.CutShort |= Events.Steps > StepLimit;
    if (Events.CutShort)
      continue;
    const BlockPlan &Block = Code.Blocks[Id];
    if (Id != Nodes.front())
      Lanes.Weight = std::min(Lanes.Weight, LastWeight[Block.Dominator]);
    erase_if(Lanes.Forks,
             [&](const Fork &F) { return Code.Blocks[F.Block].Join == Id; });

    const Loop *Inner = Code.Loops.getLoopFor(Block.Source);
    if (Inner == L)
      runBlock(Id, std::move(Lanes), L, Here, Result);
    else
      for (Exit &Out : runLoop(*this, *Inner, std::move(Lanes), Here))
        deliver(std::move(Out), L, Result);
  }
  return Result;
}

Moment Walker::momentOf(const Flow &Lanes, const Place &Here) const {
  Moment Now{.Active = Lanes.Active,
             .Count = {Lanes.Weight},
             .Path = Here.Path,
             .Iteration = Here.Iteration};
  for (const Fork &Open : Lanes.Forks) {
    Now.Presence = std::max(Now.Presence, Open.Test.Kind);
    Now.Count.Counted &= !Open.Speculative;
    Now.Blurred |= Open.Blurred;
    if (Open.Test.Kind != Doubt::None)
      Now.Guards = hash_combine(Now.Guards, Open.Block, Open.Path);
    if (Open.Blurred || Open.Test.Kind > Doubt::Boundary)
      Now.Settleable |= settleable(Open.Test.From);
  }
  return Now;
}

void Walker::runBlock(BlockId Id, Flow Lanes, const Loop *L, const Place &Here,
                      Lap &Result) {
  const BlockPlan &Block = Code.Blocks[Id];
  LastWeight[Id] = Lanes.Weight;
  for (auto [Phi, Value] : zip_equal(Block.Phis, Lanes.Values))
    Machine.Slots[Code.slotOf(Phi)] = std::move(Value);
  Lanes.Values.clear();

  const Moment Now = momentOf(Lanes, Here);
  for (const Step &Next : Block.Steps)
    Machine.execute(Next, Now);
  Events.Steps += Block.Steps.size() + 1;
  Events.Work.push_back({.Count = Now.Count, .Cost = Block.Cost});
  // A little arithmetic on one side of a branch becomes a select.
  constexpr unsigned MostInSelect = 3;
  const bool IsSelect =
      Block.Cost <= MostInSelect && !Block.Condition &&
      Block.Source->getSinglePredecessor() && !Lanes.Forks.empty() &&
      Block.Dominator == Lanes.Forks.back().Block && Block.Edges.size() == 1 &&
      Block.Edges[0].To == Code.Blocks[Block.Dominator].Join &&
      none_of(Block.Steps, [](const Step &S) { return !S.Requests.empty(); });
  for (const Fork &Open : drop_end(Lanes.Forks, IsSelect ? 1 : 0))
    if (Open.Waiting != 0 && Open.Side != 2)
      Events.Work.push_back({Now.Count, Open.Block, Block.Cost, Open.Waiting});

  auto Follow = [&](unsigned Index, Flow Taking) {
    if (Taking.Active == 0)
      return;
    const Edge &Out = Block.Edges[Index];
    for (Slot Incoming : Out.Incoming)
      Taking.Values.push_back(Machine.Slots[Incoming]);
    deliver({Id, Out.To, std::move(Taking)}, L, Result);
  };
  auto Leaves = [&](unsigned Index) {
    return L && !L->contains(Code.Blocks[Block.Edges[Index].To].Source);
  };
  if (!Block.Condition) {
    for (unsigned Index = 0; Index < Block.Edges.size(); ++Index)
      Follow(Index, Lanes);
    return;
  }

  const WarpValue &Condition = Machine.Slots[Code.slotOf(Block.Condition)];
  const auto *Switch = dyn_cast<SwitchInst>(Block.Source->getTerminator());
  if (!Switch) {
    auto [True, False] = branch(Id, Lanes, Condition, {Leaves(0), Leaves(1)}, L,
                                Here, /*Case=*/0, Result);
    Follow(0, std::move(True));
    Follow(1, std::move(False));
    return;
  }
  for (const auto &Case : Switch->cases()) {
    if (Lanes.Active == 0)
      break;
    const unsigned Index = Case.getSuccessorIndex();
    const int64_t Label =
        Case.getCaseValue()->getValue().trySExtValue().value_or(0);
    auto [Match, Rest] = branch(Id, Lanes,
                                compare(Machine.math(Lanes.Active),
                                        {Relation::Equal}, Condition, Label),
                                {Leaves(Index), false}, L, Here, Index, Result);
    Follow(Index, std::move(Match));
    Lanes = std::move(Rest);
  }
  Follow(0, std::move(Lanes));
}

std::array<Flow, 2> Walker::branch(BlockId Id, const Flow &Lanes,
                                   const WarpValue &Condition,
                                   std::array<bool, 2> Exits, const Loop *L,
                                   const Place &Here, unsigned Case,
                                   Lap &Result) {
  const uint64_t Path = hash_combine(Here.Path, Case);
  BranchEvent Event = describeBranch(Condition, Lanes.Active);
  Event.Block = Id;
  Event.Warp = Machine.Warp;
  Event.Path = Path;
  Event.Again = any_of(Lanes.Forks, [&](const Fork &F) {
    return F.Block == Id && F.Waiting != 0;
  });
  Events.Branches.push_back(Event);
  if ((Event.Kind <= Doubt::Uniform || countLanes(Lanes.Active) == 1) &&
      !Event.Parted &&
      (Code.Sources.of(Code.Blocks[Id].Condition) & Dependence::Thread) != 0 &&
      any_of(Lanes.Forks, [](const Fork &F) { return F.LeftOut != 0; }))
    Events.Branches.back().MayPartOthers = true;

  const bool LeavesLoop = Exits[0] || Exits[1];
  const bool Open = Event.Kind != Doubt::None;
  Outcome Test = Open ? Condition.Test : Outcome{};
  // What a finished loop left behind is no index that a guard keeps in bounds.
  Roots Finished = CounterRoots;
  for (const Loop *Around = L; Around; Around = Around->getParentLoop())
    Finished &= ~counterRoot(Around->getLoopDepth());
  Test.IsGuard &= (Test.From & Finished) == 0;
  const Roots Settleable = settleable(Test.From) | Condition.Assumed.Settleable;
  if (Open) {
    Machine.Unsettled |=
        LeavesLoop ? Settleable & ~counterRoot(L->getLoopDepth()) : Settleable;
    Events.BlockDecides |=
        (Settleable & BlockRoot) != 0 || Condition.Assumed.Guarded;
    if (LeavesLoop) {
      Outcome &Kept = Result.OpenExits.emplace_back(Id, Test).second;
      Kept.Unsure = Lanes.Active;
      Kept.Kind = doubtOfExit(Test, Condition.Assumed);
    }
  }

  const LaneMask Usual = usualLanes(Condition, Lanes.Active);
  const unsigned Serial = NextSerial++;
  std::array<Flow, 2> Flows;
  for (uint8_t Index : {0, 1}) {
    const Side Way = sideOf(Index == 0 ? Usual : Lanes.Active & ~Usual,
                            Lanes.Active, Test, LeavesLoop);
    if (Way.Active == 0)
      continue;
    Flow &Taking = Flows[Index];
    Taking = {.Active = Way.Active,
              .Weight = Lanes.Weight * Way.Weight,
              .Forks = Lanes.Forks,
              .LastBranch = Id,
              .LastIteration = Here.Path};
    if (!Open && !Event.Parted)
      continue;
    Fork Made{.Block = Id,
              .Serial = Serial,
              .Path = Path,
              .Iteration = Here.Path,
              .Side = Index,
              .Test = Test,
              .Source = Condition.Source,
              .Assumed = Condition.Assumed,
              .Speculative = Way.Speculative,
              .Blurred = Way.Blurred ||
                         (Open && !LeavesLoop && Test.Kind != Doubt::Uniform &&
                          (Condition.Assumed.On != 0 ||
                           (Settleable & CounterRoots) != 0)),
              .LeftOut = !Test.OneLane || Condition.Assumed.On != 0 ||
                                 Condition.Assumed.Guarded
                             ? Test.Unsure & Lanes.Active & ~Way.Active
                             : 0,
              .Before = countLanes(Lanes.Active)};
    // Lanes that left in earlier iterations, or for earlier cases, still wait.
    const auto Earlier =
        find_if(Taking.Forks, [&](const Fork &F) { return F.Block == Id; });
    if (Earlier != Taking.Forks.end()) {
      Made.Before = std::max(Made.Before, Earlier->Before);
      Made.Speculative |= Earlier->Speculative;
      Made.Blurred |= Earlier->Blurred;
      Made.LeftOut |= Earlier->LeftOut;
      if (Earlier->Test.Kind > Made.Test.Kind) {
        Made.Test = Earlier->Test;
        Made.Source = Earlier->Source;
      }
      Taking.Forks.erase(Earlier);
    }
    if (Event.Parted)
      Made.Waiting = Made.Before - countLanes(Way.Active);
    Events.LeftLanesOut |= Made.LeftOut != 0;
    Taking.Forks.push_back(Made);
  }
  return Flows;
}

void Walker::deliver(Exit Arrival, const Loop *L, Lap &Result) {
  const BasicBlock *Target = Code.Blocks[Arrival.To].Source;
  if (L && !L->contains(Target))
    Result.Exits.push_back(std::move(Arrival));
  else
    unite(L && Target == L->getHeader() ? Result.Back : Pending[Arrival.To],
          std::move(Arrival.Lanes), Arrival.To);
}

void Walker::unite(Flow &Into, Flow From, BlockId At) {
  if (Into.Active == 0) {
    Into = std::move(From);
    return;
  }
  if (From.Weight > Into.Weight)
    std::swap(Into, From);

  // Lanes that come both ways do so because of the forks that differ.
  const LaneMask Active = Into.Active | From.Active;
  WarpValue UseInto = booleans(Into.Active, Active);
  Outcome &Test = UseInto.Test;
  Test.Unsure = Into.Active & From.Active;
  auto Blame = [&](const Fork &Cause) {
    if (Cause.Test.Kind > Test.Kind) {
      Test.Kind = Cause.Test.Kind;
      Test.Cut = Cause.Test.Cut;
      Test.IsGuard = Cause.Test.IsGuard;
      UseInto.Source = Cause.Source;
    }
    // Where ways with different lanes have met, those lanes may part again.
    if (Cause.Blurred && Cause.Side == 2 && Cause.Test.Kind == Doubt::Uniform)
      Test.Kind = std::max(Test.Kind, Doubt::Scattered);
    if (Cause.Assumed.On != 0)
      UseInto.Assumed.add(Cause.Assumed);
    Test.From |= Cause.Test.From;
    Test.AlignedCut |= Cause.Test.AlignedCut;
    Test.Signature = hash_combine(Test.Signature, Cause.Test.Signature);
  };
  const bool FromOtherIterations = comeFromOtherIterations(Code, Into, From);
  for (Fork &Mine : Into.Forks) {
    const auto Theirs = find_if(
        From.Forks, [&](const Fork &F) { return F.Block == Mine.Block; });
    if (Theirs == From.Forks.end()) {
      Blame(Mine);
      Mine.Blurred |= isDoubtful(Mine) && Into.Active != From.Active;
      continue;
    }
    if (Theirs->Serial != Mine.Serial || Theirs->Side != Mine.Side) {
      Blame(Mine);
      Blame(*Theirs);
      // Lanes that break out in different iterations may not wait for each
      // other until the ways meet again.
      if (Test.Unsure == 0 &&
          (FromOtherIterations ||
           (Theirs->Iteration != Mine.Iteration && Theirs->Side == Mine.Side &&
            !Code.Loops.isLoopHeader(Code.Blocks[Mine.Block].Source))))
        Mine.Blurred = Mine.Speculative = true;
      Mine.Side = 2;
      Mine.LeftOut = (Mine.LeftOut | Theirs->LeftOut) & ~Active;
      Mine.Blurred |=
          (Mine.Test.Kind == Doubt::Uniform && Into.Active != From.Active) ||
          (Theirs->Speculative && (From.Active & ~Into.Active) != 0);
    }
    From.Forks.erase(Theirs);
  }
  for (Fork &Theirs : From.Forks) {
    Blame(Theirs);
    // The lighter way matters if it brings lanes of its own.
    Theirs.Blurred |= isDoubtful(Theirs) && (From.Active & ~Into.Active) != 0;
    Theirs.Speculative = false;
    Theirs.Side = 2;
    Into.Forks.push_back(Theirs);
  }
  if (Test.Unsure == 0)
    Test = {};
  else
    Test.Kind = std::max(Test.Kind, Doubt::Uniform);

  for (auto [Phi, Mine, Theirs] :
       zip_equal(Code.Blocks[At].Phis, Into.Values, From.Values))
    Mine = Machine.select(Active, Phi->getType(), UseInto, Mine, Theirs);
  Into.Weight += Test.Unsure != 0 ? From.Weight : 0;
  Into.Active = Active;
}

void executeBlock(const Program &Code, const Target &GPU, const Setup &Run,
                  Trace &Events) {
  constexpr uint64_t LimitOverAllowance = 25;
  const unsigned NumWarps = divideCeil(Run.How.Block.count(), GPU.WarpLanes);
  Interpreter Machine(Code, GPU, Run, Events);
  Walker Walk(Machine, Events.Steps + (LimitOverAllowance * Run.StepAllowance));
  for (unsigned Warp = 0; Warp < NumWarps && !Events.CutShort; ++Warp) {
    Machine.startWarp(Warp);
    Walk.runWarp(Run.StepAllowance / NumWarps);
    ++Events.NumWarps;
  }
  if (Events.LeftLanesOut)
    addUnreachedAccesses(Code, Events);
}

} // namespace warplint
