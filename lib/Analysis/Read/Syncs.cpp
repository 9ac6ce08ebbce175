// A barrier is missed if it is control-dependent on a branch that the trace
// shows can split the group that must meet there: the grid, the block, or the
// lanes that a mask names.

#include "Read/BallotMasks.h"
#include "Read/FreeData.h"
#include "Read/Splits.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

#include <map>

using namespace llvm;

namespace warplint {
namespace {

using Cause = MissedSync::Cause;

using Instead = MissedSync::Instead;

bool splitsFirstPair(const BranchEvent &Event) {
  constexpr LaneMask Pair = 3;
  if (Event.Warp != 0 || (Event.Active & Pair) != Pair)
    return false;
  return Event.isOpen() ? Event.Kind == ConditionUniformity::Loaded &&
                              (Event.SameAcross & 1) == 0
                        : diverges(Event.Taken, Pair);
}

/// Whether each warp of a block, whole, comes as often as the others to the
/// barriers that count arrivals. Then one half may run a barrier behind.
bool arrivalsAddUp(const ReaderInput &From) {
  std::map<std::pair<unsigned, std::optional<int64_t>>, std::vector<double>>
      Counts;
  for (const SyncEvent &Event : From.Events.Syncs) {
    if (Event.Call->Call.Meets == Meeting::Never)
      continue;
    if (Event.Absent != 0 || !Event.MaskIsExact)
      return false;
    std::vector<double> &ByWarp = Counts[{Event.Run, Event.BarrierId}];
    ByWarp.resize(divideCeil(From.Block.count(), From.GPU.WarpLanes));
    ByWarp[Event.Warp] += Event.Count.Weight;
  }
  return all_of(
      make_second_range(Counts),
      [](const std::vector<double> &ByWarp) { return all_equal(ByWarp); });
}

class SyncReader {
public:
  explicit SyncReader(const ReaderInput &From)
      : From(From), Blocks(From.Code.Blocks), Seen(readSplits(From)),
        ArrivalsAddUp(arrivalsAddUp(From)), Deciders(Blocks.size()) {
    for (auto [Id, Block] : enumerate(Blocks))
      if (Block.Condition)
        for (const Edge &Out : Block.Edges)
          for (BlockId At = Out.To; At != Block.Join && At != NoBlock;
               At = Blocks[At].Join)
            Deciders[At].push_back(Id);
  }

  std::optional<MissedSync> check(const Step &Call,
                                  const Arrivals &Arrived) const {
    const BlockId At = From.Code.idOf(Call.I->getParent());
    const SyncScope Scope = Call.Call.HasMask
                                ? SyncScope::Warp
                                : static_cast<SyncScope>(Call.Call.Detail);
    const SmallSetVector<BlockId, 8> Chain = decidersOf(At);

    // Warps that ran a loop in different ways have no iteration to compare, so
    // only their arrivals tell.
    const bool IsUnexplained =
        Scope != SyncScope::Warp && Arrived.Uneven &&
        none_of(Chain, [&](BlockId Id) {
          return Seen[Id].of(Scope) && waysRound(Id, At).any();
        });
    std::optional<MissedSync> Worst;
    for (const BlockId Id : Chain) {
      if (Call.Call.HasMask && hasBallotMask(Call, Id, From.Code))
        continue;
      std::optional<Split> How = Scope == SyncScope::Warp
                                     ? splitOfMask(Id, Arrived)
                                     : Seen[Id].of(Scope);
      if (Scope != SyncScope::Warp && How && How->Why <= Cause::WarpsDisagree &&
          allArriveAnyway(Id, At, Chain.getArrayRef(), Arrived))
        How.reset();
      if (!How && IsUnexplained && From.Code.dependsOnThread(Id) &&
          From.Code.Loops.getLoopFor(Blocks[Id].Source))
        How = {Arrived.SurelyIncomplete ? Cause::WarpsDisagree
                                        : Cause::Boundary};
      if (How && How->Why == Cause::LoadedData &&
          (Arrived.HasOddTiles ||
           !restsOnFreeData(Blocks[Id].Condition, From.Code)))
        How = Split{Cause::Unfollowed};
      const Site *Condition = From.Sources.branchAt(
          Blocks[Id].Source->getTerminator()->getDebugLoc());
      if (!How || !Condition ||
          (Worst && Worst->Others != Instead::Return && Worst->Why <= How->Why))
        continue;
      BitVector Around = waysRound(Id, At);
      if (const BitVector Later =
              onlyExits(Around) ? laterWaysRound(Id, At, Chain.getArrayRef())
                                : BitVector();
          Around.none() || !onlyExits(Later)) {
        // The later branch may never send anyone there.
        if (!Arrived.SurelyIncomplete && How->Why <= Cause::BlocksDisagree)
          How->Why = Cause::Boundary;
        Around |= Later;
      }
      if (Around.none() ||
          (Scope == SyncScope::Warp && meetsAnotherCall(Call, Id, Around)) ||
          meetsAnotherBarrier(Call, How->Why, Id, Around))
        continue;

      // A mask need not leave out threads that have exited.
      if (Scope == SyncScope::Warp && From.Code.Decl.Lang != Language::OpenCL &&
          How->Why > Cause::BlocksDisagree && onlyExits(Around))
        continue;

      const Site &Where = From.Sources.accessAt(*Call.I, false);
      const Loop *L = From.Code.Loops.getLoopFor(Blocks[Id].Source);
      MissedSync Found{.Where = Where.Where,
                       .InlinedAt = Where.InlinedAt,
                       .Scope = Scope,
                       .Condition = Condition->Where,
                       .Why = How->Why,
                       .InLoopExit = L && L->isLoopExiting(Blocks[Id].Source) &&
                                     L->contains(Blocks[At].Source),
                       .Others = whatOthersDo(Id, Around, At)};
      Found.DependsOnLaunch =
          any_of(Chain, [&](BlockId Each) { return Seen[Each].WasOpen; });
      Found.LacksWitness =
          !Arrived.Happened ||
          any_of(Chain, [&](BlockId Each) { return isObscure(Each, At); });
      // Threads that part may all get here in the end.
      Found.LacksWitness |=
          (How->Why == Cause::LanesDisagree ||
           (How->Why == Cause::WarpsDisagree && Found.InLoopExit)) &&
          !Arrived.LanesWereAbsent && !Arrived.Uneven;
      // The lanes that skip a warp call do no harm if they exit instead.
      Found.LacksWitness |=
          Scope == SyncScope::Warp && Found.Others != Instead::Return &&
          (mayOnlyExit(Id, Around, At) ||
           (How->Why == Cause::LanesDisagree && !Arrived.MissingLanesGoOn));
      Found.DependsOnLaunch |= Scope == SyncScope::Warp &&
                               any_of(Around.set_bits(), [&](BlockId Each) {
                                 return Seen[Each].WasOpen;
                               });
      if (How->At && Found.wasSeen())
        Found.InBlock = From.Events.Blocks[How->At->Run];
      if (How->At && How->Why == Cause::LanesDisagree)
        Found.Split = LaneSplit{How->At->Warp, How->At->Active, How->At->Taken};
      Found.SplitsFirstPair = How->At && splitsFirstPair(*How->At);
      const auto Rank = [](const MissedSync &Each) {
        return std::pair(Each.Others == Instead::Return, Each.Why);
      };
      if (!Worst || Rank(Found) < Rank(*Worst))
        Worst = Found;
    }
    return Worst ? Worst : checkBeforeBreak(Call, Scope, Arrived);
  }

private:
  /// In `if (own) { __syncthreads(); break; }` the barrier is outside the loop
  /// for LLVM, and all threads may get there. Only the source tells it from one
  /// that follows the loop.
  std::optional<MissedSync> checkBeforeBreak(const Step &Call, SyncScope Scope,
                                             const Arrivals &Arrived) const {
    const BlockId At = From.Code.idOf(Call.I->getParent());
    const Site &Where = From.Sources.accessAt(*Call.I, false);
    for (BlockId Id = 0; Id < At; ++Id) {
      const std::optional<Split> &How = Seen[Id].of(Scope);
      if (!How || (Scope == SyncScope::Warp &&
                   (Arrived.Spanned & ~Seen[Id].SameAcross) == 0))
        continue;
      const Site *Condition = From.Sources.branchAt(
          Blocks[Id].Source->getTerminator()->getDebugLoc());
      const auto IsUnder = [&](const Span &Frame) {
        return Condition && Condition->BreakingIf &&
               Condition->BreakingIf->containsStartOf(Frame) &&
               !Condition->Where.containsStartOf(Frame);
      };
      if ((IsUnder(Where.Where) || any_of(Where.InlinedAt, IsUnder)) &&
          waysRound(Id, At).none())
        return MissedSync{.Where = Where.Where,
                          .InlinedAt = Where.InlinedAt,
                          .Scope = Scope,
                          .Condition = Condition->Where,
                          .Why = std::max(How->Why, Cause::Unfollowed),
                          .InLoopExit = true,
                          .ComeInOtherIterations = true};
    }
    return std::nullopt;
  }

  /// Each branch that decides whether \p Id runs.
  SmallSetVector<BlockId, 8> decidersOf(BlockId Id) const {
    SmallSetVector<BlockId, 8> Chain(Deciders[Id].begin(), Deciders[Id].end());
    for (size_t I = 0; I < Chain.size(); ++I)
      Chain.insert_range(Deciders[Chain[I]]);
    return Chain;
  }

  /// Whether, for all we can tell, the threads that \p Branch sends \p Around
  /// \p Call exit before they do anything that counts.
  bool mayOnlyExit(BlockId Branch, const BitVector &Around,
                   BlockId Call) const {
    if (none_of(Around.set_bits(),
                [&](BlockId Id) { return Seen[Id].WasObscure; }))
      return false;
    BitVector Sure = Around;
    for (const BlockId Id : Around.set_bits())
      if (any_of(decidersOf(Id), [&](BlockId Each) {
            return Around.test(Each) && Seen[Each].WasObscure;
          }))
        Sure.reset(Id);
    return whatOthersDo(Branch, Sure, Call) == Instead::Return;
  }

  /// How \p Id parts the lanes that a mask names.
  std::optional<Split> splitOfMask(BlockId Id, const Arrivals &Arrived) const {
    const std::optional<Split> &How = Seen[Id].of(SyncScope::Warp);
    if (!How || (Arrived.Spanned & ~Seen[Id].SameAcross) == 0)
      return std::nullopt;
    if (How->Why != Cause::LanesDisagree)
      return How;
    for (const BranchEvent *Event : Seen[Id].Parted)
      if ((Event->Active & Arrived.Missing.lookup({Event->Run, Event->Warp})) !=
          0)
        return Split{Cause::LanesDisagree, Event};
    // Open conditions may bring the other lanes here too, or may not.
    return Arrived.MaskIsExact ? std::nullopt
                               : std::optional(Split{Cause::Boundary});
  }

  /// Whether the run shows that the threads which \p Id parts all get to \p
  /// Call.
  bool allArriveAnyway(BlockId Id, BlockId Call, ArrayRef<BlockId> Chain,
                       const Arrivals &Arrived) const {
    if (any_of(Chain, [&](BlockId Later) {
          return Seen[Later].WasOpen && isPassedBySome(Later, Id, Call);
        }))
      return false;
    // The threads that stay in a loop may leave before its next barrier.
    const Loop *L = From.Code.Loops.getLoopFor(Blocks[Id].Source);
    return Arrived.Complete ||
           (Arrived.AsOftenAsOthers && L && L->isOutermost() &&
            L->contains(Blocks[Call].Source) &&
            L->isLoopExiting(Blocks[Id].Source));
  }

  /// Whether \p Id decides if a thread meets \p Later on its way to \p Call.
  bool isPassedBySome(BlockId Later, BlockId Id, BlockId Call) const {
    return Later > Id &&
           From.Code.idOf(From.Code.Dominators.findNearestCommonDominator(
               Blocks[Later].Source, Blocks[Call].Source)) <= Id;
  }

  /// For the first half of `a || b`: the ways round \p Call that only the
  /// threads of one side of \p Id are offered.
  BitVector laterWaysRound(BlockId Id, BlockId Call,
                           ArrayRef<BlockId> Chain) const {
    BitVector Around(Blocks.size());
    BitVector Below(Blocks.size());
    for (auto [Index, Out] : enumerate(Blocks[Id].Edges))
      if (mayTake(Id, Index))
        Below |= reachable(Out.To, Call);
    for (const BlockId Later : Chain)
      if (Later != Id && Below.test(Later) &&
          ((isInEarlierLoop(Id, Call) && isInEarlierLoop(Later, Call)) ||
           isPassedBySome(Later, Id, Call)))
        Around |= waysRound(Later, Call);
    return Around;
  }

  /// A loop may be left in an iteration that was not run.
  bool mayTake(BlockId Id, size_t Successor) const {
    const Loop *L = From.Code.Loops.getLoopFor(Blocks[Id].Source);
    return Seen[Id].Goes.none() || Seen[Id].Goes.test(Successor) ||
           (L && Blocks[Id].Edges.size() == 2 &&
            !L->contains(Blocks[Blocks[Id].Edges[Successor].To].Source));
  }

  /// Whether \p Id lies in a loop that ends before \p Call.
  bool isInEarlierLoop(BlockId Id, BlockId Call) const {
    const Loop *L = From.Code.Loops.getLoopFor(Blocks[Id].Source);
    return L && !L->contains(Blocks[Call].Source);
  }

  /// Whether we cannot tell that \p Id lets anyone on to \p Call, even with
  /// data of our choice.
  bool isObscure(BlockId Id, BlockId Call) const {
    return Seen[Id].WasObscure ||
           (Seen[Id].WasOpen && isInEarlierLoop(Id, Call) &&
            (From.Code.Sources.of(Blocks[Id].Condition) & Dependence::Memory) ==
                0);
  }

  const BitVector &reachable(BlockId Start, BlockId Avoiding) const {
    if (Avoiding != NoBlock && !reachable(Start, NoBlock).test(Avoiding))
      Avoiding = NoBlock;
    const auto [Entry, IsNew] =
        Reachable.try_emplace({Start, Avoiding}, Blocks.size());
    BitVector &Found = Entry->second;
    if (!IsNew)
      return Found;
    SmallVector<BlockId> Work{Start};
    while (!Work.empty()) {
      const BlockId Id = Work.pop_back_val();
      if (Id == Avoiding || Found.test(Id))
        continue;
      Found.set(Id);
      for (auto [Index, Out] : enumerate(Blocks[Id].Edges))
        if (mayTake(Id, Index))
          Work.push_back(Out.To);
    }
    return Found;
  }

  /// The blocks that threads go through when \p Id sends them past \p Call.
  BitVector waysRound(BlockId Id, BlockId Call) const {
    BitVector Around(Blocks.size());
    const bool DecidesLaterIterations =
        none_of(Blocks[Id].Edges, [&](const Edge &Out) {
          return reachesInThisIteration(Out.To, Id, Call);
        });
    for (auto [Index, Out] : enumerate(Blocks[Id].Edges)) {
      if (Out.To == Id || !mayTake(Id, Index) ||
          (DecidesLaterIterations && reachable(Out.To, NoBlock).test(Call)))
        continue;
      // Reaching the call in a later iteration is too late.
      if (!reachesInThisIteration(Out.To, Id, Call))
        Around.set(Out.To) |= reachable(Out.To, Id);
    }
    return Around;
  }

  bool reachesInThisIteration(BlockId Start, BlockId Branch,
                              BlockId Call) const {
    const Loop *L = From.Code.Loops.getLoopFor(Blocks[Branch].Source);
    while (L && !L->contains(Blocks[Call].Source))
      L = L->getParentLoop();
    if (L && !L->contains(Blocks[Start].Source))
      return false;
    // A test at the end of a loop decides on the calls of the next iteration.
    if (L && Call > Branch)
      return reachable(Start, From.Code.idOf(L->getHeader())).test(Call);
    return reachable(Start, NoBlock).test(Call);
  }

  bool onlyExits(const BitVector &Around) const {
    return all_of(Around.set_bits(), [&](BlockId Id) {
      return none_of(Blocks[Id].Steps, [](const Step &S) {
        return S.Call.Kind == Builtin::Barrier || S.Call.HasMask ||
               !S.Requests.empty();
      });
    });
  }

  /// Where the threads at \p Call go on to. That leaves out an early return
  /// that \p Branch offers them in a later iteration, unrolled or not.
  BitVector afterCall(BlockId Branch, const BitVector &Around,
                      BlockId Call) const {
    const BasicBlock *Source = Blocks[Branch].Source;
    const auto IsCopy = [&](const BasicBlock *Other) {
      return Other->getTerminator()->getDebugLoc() ==
             Source->getTerminator()->getDebugLoc();
    };
    const bool ComeBack = any_of(Around.set_bits(), [&](BlockId Id) {
      return is_contained(successors(Blocks[Id].Source), Source);
    });
    if (!ComeBack && !From.Code.Loops.isLoopHeader(Source))
      for (const Edge &Out : Blocks[Branch].Edges)
        if (Around.test(Out.To) &&
            all_of(predecessors(Blocks[Out.To].Source), IsCopy))
          if (BitVector After = reachable(Call, Out.To);
              any_of(After.set_bits(),
                     [&](BlockId Id) { return Blocks[Id].Edges.empty(); }))
            return After;
    return reachable(Call, NoBlock);
  }

  /// Whether \p S touches memory that is not its thread's own.
  bool mayReachOthers(const Step &S) const {
    return any_of(S.Requests, [&](unsigned Index) {
      const ObjectId Id =
          From.Code.Objects.trace(From.Code.Requests[Index].Address);
      return Id < 0 || From.Code.Objects[Id].Memory != Space::Local;
    });
  }

  /// Work counts only if the threads that reach \p Call go on to do it too.
  Instead whatOthersDo(BlockId Branch, const BitVector &Around,
                       BlockId Call) const {
    const BitVector After = afterCall(Branch, Around, Call);
    Instead Most = Instead::Return;
    for (const BlockId Id : Around.set_bits())
      for (const Step &S : Blocks[Id].Steps) {
        if (S.Call.Kind == Builtin::Barrier)
          return Instead::Wait;
        if (S.Call.HasMask || (After.test(Id) && mayReachOthers(S)))
          Most = Instead::Work;
      }
    return Most;
  }

  /// From Volta on, calls on the two sides of a branch may meet each other.
  bool meetsOnOtherSide(const Step &Call, BlockId Branch, BitVector Around,
                        function_ref<bool(const Step &)> Matches) const {
    if (Blocks[Branch].Join != NoBlock)
      Around.reset(reachable(Blocks[Branch].Join, Branch));
    return From.GPU.Capability >= 70 &&
           From.Code.Decl.Lang != Language::OpenCL &&
           any_of(Around.set_bits(), [&](BlockId Id) {
             return any_of(Blocks[Id].Steps, [&](const Step &S) {
               return Matches(S) && S.I->getDebugLoc() != Call.I->getDebugLoc();
             });
           });
  }

  bool meetsAnotherCall(const Step &Call, BlockId Branch,
                        const BitVector &Around) const {
    return meetsOnOtherSide(Call, Branch, Around,
                            [](const Step &S) { return S.Call.HasMask; });
  }

  /// PTX's barriers count arrivals by their id, whichever instruction they come
  /// from. An aligned one still needs whole warps.
  bool meetsAnotherBarrier(const Step &Call, Cause Why, BlockId Branch,
                           const BitVector &Around) const {
    if (Call.Call.Meets == Meeting::Never ||
        (Call.Call.Meets == Meeting::ByWarp &&
         (Why == Cause::LanesDisagree || Why == Cause::LoadedData)))
      return false;
    if (Why == Cause::WarpsDisagree && ArrivalsAddUp)
      return true;
    const Value *Own = Call.I->getOperand(0);
    return meetsOnOtherSide(Call, Branch, Around, [&](const Step &S) {
      const Value *Id =
          S.Call.Kind == Builtin::Barrier && S.Call.Detail == Call.Call.Detail
              ? S.I->getOperand(0)
              : nullptr;
      return Id &&
             (Id == Own || !isa<ConstantInt>(Id) || !isa<ConstantInt>(Own));
    });
  }

  const ReaderInput &From;
  const std::vector<BlockPlan> &Blocks;
  const std::vector<BranchSplits> Seen;
  const bool ArrivalsAddUp;
  /// The branches on which each block is directly control-dependent.
  std::vector<SmallVector<BlockId, 2>> Deciders;
  /// What reachable() has found. Each copy of a call in an unrolled loop asks
  /// the same of each copy of a branch.
  mutable std::map<std::pair<BlockId, BlockId>, BitVector> Reachable;
};

} // namespace

std::vector<MissedSync> readSyncs(const ReaderInput &From) {
  const MapVector<const Step *, Arrivals> Calls = readArrivals(From);
  std::vector<MissedSync> Missed;
  if (Calls.empty())
    return Missed;
  const SyncReader Reader(From);
  for (const auto &[Call, Seen] : Calls)
    if (std::optional<MissedSync> Found = Reader.check(*Call, Seen))
      if (!is_contained(Missed, *Found))
        Missed.push_back(std::move(*Found));
  return Missed;
}

} // namespace warplint
