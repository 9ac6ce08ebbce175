// SROA leaves a volatile variable in memory. ptxas 13.0 does not, whether it is
// a scalar, a vector or an array, on sm_75 to sm_120.

#include "Prepare/Passes.h"

#include "Prepare/Amdgcn.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses IgnoreVolatileLocalsPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  if (isAmdgcn(F))
    return PreservedAnalyses::all();
  const auto IsLocal = [](const Value *Pointer) {
    return isa<AllocaInst>(getUnderlyingObject(Pointer));
  };
  for (Instruction &I : instructions(F)) {
    if (!I.isVolatile())
      continue;
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setVolatile(!IsLocal(Load->getPointerOperand()));
    else if (auto *Store = dyn_cast<StoreInst>(&I))
      Store->setVolatile(!IsLocal(Store->getPointerOperand()));
    else if (auto *Copy = dyn_cast<MemIntrinsic>(&I);
             Copy && any_of(Copy->args(), IsLocal))
      Copy->setVolatile(ConstantInt::getFalse(F.getContext()));
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
