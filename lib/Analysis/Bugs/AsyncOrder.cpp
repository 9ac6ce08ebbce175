// The replay's part for copy groups, named barriers and mbarriers. A copy lands
// as soon as it is issued, but counts as over only for those who wait for it.

#include "Bugs/Order.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace warplint {
namespace {

/// `wgmma` ties the four warps of a warpgroup, as a named barrier would.
constexpr int64_t WarpgroupWarps = 4;
constexpr int64_t FirstWarpgroupName = 1 << 20;

/// Whether some wait only looks, and goes on if the phase is not over.
bool peeks(const Function &Kernel) {
  return any_of(instructions(Kernel), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->getType()->isIntegerTy(1) &&
           Call->getCalledOperand()->getName().contains("pure.mbarrier");
  });
}

void reportEarlyUse(const PathTrace &Path, Moment Use, Moment Init,
                    HazardLog &Log) {
  Hazard *Found = Log.add(Path, Hazard::Kind::WarpRace, Use, Init);
  if (!Found)
    return;
  Found->At.Op = AccessOp::Atomic;
  Found->Other->Op = AccessOp::Store;
  const Value *Address = Path.operationOf(Init.Event)->Sync.Subject;
  while (!Address->getType()->isPointerTy() && isa<Operator>(Address) &&
         !isa<CallBase, LoadInst, PHINode>(Address))
    Address = cast<Operator>(Address)->getOperand(0);
  const MemoryObjects &Objects = Path.Code.Objects;
  if (const ObjectId Id =
          Address->getType()->isPointerTy() ? Objects.trace(Address) : NoObject;
      Id >= 0)
    Found->Touched = {Objects[Id].Name, Objects[Id].Name};
}

} // namespace

void Order::awaitGroups(CopyGroups &Groups, EventId Id, int64_t Left) {
  for (; std::cmp_greater(Groups.Committed.size(), Left);
       Groups.Committed.pop_front())
    for (const EventId Copy : Groups.Committed.front())
      Flights[Copy].End = std::min(Flights[Copy].End, Id);
}

bool Order::synchronise(EventId Id, const MarkedSync &Sync) {
  const unsigned Warp = Path[Id].Warp;
  WarpState &Own = Warps[Warp];
  const auto [Active, IsSure] = Path.lanesOf(Id, Sync.Predicate);
  if (Active == 0)
    return true;
  const Lanes *Subject =
      Sync.Subject ? Path.numbersOf(Id, Sync.Subject) : nullptr;
  const Lanes *Amount = Sync.Amount ? Path.numbersOf(Id, Sync.Amount) : nullptr;
  const unsigned Leader = firstLane(Active);
  const auto Commit = [](CopyGroups &Groups) {
    Groups.Committed.push_back(std::exchange(Groups.Uncommitted, {}));
  };
  const int64_t Left = Amount ? (*Amount)[Leader] : 0;
  switch (Sync.Op) {
  case SyncOp::CommitGroup:
    Commit(Own.Copies);
    return true;
  case SyncOp::WaitAll:
    Commit(Own.Copies);
    [[fallthrough]];
  case SyncOp::WaitGroup:
    awaitGroups(Own.Copies, Id, Left);
    return true;
  case SyncOp::CommitBulkGroup:
    Commit(Own.BulkReads);
    return true;
  case SyncOp::WaitBulkGroup:
  case SyncOp::WaitBulkGroupRead:
    awaitGroups(Own.BulkReads, Id, Left);
    return true;
  case SyncOp::WgmmaFence:
  case SyncOp::WgmmaWait:
    return meetNamed(Id, FirstWarpgroupName + (Warp / WarpgroupWarps),
                     WarpgroupWarps * Path.GPU.WarpLanes, /*Waits=*/true);
  case SyncOp::NamedSync:
  case SyncOp::NamedArrive:
    if (Subject && Amount && IsSure)
      return meetNamed(Id, (*Subject)[Leader], Left,
                       Sync.Op == SyncOp::NamedSync);
    giveUp(Id, "this barrier's id, count or threads are not known, so what "
               "follows was not put in order");
    return false;
  default:
    if (Sync.Op != SyncOp::TensorCoreCommit &&
        (Sync.Op < SyncOp::Init || Sync.Op > SyncOp::WaitParity))
      return true;
  }

  if ((Path.How.Cluster && Path.How.Cluster->Blocks != Dim3{}) ||
      FollowsOthers ||
      (Path.Code.Sources.of(Sync.Subject) & Dependence::Mapped) != 0) {
    giveUp(Id, "other blocks may arrive at the mbarriers, so what follows was "
               "not put in order");
    return false;
  }
  if (!Subject || !IsSure) {
    giveUp(Id, "this mbarrier, or who uses it, is not known, so what follows "
               "was not put in order");
    return false;
  }
  return lanesWhere(Active, [&](unsigned L) {
           return !useMbarrier({Id, L}, Sync, (*Subject)[L],
                               Amount ? std::optional((*Amount)[L])
                                      : std::nullopt);
         }) == 0;
}

bool Order::meetNamed(EventId Id, int64_t Name, int64_t Count, bool Waits) {
  const unsigned Warp = Path[Id].Warp;
  NamedBarrier &Barrier = NamedBarriers[Name];
  Barrier.Expected = Count;
  // Every warp counts as a whole one.
  Barrier.Arrived += Path.GPU.WarpLanes;
  Barrier.Arriving.join(published(Id));
  if (Waits) {
    Barrier.Waiting.push_back(Warp);
    Warps[Warp].State = WarpState::Is::AtNamedBarrier;
  }
  if (Count % Path.GPU.WarpLanes != 0) {
    if (Hazard *Found = Log.add(Path, Hazard::Kind::NamedBarrierCount,
                                {Id, firstLane(Path[Id].Active)})) {
      Found->Value = alignTo(Count, Path.GPU.WarpLanes);
      Found->Limit = Count;
    }
    HasGivenUp = true;
  }
  if (Barrier.Arrived < Count)
    return true;
  for (const unsigned Each : Barrier.Waiting) {
    Warps[Each].Seen.join(Barrier.Arriving);
    Warps[Each].State = WarpState::Is::Running;
  }
  Barrier = {};
  return true;
}

bool Order::useMbarrier(Moment Now, const MarkedSync &Sync, int64_t Address,
                        std::optional<int64_t> Amount) {
  const unsigned Warp = Path[Now.Event].Warp;
  WarpState &Own = Warps[Warp];
  if (Sync.Op == SyncOp::Init && Amount) {
    MbarrierAt[Address] = Mbarriers.size();
    Mbarriers.push_back({.Expected = *Amount, .Pending = *Amount, .Init = Now});
    return true;
  }
  const bool NeedsAmount = is_contained(
      {SyncOp::Init, SyncOp::Arrive, SyncOp::ArriveDrop, SyncOp::WaitParity},
      Sync.Op);
  const auto Found = MbarrierAt.find(Address);
  if (Found == MbarrierAt.end() || (NeedsAmount && !Amount)) {
    giveUp(Now.Event, "this mbarrier's count or phase is not known, so what "
                      "follows was not put in order");
    return false;
  }
  const int Index = Found->second;
  Mbarrier &Barrier = Mbarriers[Index];
  if (Own.Trusted == Trust::Full &&
      precedence(Barrier.Init, Now, Space::Shared) == Precedence::OtherWarp)
    reportEarlyUse(Path, Now, Barrier.Init, Log);
  const auto Expect = [&] {
    Barrier.BytesExpected =
        Amount && Barrier.BytesExpected
            ? std::optional(*Barrier.BytesExpected + *Amount)
            : std::nullopt;
    Barrier.Expecting = {Barrier.Phase, Warp};
    Barrier.Expectation = Now;
  };
  const auto AttachCopies = [&] {
    const auto Attach = [&](EventId Copy) {
      if (Flight &Each = Flights[Copy]; Each.Barrier < 0)
        Each = {Each.End, Index, Barrier.Phase};
    };
    for_each(Own.Copies.Uncommitted, Attach);
    for (const std::vector<EventId> &Group : Own.Copies.Committed)
      for_each(Group, Attach);
  };
  switch (Sync.Op) {
  case SyncOp::ArriveDrop:
    Barrier.Expected -= *Amount;
    [[fallthrough]];
  case SyncOp::Arrive:
    arrive(Index, Now, *Amount);
    break;
  case SyncOp::ArriveDropExpectTx:
    --Barrier.Expected;
    [[fallthrough]];
  case SyncOp::ArriveExpectTx:
    Expect();
    [[fallthrough]];
  case SyncOp::TensorCoreCommit:
    arrive(Index, Now, 1);
    break;
  case SyncOp::ExpectTx:
    Expect();
    break;
  case SyncOp::ArriveAfterCopies:
  case SyncOp::ArriveAfterCopiesNoInc:
    AttachCopies();
    arrive(Index, Now, Sync.Op == SyncOp::ArriveAfterCopies ? 0 : 1);
    break;
  case SyncOp::CompleteTx:
    completeBytes(Index, Now, Amount);
    break;
  case SyncOp::Wait:
  case SyncOp::WaitParity:
    if (Sync.Op == SyncOp::Wait ? Barrier.Phase <= Own.Tokens.lookup(Index)
                                : Barrier.Phase % 2 == (*Amount & 1))
      return false;
    if (Now.Lane == firstLane(Path[Now.Event].Active) ||
        !Path.numbersOf(Now.Event, Sync.Subject)->isUniform())
      Own.Seen.join(Barrier.Released);
    meetAllLanes(Now.Event);
    break;
  default:
    break;
  }
  return true;
}

void Order::arrive(int Index, Moment Now, int64_t Count) {
  Mbarrier &Barrier = Mbarriers[Index];
  WarpState &Own = Warps[Path[Now.Event].Warp];
  // The lanes of one instruction arrive together, so in one phase.
  const unsigned Warp = Path[Now.Event].Warp;
  const bool BeganEarlier =
      Barrier.Released.Warps[Clock::Execution][Warp] == Now.Event;
  if (Count > Barrier.Pending || (BeganEarlier && Count > 0)) {
    if (Hazard *Found =
            Log.add(Path, Hazard::Kind::ExtraArrivals, Now, Barrier.Init)) {
      Found->Value =
          Barrier.Expected - (BeganEarlier ? 0 : Barrier.Pending) + Count;
      Found->Limit = Barrier.Expected;
    }
    HasGivenUp = true;
    return;
  }
  if (Barrier.Arriving.Warps[Clock::Execution][Warp] != Now.Event)
    Barrier.Arriving.join(published(Now.Event));
  Own.Tokens[Index] = Barrier.Phase;
  Barrier.Pending -= Count;
  advancePhase(Index);
}

void Order::completeBytes(int Index, Moment Now, std::optional<int64_t> Bytes) {
  Mbarrier &Barrier = Mbarriers[Index];
  const unsigned Warp = Path[Now.Event].Warp;
  if (Bytes)
    Barrier.BytesArrived += *Bytes;
  else
    Barrier.BytesExpected.reset();
  // With sizes that are not known, a phase ends at its last arrival. The copies
  // that it expected may come after that.
  const bool IsLate = Barrier.Expecting &&
                      Barrier.Expecting->first != Barrier.Phase &&
                      (!Bytes || Barrier.IsUnsized);
  Barrier.IsUnsized |= !Bytes;
  for (const EventId Copy : std::exchange(Warps[Warp].Unsignalled, {}))
    Flights[Copy] = {.Barrier = Index,
                     .Phase =
                         IsLate ? Barrier.Expecting->first : Barrier.Phase};
  if (IsLate && Barrier.Expecting->second != Warp)
    return giveUp(Now.Event, "the size of this copy is not known, so what "
                             "follows was not put in order");
  if (Barrier.IsUnsized)
    Log.leaveOpen(Topic::Async, *Path[Now.Event].At,
                  "the bytes that its mbarrier expects or gets are not known");
  if (IsLate) {
    Barrier.BytesExpected = 0;
    Barrier.BytesArrived = 0;
    return;
  }
  advancePhase(Index);
}

void Order::advancePhase(int Index) {
  Mbarrier &Barrier = Mbarriers[Index];
  Barrier.IsUnsized |= !Barrier.BytesExpected;
  if (Barrier.Pending != 0 ||
      (!Barrier.IsUnsized && Barrier.BytesExpected != Barrier.BytesArrived))
    return;
  Barrier.Released.join(Barrier.Arriving);
  Barrier.Released.Phases.resize(Mbarriers.size());
  Barrier.Released.Phases[Index] = ++Barrier.Phase;
  Barrier.Pending = Barrier.Expected;
  Barrier.BytesExpected = 0;
  Barrier.BytesArrived = 0;
}

void Order::explainDeadlock() {
  struct Cause {
    /// The surest comes first.
    int Rank = INT_MAX;
    Hazard::Kind Is = Hazard::Kind::MissingArrivals;
    Moment At;
    std::optional<Moment> Other;
    int64_t Value = 0;
    int64_t Limit = 0;
  } Best;
  const auto Offer = [&](const Cause &One) {
    Best = One.Rank < Best.Rank ? One : Best;
  };
  bool IsReal = !Path.Events.CutShort;
  for (const WarpState &Warp : Warps) {
    if (Warp.State == WarpState::Is::Stopped || Warp.Left.Present == 0)
      return;
    const bool AtNamed = Warp.State == WarpState::Is::AtNamedBarrier;
    if (!AtNamed && (Warp.State != WarpState::Is::Running ||
                     Warp.Left.Begin == Warp.Left.End))
      continue;
    const EventId Id = Warp.Left.Begin - (AtNamed ? 1 : 0);
    const MarkedSync &Sync = Path.operationOf(Id)->Sync;
    const LaneMask Waiting = Path.lanesOf(Id, Sync.Predicate).first;
    const Moment At{Id, firstLane(Waiting)};
    // Its other lanes are not held up, and may be the ones to arrive.
    for (EventId Next = Id + 1;
         Next < Warp.Left.End && Waiting != Warp.Left.Present; ++Next)
      if (const Operation *Op = Path.operationOf(Next);
          Op && Op->Is == Operation::Kind::Sync)
        IsReal &= (Path[Next].Active & Waiting) != 0;
    if (!Sync.Subject) {
      Offer({.Rank = 4, .At = At});
      IsReal = false;
      continue;
    }
    const int64_t Subject = (*Path.numbersOf(Id, Sync.Subject))[At.Lane];
    if (AtNamed) {
      const NamedBarrier &Barrier = NamedBarriers[Subject];
      Offer({2,
             Hazard::Kind::NamedBarrierCount,
             At,
             {},
             Barrier.Arrived,
             Barrier.Expected});
      continue;
    }
    const Mbarrier &Barrier = Mbarriers[MbarrierAt.at(Subject)];
    const int64_t Arrived = Barrier.Expected - Barrier.Pending;
    if (Barrier.Pending == 0)
      Offer({0, Hazard::Kind::WrongBytes, At, Barrier.Expectation,
             Barrier.BytesArrived, *Barrier.BytesExpected});
    else
      Offer({Arrived != 0 ? 1 : 3, Hazard::Kind::MissingArrivals, At,
             Barrier.Init, Arrived, Barrier.Expected});
  }
  if (Best.Rank == INT_MAX)
    return;
  if (!IsReal || peeks(Path.Code.Kernel))
    return giveUp(Best.At.Event, "we found nothing that ends this wait, so "
                                 "what follows was not put in order");
  Hazard *Found = Log.add(Path, Best.Is, Best.At, Best.Other);
  if (!Found)
    return;
  Found->Value = Best.Value;
  Found->Limit = Best.Limit;
  // The warp that fails to arrive may rest on an assumption of its own.
  if (Found->Premises.empty() && any_of(Warps, [&](const WarpState &Warp) {
        return Path.assumptionBefore(Warp.Left.End - 1);
      }))
    Found->Premises.push_back({"sizes are large and flags are set"});
}

} // namespace warplint
