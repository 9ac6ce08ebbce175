#include "Prepare/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses SeparateArgumentsPass::run(Function &F,
                                             FunctionAnalysisManager &) {
  for (Argument &Parameter : F.args()) {
    if (!Parameter.hasByValAttr())
      continue;
    auto Reaches = [&](const Value *Pointer) {
      return getUnderlyingObject(Pointer, 0) == &Parameter;
    };
    const bool Written = any_of(instructions(F), [&](Instruction &I) {
      if (auto *Store = dyn_cast<StoreInst>(&I))
        return Reaches(Store->getPointerOperand());
      auto *Fill = dyn_cast<MemIntrinsic>(&I);
      return Fill && Reaches(Fill->getDest());
    });
    if (!Written) {
      for (Instruction &I : instructions(F))
        if (isa<LoadInst>(I) && Reaches(I.getOperand(0)))
          I.setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
      continue;
    }
    IRBuilder<> Builder(&F.getEntryBlock().front());
    Type *Struct = Parameter.getParamByValType();
    AllocaInst *Copy =
        Builder.CreateAlloca(Struct, nullptr, Parameter.getName() + ".copy");
    Parameter.replaceAllUsesWith(Copy);
    Builder.CreateMemCpy(Copy, Copy->getAlign(), &Parameter,
                         Parameter.getParamAlign(),
                         F.getDataLayout().getTypeAllocSize(Struct));
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
