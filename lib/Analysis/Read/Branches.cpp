// A branch's kind is the worst over its moments. At one moment it is a boundary
// if it cuts the block, or each row of it, at one point.

#include "Read/Readers.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

/// Where neighbouring active lanes of one warp disagree.
struct Cuts {
  unsigned MostInRow = 0;
  unsigned BetweenRows = 0;
  unsigned NumRows = 0;
  /// A row that is cut.
  uint64_t Row = 0;
  /// Whether two rows of one plane disagree.
  bool InPlane = false;

  Cuts(const BranchEvent &Event, const Evidence &From) {
    std::optional<unsigned> Previous;
    uint64_t Current = 0;
    unsigned InRow = 0;
    forEachLane(Event.Active, [&](unsigned Lane) {
      const uint64_t Own =
          (uint64_t{Event.Warp} * From.GPU.WarpLanes + Lane) / From.Block.X;
      const bool Differs = Previous && hasLane(Event.Taken, Lane) !=
                                           hasLane(Event.Taken, *Previous);
      if (!Previous || Own != Current) {
        ++NumRows;
        InRow = 0;
        BetweenRows += Differs ? 1 : 0;
        InPlane |= Differs && Own / From.Block.Y == Current / From.Block.Y;
      } else if (Differs) {
        MostInRow = std::max(MostInRow, ++InRow);
        Row = Own;
      }
      Previous = Lane;
      Current = Own;
    });
  }
};

BranchKind worse(BranchKind A, BranchKind B) {
  // Knowing that a branch splits warps says more than not knowing.
  if (std::max(A, B) == BranchKind::Unknown &&
      std::min(A, B) >= BranchKind::Divergent)
    return std::min(A, B);
  return std::max(A, B);
}

BranchKind kindOf(ArrayRef<const BranchEvent *> Moment, const Evidence &From) {
  BranchKind Kind = BranchKind::Uniform;
  std::set<std::pair<bool, uint64_t>> AlreadyCut;
  for (const BranchEvent *Event : Moment) {
    if (Event->MayPartOthers)
      Kind = worse(Kind, BranchKind::Unknown);
    if (countLanes(Event->Active) == 1)
      continue;
    BranchKind Own = Event->Kind == Doubt::Loaded    ? BranchKind::DataDependent
                     : Event->Kind == Doubt::Unknown ? BranchKind::Unknown
                     : Event->Kind == Doubt::Scattered ? BranchKind::Divergent
                     : Event->Kind == Doubt::Boundary  ? BranchKind::Boundary
                                                       : BranchKind::Uniform;
    if (Own <= BranchKind::Boundary && parts(Event->Taken, Event->Active)) {
      const Cuts Found(*Event, From);
      const bool InRow = Found.MostInRow != 0;
      const uint64_t Plane = !Found.InPlane
                                 ? UINT64_MAX
                                 : uint64_t{Event->Warp} * From.GPU.WarpLanes /
                                       From.Block.X / From.Block.Y;
      const bool Once =
          !Event->Parted ||
          (!Event->Again &&
           AlreadyCut.insert({InRow, InRow ? Found.Row : Plane}).second);
      // Two cuts set one stretch of threads apart, as `tid == 5` does.
      Own = Once && (InRow ? Found.MostInRow : Found.BetweenRows) <= 2
                ? BranchKind::Boundary
                : BranchKind::Divergent;
    }
    Kind = worse(Kind, Own);
  }
  return Kind;
}

constexpr LaneMask NoHalving = ~LaneMask{0};
/// So many sizes make a branch the tail of a reduction within each warp.
constexpr unsigned LeastHalvings = 3;

/// N, if the branch sets the first N lanes apart and N is a power of two.
LaneMask halvingOf(const BranchEvent &Event) {
  const LaneMask First =
      (hasLane(Event.Taken, 0) ? Event.Taken : ~Event.Taken) & Event.Active;
  return isMask_64(First) && isPowerOf2_32(countLanes(First))
             ? countLanes(First)
             : NoHalving;
}

unsigned minorityOf(LaneMask Taken, LaneMask Active) {
  return std::min(countLanes(Taken & Active), countLanes(~Taken & Active));
}

/// Lanes that were left out of a run may get to branches that no lane did, or
/// none of their own warp.
void doubtUnreached(const Trace &Events, ArrayRef<BranchEntry *> EntryOf,
                    BranchTable &Table) {
  std::map<const BranchEntry *, std::set<unsigned>> ReachedBy;
  std::set<unsigned> MayStray;
  for (const BranchEvent &Event : Events.Branches) {
    ReachedBy[EntryOf[Event.Block]].insert(Event.Warp);
    if (Event.MayPartOthers)
      MayStray.insert(Event.Warp);
  }
  for (auto &[Where, Entry] : Table)
    if (const std::set<unsigned> &Warps = ReachedBy[&Entry];
        Entry.Figures.ThreadDependent &&
        (Warps.empty() || !std::ranges::includes(Warps, MayStray)))
      Entry.Figures.Kind = BranchKind::Unknown;
}

} // namespace

std::vector<std::vector<const BranchEvent *>>
groupByMoment(const Trace &Events) {
  std::vector<std::vector<const BranchEvent *>> Moments;
  DenseMap<std::pair<BlockId, uint64_t>, size_t> Index;
  for (const BranchEvent &Event : Events.Branches) {
    const auto [Entry, IsNew] =
        Index.try_emplace({Event.Block, Event.Path}, Moments.size());
    if (IsNew)
      Moments.emplace_back();
    Moments[Entry->second].push_back(&Event);
  }
  return Moments;
}

BranchTable readBranches(const Evidence &From) {
  BranchTable Table;
  std::vector<BranchEntry *> EntryOf(From.Code.Blocks.size());
  for (auto [Id, Block] : enumerate(From.Code.Blocks)) {
    const Site *Where = Block.Condition
                            ? From.Sources.branchAt(
                                  Block.Source->getTerminator()->getDebugLoc())
                            : nullptr;
    if (!Where)
      continue;
    const Branch Unseen{.Where = Where->Where,
                        .InlinedAt = Where->InlinedAt,
                        .Kind = From.Events.CutShort ? BranchKind::Unknown
                                                     : BranchKind::Uniform,
                        .Detail = {.PicksLeader = true}};
    BranchEntry &Entry =
        Table.try_emplace(Where, BranchEntry{Unseen}).first->second;
    const unsigned Sources = From.Code.Sources.of(Block.Condition);
    Entry.Figures.ThreadDependent |= (Sources & Dependence::Thread) != 0;
    Entry.DependsOnArgument |= (Sources & Dependence::Argument) != 0;
    EntryOf[Id] = &Entry;
  }
  if (From.Events.LeftLanesOut)
    doubtUnreached(From.Events, EntryOf, Table);

  // For each branch, the sizes of its splits if each keeps a warp's first
  // lanes.
  DenseMap<BranchEntry *, LaneMask> Halvings;
  for (const auto &Moment : groupByMoment(From.Events)) {
    BranchEntry *Entry = EntryOf[Moment[0]->Block];
    if (!Entry)
      continue;
    Branch &Result = Entry->Figures;
    const BranchKind Kind = kindOf(Moment, From);
    Result.Kind = worse(Result.Kind, Kind);
    Result.ThreadDependent |=
        Kind != BranchKind::Uniform && Kind != BranchKind::Unknown;
    for (const BranchEvent *Event : Moment) {
      Entry->Guessed |= Event->Guessed;
      Result.ThreadDependent |= Event->Kind == Doubt::None &&
                                Moment[0]->Kind == Doubt::None &&
                                Event->Signature != Moment[0]->Signature;
      if (!Event->Parted)
        continue;
      const unsigned Minority = minorityOf(Event->Taken, Event->Active);
      Result.Detail.PicksLeader &=
          !Event->Again && Minority <= Cuts(*Event, From).NumRows;
      Halvings[Entry] |= halvingOf(*Event);
      if (!Result.Split ||
          Minority > minorityOf(Result.Split->Taken, Result.Split->Active))
        Result.Split = LaneSplit{Event->Warp, Event->Active, Event->Taken};
    }
  }

  for (auto [Entry, Sizes] : Halvings)
    Entry->Figures.Detail.PicksLeader |=
        Sizes != NoHalving && countLanes(Sizes) >= LeastHalvings;

  double Total = 0;
  for (const WorkEvent &Event : From.Events.Work)
    Total += Event.Branch == NoBlock ? Event.Count.Weight * Event.Cost : 0;
  for (const WorkEvent &Event : From.Events.Work) {
    if (Event.Branch == NoBlock || !EntryOf[Event.Branch] || Total == 0)
      continue;
    Branch::Evidence &Detail = EntryOf[Event.Branch]->Figures.Detail;
    const double Issued = Event.Count.Weight * Event.Cost;
    Detail.SplitInstructions += Issued / From.Events.NumWarps;
    Detail.IdleShare += Issued * Event.IdleLanes / From.GPU.WarpLanes / Total;
  }
  return Table;
}

} // namespace warplint
