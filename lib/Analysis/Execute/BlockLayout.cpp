#include "Execute/BlockLayout.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace warplint {

static void layOut(ArrayRef<const BasicBlock *> Order, const Loop *Within,
                   const LoopInfo &Loops,
                   std::vector<const BasicBlock *> &Into) {
  for (const BasicBlock *Block : Order) {
    const Loop *Own = Loops.getLoopFor(Block);
    if (Own == Within)
      Into.push_back(Block);
    else if (Own->getHeader() == Block && Own->getParentLoop() == Within)
      layOut(Own->getBlocks(), Own, Loops, Into);
  }
}

std::vector<const BasicBlock *> layOutBlocks(const Function &F,
                                             const LoopInfo &Loops) {
  std::vector<const BasicBlock *> Blocks;
  layOut(to_vector(ReversePostOrderTraversal<const Function *>(&F)), nullptr,
         Loops, Blocks);
  return Blocks;
}

} // namespace warplint
