#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Ptx/Translator.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses LowerInlinePtxPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  // What feeds a statement that we do not interpret is computed all the same.
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isInlineAsm() && !Call->arg_empty())
      IRBuilder<>(Call).CreateCall(
          Intrinsic::getOrInsertDeclaration(F.getParent(), Intrinsic::fake_use),
          SmallVector<Value *>(Call->args()));
  for (std::string &Gap : lower(F))
    kernelContext(F, AM).addGap(std::move(Gap));
  return PreservedAnalyses::none();
}

std::vector<std::string> LowerInlinePtxPass::lower(Function &F) {
  return ptx::Translator(F).run();
}

} // namespace warplint
