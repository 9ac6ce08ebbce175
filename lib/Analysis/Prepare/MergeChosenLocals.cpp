#include "Prepare/Passes.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {

static void merge(ArrayRef<AllocaInst *> Variables) {
  SmallVector<Type *> Fields;
  for (const AllocaInst *Each : Variables)
    Fields.push_back(Each->getAllocatedType());
  AllocaInst *First = Variables.front();
  IRBuilder<> B(&First->getFunction()->getEntryBlock().front());
  StructType *All = StructType::get(B.getContext(), Fields);
  AllocaInst *Merged = B.CreateAlloca(All, First->getAddressSpace());
  Merged->takeName(First);
  for (auto [Index, Each] : enumerate(Variables))
    Each->replaceAllUsesWith(B.CreateStructGEP(All, Merged, Index));
  for (AllocaInst *Each : Variables)
    Each->eraseFromParent();
}

PreservedAnalyses MergeChosenLocalsPass::run(Function &F,
                                             FunctionAnalysisManager &) {
  EquivalenceClasses<AllocaInst *> Chosen;
  for (Instruction &I : instructions(F)) {
    if (!isa<PHINode, SelectInst>(I) || !I.getType()->isPointerTy())
      continue;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(&I, Objects, nullptr, /*MaxLookup=*/0);
    AllocaInst *Previous = nullptr;
    for (const Value *Object : Objects)
      if (auto *Variable = dyn_cast<AllocaInst>(const_cast<Value *>(Object));
          Variable && !Variable->isArrayAllocation())
        if (AllocaInst *Other = std::exchange(Previous, Variable))
          Chosen.unionSets(Other, Variable);
  }
  for (const auto *Class : Chosen)
    if (Class->isLeader())
      merge(SmallVector<AllocaInst *>(Chosen.members(*Class)));
  return preservedUnless(!Chosen.empty());
}

} // namespace warplint
