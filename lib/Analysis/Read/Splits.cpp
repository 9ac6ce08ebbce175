#include "Read/Splits.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

using Cause = MissedSync::Cause;

/// Why the lanes of one warp may disagree.
std::optional<Cause> causeInWarp(const BranchEvent &Event) {
  if (!Event.isOpen())
    return Event.diverged() ? std::optional(Cause::LanesDisagree)
                            : std::nullopt;
  switch (Event.Kind) {
  case ConditionUniformity::Loaded:
    return Cause::LoadedData;
  case ConditionUniformity::Unknown:
    return Cause::Unseen;
  case ConditionUniformity::Scattered:
    return Cause::Unfollowed;
  case ConditionUniformity::Boundary:
    return Event.Values == Compared::Assumed ? Cause::UnknownOperand
                                             : Cause::Boundary;
  default:
    return Event.PartlyOpen ? std::optional(Cause::Boundary) : std::nullopt;
  }
}

void noteWays(const BlockPlan &Block, const BranchEvent &Event,
              BranchSplits &Seen) {
  Seen.Goes.resize(Block.Edges.size());
  if (Event.IsSolved)
    Seen.Goes.set();
  if (Event.isOpen() || Event.Taken != 0)
    Seen.Goes.set(Event.Case);
  // The default of a switch is its first successor, and follows its last case.
  const bool IsSwitch = Event.Case != 0;
  if ((Event.isOpen() || Event.Taken != Event.Active) &&
      (!IsSwitch || Event.Case + 1 == Block.Edges.size()))
    Seen.Goes.set(IsSwitch ? 0 : 1);
  if (Event.diverged())
    Seen.Parted.push_back(&Event);
}

void observe(const Program &Code, ArrayRef<const BranchEvent *> Execution,
             BranchSplits &Seen) {
  const BlockId Id = Execution[0]->Block;
  const bool OnThread = Code.dependsOnThread(Id);
  const bool OnBlock = (Code.Sources.of(Code.Blocks[Id].Condition) &
                        (Dependence::Block | Dependence::BlockChoice)) != 0;
  const BranchEvent *FirstOfRun = Execution[0];
  for (const BranchEvent *Event : Execution) {
    // What splits a group splits the larger ones too.
    const auto Blame = [&](Cause Why, SyncScope Least) {
      for (const SyncScope Scope :
           {SyncScope::Grid, SyncScope::Block, SyncScope::Warp}) {
        std::optional<Split> &Kept = Seen.Of[static_cast<size_t>(Scope)];
        if (!Kept || Why < Kept->Why)
          Kept = {Why, Event};
        if (Scope == Least)
          break;
      }
    };
    const bool Open = Event->isOpen();
    noteWays(Code.Blocks[Id], *Event, Seen);
    Seen.WasOpen |= Open;
    Seen.WasObscure |= Event->Kind == ConditionUniformity::Scattered ||
                       Event->Kind == ConditionUniformity::Unknown ||
                       Event->NeedsSkippedIterations;
    Seen.SameAcross &= Event->SameAcross;
    if (Event->Run != FirstOfRun->Run)
      FirstOfRun = Event;

    if (const std::optional<Cause> Why = causeInWarp(*Event);
        Why && (OnThread || !Open))
      Blame(*Why, SyncScope::Warp);
    else if (Event->Signature != FirstOfRun->Signature && !Open &&
             !FirstOfRun->isOpen())
      Blame(Cause::WarpsDisagree, SyncScope::Block);
    else if (Event->Signature != FirstOfRun->Signature && OnThread)
      Blame(Cause::Boundary, SyncScope::Block);
    else if (Event->Signature != Execution[0]->Signature && !Open &&
             !Execution[0]->isOpen())
      Blame(Cause::BlocksDisagree, SyncScope::Grid);
    else if (Open && OnBlock)
      Blame(Cause::Boundary, SyncScope::Grid);
  }
}

/// One warp's arrivals at one call.
struct Visits {
  double Count = 0;
  bool Counted = true;
  /// The iteration and the open conditions of each, as a sum of hashes so that
  /// their order plays no part.
  uint64_t Paths = 0;
};

void compareWarps(ArrayRef<Visits> Warps, Arrivals &Seen) {
  constexpr double Rounding = 1e-6;
  const Visits &First = Warps.front();
  for (const Visits &Own : Warps.drop_front()) {
    const bool Differs =
        std::abs(Own.Count - First.Count) > Rounding * First.Count;
    Seen.Complete &= !Differs && Own.Paths == First.Paths;
    Seen.AsOftenAsOthers &= !Differs && Own.Counted && First.Counted;
    Seen.Uneven |= Differs;
    Seen.SurelyIncomplete |= Differs && ((Own.Counted && First.Counted) ||
                                         Own.Paths == 0 || First.Paths == 0);
  }
}

/// Whether any of \p Missing is seen at another call, or at a later access. If
/// \p Call is in a loop, an access without its lanes may be on the way to an
/// early return.
bool goOn(const Trace &Events, const SyncEvent &Call, LaneMask Missing) {
  const auto OfWarp = [&](const auto &List) {
    return std::ranges::equal_range(
        List, WarpId{Call.Run, Call.Warp}, {},
        [](const auto &Event) { return WarpId{Event.Run, Event.Warp}; });
  };
  // Another iteration, or what follows a loop, may have been run with lanes
  // that have returned.
  const auto HoldsMissing = [&](const auto &Event, bool MaskIsSure) {
    return Event.Count.Weight != 0 && (Event.Active & Missing) != 0 &&
           (MaskIsSure || Event.Path == Call.Path);
  };
  return any_of(OfWarp(Events.Syncs),
                [&](const SyncEvent &Event) {
                  return HoldsMissing(Event, Event.MaskIsExact) &&
                         (Event.Sequence > Call.Sequence ||
                          (Call.Active & ~Event.Active) != 0);
                }) ||
         any_of(OfWarp(Events.Accesses), [&](const AccessEvent &Event) {
           return HoldsMissing(Event, Event.Count.Counted &&
                                          Event.MaskPhrase.empty()) &&
                  Event.Sequence > Call.Sequence &&
                  (Call.Path == 0 || (Event.Active & Call.Active) != 0);
         });
}

} // namespace

std::vector<BranchSplits> readSplits(const ReaderInput &From) {
  std::vector<BranchSplits> All(From.Code.Blocks.size());
  for (const auto &Execution : groupByExecution(From.Events))
    observe(From.Code, Execution, All[Execution[0]->Block]);
  return All;
}

MapVector<const Step *, Arrivals> readArrivals(const ReaderInput &From) {
  MapVector<const Step *, Arrivals> Calls;
  std::map<std::pair<const Step *, unsigned>, std::vector<Visits>> ByRun;
  for (const SyncEvent &Event : From.Events.Syncs) {
    Arrivals &Seen = Calls[Event.Call];
    Seen.Happened |= Event.Count.Weight != 0;
    Seen.Complete &= Event.MaskIsExact && Event.Absent == 0;
    Seen.AsOftenAsOthers &= Event.MaskIsExact && Event.Absent == 0;
    Seen.LanesWereAbsent |= Event.Absent != 0 && Event.Count.Weight != 0;
    Seen.SurelyIncomplete |= Event.MaskIsExact && Event.Absent != 0;
    Seen.MaskIsExact &= Event.MaskIsExact && !Event.Count.Sampled;
    const LaneMask Missing = Event.Named & ~Event.Active;
    Seen.Missing[{Event.Run, Event.Warp}] |= Missing;
    Seen.MissingLanesGoOn = Seen.MissingLanesGoOn ||
                            (Missing != 0 && goOn(From.Events, Event, Missing));
    Seen.Spanned |= Event.Spanned;
    Seen.HasOddTiles |= Event.HasOddTiles;
    std::vector<Visits> &Warps = ByRun[{Event.Call, Event.Run}];
    Warps.resize(divideCeil(From.Block.count(), From.GPU.WarpLanes));
    Visits &Own = Warps[Event.Warp];
    Own.Count += Event.Count.Weight;
    Own.Counted &= Event.Count.Counted && Event.MaskIsExact;
    Own.Paths += hash_combine(Event.Path, Event.Guards);
  }
  // A run that was cut short has left its last warps out.
  if (!From.Events.CutShort)
    for (const auto &[Key, Warps] : ByRun)
      compareWarps(Warps, Calls[Key.first]);
  return Calls;
}

} // namespace warplint
