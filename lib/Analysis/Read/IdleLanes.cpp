// How much of a kernel runs while a branch has lanes waiting.

#include "Read/Readers.h"

#include <numeric>

namespace warplint {

namespace {

/// Roughly the machine instructions that one of each InstructionClass takes.
constexpr InstructionMix MachineInstructions = {0, 1, 4, 2, 8, 2, 12};

unsigned sizeOf(const BlockPlan &Block) {
  return std::inner_product(Block.Mix.begin(), Block.Mix.end(),
                            MachineInstructions.begin(), 0U);
}

/// A little arithmetic on one side of a branch becomes a select, for which no
/// lane waits.
bool becomesSelect(const Program &Code, const IssueEvent &Event) {
  constexpr unsigned MostInSelect = 3;
  const BlockPlan &Block = Code.Blocks[Event.Block];
  return Event.IsInnermost && Block.Dominator == Event.Branch &&
         sizeOf(Block) <= MostInSelect && !Block.Condition &&
         Block.Source->getSinglePredecessor() && Block.Edges.size() == 1 &&
         Block.Edges[0].To == Code.Blocks[Event.Branch].Join &&
         llvm::all_of(Block.Steps,
                      [](const Step &S) { return S.Requests.empty(); });
}

} // namespace

void readIdleLanes(const ReaderInput &From,
                   llvm::ArrayRef<BranchEntry *> EntryOf) {
  auto InstructionsOf = [&](const IssueEvent &Event) {
    return Event.Count.Weight * sizeOf(From.Code.Blocks[Event.Block]);
  };
  double Total = 0;
  for (const IssueEvent &Event : From.Events.Issued)
    Total += Event.Branch == NoBlock ? InstructionsOf(Event) : 0;
  for (const IssueEvent &Event : From.Events.Issued) {
    if (Event.Branch == NoBlock || !EntryOf[Event.Branch] || Total == 0 ||
        becomesSelect(From.Code, Event))
      continue;
    BranchDetail &Detail = EntryOf[Event.Branch]->Figures.Detail;
    const double Issued = InstructionsOf(Event);
    Detail.SplitInstructions += Issued / From.Events.NumWarps;
    Detail.IdleShare += Issued * Event.IdleLanes / From.GPU.WarpLanes / Total;
  }
}

} // namespace warplint
