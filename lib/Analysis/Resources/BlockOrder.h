// The blocks of a kernel in a line, and the regions that ptxas schedules.

#ifndef WARPLINT_ANALYSIS_RESOURCES_BLOCKORDER_H
#define WARPLINT_ANALYSIS_RESOURCES_BLOCKORDER_H

#include "Resources/Dataflow.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace warplint {

/// In the order of layOutBlocks().
struct BlockOrder {
  explicit BlockOrder(llvm::Function &F);

  /// The blocks, instructions and regions, with no steps yet.
  Dataflow outline(bool FastMath) const;

  const llvm::DominatorTree Dominators;
  const llvm::LoopInfo Loops;
  std::vector<const llvm::BasicBlock *> Blocks;
  llvm::DenseMap<const llvm::BasicBlock *, BlockId> Ids;

private:
  bool continuesRegion(const Dataflow &Flow, BlockId Id) const;
};

} // namespace warplint

#endif
