// A branch's kind is the worst over its executions. In one, it is a boundary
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

  Cuts(const BranchEvent &Event, const ReaderInput &From) {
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

BranchKind kindOf(ArrayRef<const BranchEvent *> Execution,
                  const ReaderInput &From) {
  BranchKind Kind = BranchKind::Uniform;
  std::set<std::pair<bool, uint64_t>> AlreadyCut;
  for (const BranchEvent *Event : Execution) {
    if (Event->IsAlone)
      continue;
    BranchKind Own =
        Event->Kind == ConditionUniformity::Loaded ? BranchKind::DataDependent
        : Event->Kind == ConditionUniformity::Unknown   ? BranchKind::Unknown
        : Event->Kind == ConditionUniformity::Scattered ? BranchKind::Divergent
        : Event->Kind == ConditionUniformity::Boundary  ? BranchKind::Boundary
                                                        : BranchKind::Uniform;
    if (Own <= BranchKind::Boundary && diverges(Event->Taken, Event->Active)) {
      const Cuts Found(*Event, From);
      const bool InRow = Found.MostInRow != 0;
      const uint64_t Plane = !Found.InPlane
                                 ? UINT64_MAX
                                 : uint64_t{Event->Warp} * From.GPU.WarpLanes /
                                       From.Block.X / From.Block.Y;
      const bool Once =
          !Event->diverged() ||
          (Event->Split == Divergence::First &&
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

} // namespace

std::vector<std::vector<const BranchEvent *>>
groupByExecution(const Trace &Events) {
  std::vector<std::vector<const BranchEvent *>> Executions;
  DenseMap<std::pair<BlockId, uint64_t>, size_t> Index;
  for (const BranchEvent &Event : Events.Branches) {
    const auto [Entry, IsNew] =
        Index.try_emplace({Event.Block, Event.Path}, Executions.size());
    if (IsNew)
      Executions.emplace_back();
    Executions[Entry->second].push_back(&Event);
  }
  return Executions;
}

BranchTable readBranches(const ReaderInput &From) {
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

  // For each branch, the sizes of its splits if each keeps a warp's first
  // lanes.
  DenseMap<BranchEntry *, LaneMask> Halvings;
  for (const auto &Execution : groupByExecution(From.Events)) {
    BranchEntry *Entry = EntryOf[Execution[0]->Block];
    if (!Entry)
      continue;
    Branch &Result = Entry->Figures;
    const BranchKind Kind = kindOf(Execution, From);
    Result.Kind = worse(Result.Kind, Kind);
    Result.ThreadDependent |=
        Kind != BranchKind::Uniform && Kind != BranchKind::Unknown;
    for (const BranchEvent *Event : Execution) {
      Entry->Guessed |= Event->Values != Compared::Stated;
      Result.ThreadDependent |= !Event->isOpen() && !Execution[0]->isOpen() &&
                                Event->Signature != Execution[0]->Signature;
      if (!Event->diverged())
        continue;
      const unsigned Minority = minorityOf(Event->Taken, Event->Active);
      Result.Detail.PicksLeader &= Event->Split == Divergence::First &&
                                   Minority <= Cuts(*Event, From).NumRows;
      Halvings[Entry] |= halvingOf(*Event);
      if (!Result.Split ||
          Minority > minorityOf(Result.Split->Taken, Result.Split->Active))
        Result.Split = LaneSplit{Event->Warp, Event->Active, Event->Taken};
    }
  }

  for (auto [Entry, Sizes] : Halvings)
    Entry->Figures.Detail.PicksLeader |=
        Sizes != NoHalving && countLanes(Sizes) >= LeastHalvings;
  return Table;
}

} // namespace warplint
