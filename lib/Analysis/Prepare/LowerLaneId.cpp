#include "Prepare/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses LowerLaneIdPass::run(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const auto *Call = dyn_cast<CallInst>(&I);
    const auto *Asm =
        Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
    if (!Asm || !Call->arg_empty() || !I.getType()->isIntegerTy(32))
      continue;
    static const Regex OnlyReadsLane(
        R"(^[[:space:]]*mov\.[bsu]32[[:space:]]+\$0, *%laneid *;[[:space:]]*$)");
    if (!OnlyReadsLane.match(Asm->getAsmString()))
      continue;
    Value *Lane = IRBuilder<>(&I).CreateIntrinsic(
        Intrinsic::nvvm_read_ptx_sreg_laneid, {});
    Lane->takeName(&I);
    I.replaceAllUsesWith(Lane);
    I.eraseFromParent();
    Changed = true;
  }
  return preservedUnless(Changed);
}

} // namespace warplint
