// The passes that drop what nvcc would not keep.

#include "AddressSpaces.h"
#include "Prepare/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses ForwardFieldsPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Field = dyn_cast<ExtractValueInst>(&I);
    if (!Field || Field->getType()->isAggregateType())
      continue;
    if (Value *Stored = FindInsertedValue(Field->getAggregateOperand(),
                                          Field->getIndices())) {
      Field->replaceAllUsesWith(Stored);
      Field->eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses DropUnreadSharedPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  SmallPtrSet<const Value *, 8> Read;
  SmallVector<StoreInst *> Stores;
  for (Instruction &I : instructions(F)) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
      continue;
    for (Use &Operand : I.operands()) {
      const Value *Used = Operand.get();
      if (auto *Cast = dyn_cast<PtrToIntOperator>(Used))
        Used = Cast->getPointerOperand();
      else if (isa<ConstantExpr>(Used) && !Used->getType()->isPointerTy())
        return PreservedAnalyses::all();
      if (!Used->getType()->isPointerTy())
        continue;
      auto *Store = dyn_cast<StoreInst>(&I);
      if (Store && Store->isSimple() && Operand.getOperandNo() == 1)
        Stores.push_back(Store);
      else
        Read.insert(getUnderlyingObject(Used, 0));
    }
  }
  for (StoreInst *Store : Stores) {
    auto *Array = dyn_cast<GlobalVariable>(
        getUnderlyingObject(Store->getPointerOperand(), 0));
    if (Array && addressSpaceOf(*Array) == Space::Shared &&
        Array->hasInitializer() && !Read.contains(Array))
      Store->eraseFromParent();
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses DropDeadValuesPass::run(Function &F,
                                          FunctionAnalysisManager &) {
  SmallPtrSet<Instruction *, 32> Live;
  SmallVector<Instruction *> Pending;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && Live.insert(&I).second)
      Pending.push_back(&I);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operands())
      if (auto *Used = dyn_cast<Instruction>(Operand);
          Used && Live.insert(Used).second)
        Pending.push_back(Used);
  for (Instruction &I : instructions(F))
    if (!Live.contains(&I)) {
      I.dropAllReferences();
      Pending.push_back(&I);
    }
  for (Instruction *Dead : Pending)
    Dead->eraseFromParent();
  return PreservedAnalyses::none();
}

} // namespace warplint
