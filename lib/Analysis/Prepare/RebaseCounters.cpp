#include "Prepare/Passes.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace warplint {
namespace {

SmallPtrSet<const Value *, 4> loadsIn(const SCEV *Whole) {
  SmallPtrSet<const Value *, 4> Loads;
  SCEVExprContains(Whole, [&](const SCEV *Part) {
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
        Leaf && isa<LoadInst>(Leaf->getValue()))
      Loads.insert(Leaf->getValue());
    return false;
  });
  return Loads;
}

bool rebase(ICmpInst &Test, const Loop &L, ScalarEvolution &Evolution) {
  if (!Evolution.isSCEVable(Test.getOperand(0)->getType()))
    return false;
  const SCEV *Left = Evolution.getSCEV(Test.getOperand(0));
  const auto *Gap = dyn_cast<SCEVAddRecExpr>(
      Evolution.getMinusSCEV(Left, Evolution.getSCEV(Test.getOperand(1))));
  if (!Gap || Gap->getLoop() != &L || !Gap->isAffine() ||
      set_is_subset(loadsIn(Left), loadsIn(Gap)))
    return false;
  const SCEV *Bound = Evolution.getNegativeSCEV(Gap->getStart());
  const SCEV *Count = Evolution.getAddExpr(Gap, Bound);
  SCEVExpander Expander(Evolution, "count");
  if (!Expander.isSafeToExpandAt(Gap, &Test))
    return false;
  Expander.disableCanonicalMode();
  Value *NewLeft = Expander.expandCodeFor(Count, nullptr, &Test);
  Value *NewRight = Expander.expandCodeFor(Bound, nullptr, &Test);
  Test.setOperand(0, NewLeft);
  Test.setOperand(1, NewRight);
  Test.setPredicate(Test.getSignedPredicate());
  Test.dropPoisonGeneratingFlags();
  Evolution.forgetLoop(&L);
  return true;
}

} // namespace

PreservedAnalyses RebaseCountersPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  bool Changed = false;
  for (const Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    for (BasicBlock *Block : L->blocks())
      if (auto *Exit = dyn_cast<BranchInst>(Block->getTerminator());
          Exit && Exit->isConditional() && L->isLoopExiting(Block))
        if (auto *Test = dyn_cast<ICmpInst>(Exit->getCondition()))
          Changed |=
              rebase(*Test, *L, AM.getResult<ScalarEvolutionAnalysis>(F));
  return preservedUnless(Changed);
}

} // namespace warplint
