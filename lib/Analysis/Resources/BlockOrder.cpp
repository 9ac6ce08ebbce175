#include "Resources/BlockOrder.h"

#include "Execute/BlockLayout.h"
#include "Resources/Routines.h"
#include "Resources/Unrolling.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

bool isBarrier(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getCalledOperand()->getName().contains("bar");
}

} // namespace

BlockOrder::BlockOrder(Function &F)
    : Dominators(F), Loops(Dominators), Blocks(layOutBlocks(F, Loops)) {
  for (auto [Id, Block] : enumerate(Blocks))
    Ids[Block] = Id;
}

/// Short branches become predicates, which leaves one stretch to schedule.
bool BlockOrder::continuesRegion(const Dataflow &Flow, BlockId Id) const {
  constexpr Position Short = 40;
  const Dataflow::Block &Block = Flow.Blocks[Id];
  if (Id == 0 || Block.Loop == Id || Flow.Blocks[Id - 1].Loop != Block.Loop)
    return false;
  // Blocks after the header's test are the loop's body.
  if (const Loop *Around = Loops.getLoopFor(Blocks[Id]);
      Block.Loop == Id - 1 && Around &&
      Around->isLoopExiting(Around->getHeader()))
    return true;
  // An `else` is scheduled apart from its `if`.
  if (Block.Dominator != Id - 1 && Block.Predecessors.size() == 1)
    return false;
  return Block.Dominator == Id - 1
             ? Block.Last - Block.First <= Short
             : Block.First - Flow.Blocks[Block.Dominator].Last <= 2 * Short;
}

Dataflow BlockOrder::outline(bool FastMath) const {
  Dataflow Flow;
  auto StartRegion = [&](Position At) {
    if (Flow.Regions.empty() || Flow.Regions.back() != At)
      Flow.Regions.push_back(At);
  };
  for (auto [Id, Block] : enumerate(Blocks)) {
    Dataflow::Block &Made = Flow.Blocks.emplace_back();
    Made.First = Flow.Instructions.size();
    append_range(Flow.Instructions, make_pointer_range(*Block));
    Made.Last = Flow.Instructions.size() - 1;
    for (const BasicBlock *Before : predecessors(Block))
      if (Ids.contains(Before))
        Made.Predecessors.push_back(Ids.at(Before));
    if (const DomTreeNode *Above = Dominators[Block]->getIDom())
      Made.Dominator = Ids.at(Above->getBlock());
    if (const Loop *Around = Loops.getLoopFor(Block)) {
      Made.Loop = Ids.at(Around->getHeader());
      Made.LoopDepth = Around->getLoopDepth();
      Made.IsUnrolled = isUnrolled(*Around);
    }

    if (!continuesRegion(Flow, Id))
      StartRegion(Made.First);
    for (Position At = Made.First; At < Made.Last; ++At) {
      const bool Branches =
          routineOf(*Flow.Instructions[At], FastMath).Branches;
      if (Branches || isBarrier(*Flow.Instructions[At]))
        StartRegion(At);
      if (Branches)
        StartRegion(At + 1);
    }
  }
  return Flow;
}

} // namespace warplint
