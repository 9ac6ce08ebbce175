// The replay, and the barriers of blocks and warps.

#include "Bugs/Order.h"

#include "Bugs/Readers.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

void Clock::join(const Clock &Other) {
  for (auto [Own, Theirs] : zip_equal(Warps, Other.Warps))
    for (auto [Last, Their] : zip_equal(Own, Theirs))
      Last = std::max(Last, Their);
  Phases.resize(std::max(Phases.size(), Other.Phases.size()));
  for (auto [Own, Theirs] : zip(Phases, Other.Phases))
    Own = std::max(Own, Theirs);
}

Order::Order(const PathTrace &Path, unsigned Run, HazardLog &Log)
    : Path(Path), Log(Log) {
  for (const WarpRange &Each : Path.Runs[Run])
    Warps.emplace_back().Left = Each;
}

void Order::replay(function_ref<void(EventId)> Visit) {
  for (bool Moved = true; Moved && !HasGivenUp;) {
    Moved = false;
    for (auto [Index, Warp] : enumerate(Warps))
      while (Warp.State == WarpState::Is::Running &&
             Warp.Left.Begin < Warp.Left.End && !HasGivenUp) {
        const EventId Id = Warp.Left.Begin;
        if (!step(Index))
          break;
        Moved = true;
        ++Warp.Left.Begin;
        Visit(Id);
        const Operation *Op = Path.operationOf(Id);
        if (Op && Op->Access && Op->Access->IsCollective)
          meetAllLanes(Id);
        // Taking turns keeps a warp that only waits from being lapped.
        if (Op && Op->Is == Operation::Kind::Sync && isWait(Op->Sync.Op))
          break;
      }
    Moved = Moved || releaseBarrier();
  }
  if (!HasGivenUp)
    explainDeadlock();
}

bool Order::step(unsigned Warp) {
  WarpState &Own = Warps[Warp];
  const EventId Id = Own.Left.Begin;
  const Operation *Op = Path.operationOf(Id);
  if (Path[Id].Is == PathEvent::Kind::Skip)
    noteSkip(Id);
  if (!Op)
    return true;
  switch (Op->Is) {
  case Operation::Kind::Access:
    noteAccess(Id, *Op->Access);
    return true;
  case Operation::Kind::WarpCall:
    if (Op->Call.Kind != Builtin::ActiveMask)
      meetLanes(Id);
    return true;
  case Operation::Kind::Unknown:
    Own.State = WarpState::Is::Stopped;
    Log.leaveOpen(Topic::Race, *Op->I,
                  "this is not modelled, so what follows was not put in order");
    return true;
  case Operation::Kind::Sync:
    return synchronise(Id, Op->Sync);
  case Operation::Kind::Barrier: {
    const auto Scope = static_cast<SyncScope>(Op->Call.Detail);
    FollowsOthers |= Scope != SyncScope::Block;
    // Of a cluster's two halves, the wait stands for both.
    if (Scope != SyncScope::Cluster ||
        !cast<Constant>(Op->I->getOperand(0))->isNullValue()) {
      Own.State = WarpState::Is::AtBarrier;
      Own.LastBarrier = Id;
    }
    return true;
  }
  default:
    return true;
  }
}

void Order::noteAccess(EventId Id, const AccessFacts &Facts) {
  WarpState &Own = Warps[Path[Id].Warp];
  if (Facts.IsCollective)
    meetAllLanes(Id - 1);
  // A ticket, a lock or a flag.
  const bool TakesTicket =
      Facts.Op == AccessOp::Atomic && !Path[Id].At->use_empty();
  FollowsOthers |=
      (TakesTicket || Facts.ReadsFlag) && Facts.Memory != Space::Shared;
  if (Facts.ReadsFlag || (TakesTicket && (Facts.Initializes ||
                                          isa<AtomicCmpXchgInst>(Path[Id].At))))
    Own.Trusted = std::max(Own.Trusted, Trust::Doubtful);
  if (!Facts.IsAsync || Facts.Memory == Space::Global)
    return;
  Flights[Id] = {};
  if (Facts.Instruction == MemoryInstruction::AsyncCopy)
    Own.Copies.Uncommitted.push_back(Id);
  else
    (Facts.Op == AccessOp::Load ? Own.BulkReads.Uncommitted : Own.Unsignalled)
        .push_back(Id);
}

void Order::noteSkip(EventId Id) {
  const PathEvent &Event = Path[Id];
  if (Event.IsSure)
    return;
  WarpState &Own = Warps[Event.Warp];
  const Loop *L = Path.Code.Loops.getLoopFor(Path.Code.Blocks[Event.Id].Source);
  const LoopPlan &Plan = Path.Code.planOf(L);
  meetAllLanes(Id);
  if (Plan.HasBarrier || Plan.HasSyncOp)
    Own.Trusted = Trust::None;
  if (!Plan.HasSyncOp)
    return;
  for (CopyGroups *Groups : {&Own.Copies, &Own.BulkReads}) {
    Groups->Committed.push_back(std::exchange(Groups->Uncommitted, {}));
    awaitGroups(*Groups, Id, 0);
  }
  // Phases and arrivals cannot be counted across the gap.
  if (!Mbarriers.empty() || !NamedBarriers.empty()) {
    Own.State = WarpState::Is::Stopped;
    Log.leaveOpen(Topic::Async, *L->getHeader()->getTerminator(),
                  "only the first iterations of this loop, and nothing after "
                  "it, were put in order");
  }
}

Clock Order::published(EventId Id) const {
  Clock Known = Warps[Path[Id].Warp].Seen;
  for (auto &View : Known.Warps)
    View[Path[Id].Warp] = Id;
  return Known;
}

bool Order::releaseBarrier() {
  Clock Known;
  const WarpState *First = nullptr;
  bool AreAlike = true;
  bool AreSure = true;
  for (const WarpState &Warp : Warps) {
    const bool IsThere = Warp.State == WarpState::Is::AtBarrier;
    // Today's hardware does not wait for a warp that has ended.
    if (!IsThere && (Warp.State != WarpState::Is::Running ||
                     Warp.Left.Begin < Warp.Left.End))
      return false;
    if (Warp.Left.Present != 0)
      Known.join(published(Warp.Left.Begin - 1));
    if (!IsThere)
      continue;
    First = First ? First : &Warp;
    AreAlike &= Path[Warp.LastBarrier].At == Path[First->LastBarrier].At;
    AreSure &= Path[Warp.LastBarrier].IsSure &&
               !Path.assumptionBefore(Warp.LastBarrier);
  }
  if (!First)
    return false;
  if (!AreAlike && !AreSure) {
    giveUp(First->LastBarrier, "warps may meet at different barriers here, so "
                               "what follows was not put in order");
    return false;
  }
  const Instruction &Barrier = *Path[First->LastBarrier].At;
  if (Barrier.hasMetadata(LeavesOutShared))
    Known.Warps[Clock::Shared] = {};
  if (Barrier.hasMetadata(LeavesOutGlobal))
    Known.Warps[Clock::Global] = {};
  for (WarpState &Warp : Warps) {
    if (std::exchange(Warp.State, WarpState::Is::Running) !=
        WarpState::Is::AtBarrier)
      continue;
    Warp.Seen.join(Known);
    Warp.Trusted = Trust::Full;
    // Lanes that come to it by another way have done things that we see later.
    for (EventId Next = Warp.Left.Begin;
         Next < Warp.Left.End &&
         Path[Warp.LastBarrier].Active != Warp.Left.Present;
         ++Next)
      if (const Operation *Op = Path.operationOf(Next);
          Op && Op->Is == Operation::Kind::Barrier) {
        if ((Path[Next].Active & Path[Warp.LastBarrier].Active) == 0)
          Warp.Trusted = Trust::Doubtful;
        break;
      }
  }
  return true;
}

void Order::meetAllLanes(EventId Id) {
  const unsigned Warp = Path[Id].Warp;
  for (auto &View : Warps[Warp].Seen.Warps)
    View[Warp] = std::max(View[Warp], Id);
}

void Order::meetLanes(EventId Id) {
  const unsigned Size = Path.GPU.WarpLanes;
  WarpState &Own = Warps[Path[Id].Warp];
  for (LaneMask Left = Path[Id].Active; Left != 0;) {
    const unsigned Leader = firstLane(Left);
    const LaneMask Group = partnersOf(Path, Id, Leader);
    Left &= ~Group;
    if (Group == Own.Left.Present)
      return meetAllLanes(Id);
    Own.LanesSeen.resize(Size * Size);
    std::array<EventId, 64> Known{};
    forEachLane(Group, [&](unsigned L) {
      for (unsigned Other = 0; Other < Size; ++Other)
        Known[Other] =
            hasLane(Group, Other)
                ? Id
                : std::max(Known[Other], Own.LanesSeen[(L * Size) + Other]);
    });
    forEachLane(Group, [&](unsigned L) {
      std::copy_n(Known.begin(), Size, &Own.LanesSeen[L * Size]);
    });
  }
}

Precedence Order::precedence(Moment Earlier, Moment Now, Space Memory) const {
  const unsigned Other = Path[Earlier.Event].Warp;
  const unsigned Warp = Path[Now.Event].Warp;
  const WarpState &Own = Warps[Warp];
  EventId End = Earlier.Event;
  if (const auto Found = Flights.find(Earlier.Event);
      Found != Flights.end() && Earlier.Event != Now.Event) {
    const Flight &Copy = Found->second;
    if (Copy.Barrier >= 0 &&
        std::cmp_less(Copy.Barrier, Own.Seen.Phases.size()) &&
        Own.Seen.Phases[Copy.Barrier] > Copy.Phase)
      return Precedence::Before;
    if (Copy.End == UINT32_MAX)
      return Precedence::InFlight;
    End = Copy.End;
  }
  if (Own.Seen.Warps[Memory == Space::Shared ? Clock::Shared : Clock::Global]
                    [Other] >= End)
    return Precedence::Before;
  if (Other == Warp &&
      (Earlier.Lane == Now.Lane ||
       (Path.GPU.Amd && Earlier.Event != Now.Event) ||
       (!Own.LanesSeen.empty() &&
        Own.LanesSeen[(Now.Lane * Path.GPU.WarpLanes) + Earlier.Lane] >= End)))
    return Precedence::Before;
  if (Own.Seen.Warps[Clock::Execution][Other] >= End)
    return Precedence::Unfenced;
  return Other == Warp ? Precedence::OtherLane : Precedence::OtherWarp;
}

void Order::giveUp(EventId Id, const char *Reason) {
  HasGivenUp = true;
  Log.leaveOpen(Topic::Race, *Path[Id].At, Reason);
}

} // namespace warplint
