// The passes on branches.

#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses ThreadShortCircuitsPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  for (BasicBlock *Block : post_order(&F)) {
    auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Phi = dyn_cast<PHINode>(&Block->front());
    if (!Test || !Phi || !Test->isConditional() ||
        Test->getCondition() != Phi || Phi->getNextNode() != Test ||
        !Phi->hasOneUse() || any_of(successors(Block), [](BasicBlock *Next) {
          return isa<PHINode>(Next->front());
        }))
      continue;
    for (unsigned I = Phi->getNumIncomingValues(); I-- > 0;) {
      auto *Known = dyn_cast<ConstantInt>(Phi->getIncomingValue(I));
      if (!Known || Phi->getNumIncomingValues() == 1)
        continue;
      Phi->getIncomingBlock(I)->getTerminator()->replaceSuccessorWith(
          Block, Test->getSuccessor(Known->isOne() ? 0 : 1));
      Phi->removeIncomingValue(I, /*DeletePHIIfEmpty=*/false);
    }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses RecordBranchesPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  for (BasicBlock &Block : F)
    if (Block.getTerminator()->getNumSuccessors() > 1)
      if (const DILocation *Where = Block.getTerminator()->getDebugLoc())
        kernelContext(F, AM).Branches.push_back(Where);
  return PreservedAnalyses::all();
}

PreservedAnalyses FoldBranchesPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block, /*DeleteDeadConditions=*/true);
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&Block);
  return PreservedAnalyses::none();
}

PreservedAnalyses DropFatalPathsPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  for (BasicBlock *Block : post_order(&F)) {
    auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Test || !Test->isConditional())
      continue;
    for (unsigned Side : {0, 1}) {
      if (isa<UnreachableInst>(Test->getSuccessor(Side)->getTerminator()) &&
          !isa<UnreachableInst>(Test->getSuccessor(1 - Side)->getTerminator()))
        Test->setCondition(ConstantInt::getBool(F.getContext(), Side == 1));
    }
  }

  return FoldBranchesPass().run(F, AM);
}

PreservedAnalyses MakeReduciblePass::run(Function &F,
                                         FunctionAnalysisManager &AM) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  return preservedUnless(
      containsIrreducibleCFG<const BasicBlock *>(
          Order, AM.getResult<LoopAnalysis>(F)) &&
      runPasses(F, AM, LowerSwitchPass(), FixIrreduciblePass()));
}

} // namespace warplint
