#include "Prepare/Pipelines.h"

#include "Prepare/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Scalar/DCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;

namespace warplint {

static SROAPass sroa() { return {SROAOptions::PreserveCFG}; }

static bool hasVariables(const Function &F) {
  return any_of(F.getEntryBlock(), IsaPred<AllocaInst>);
}

FunctionPassManager flattenFunctionPipeline(ArrayRef<Function *> Kept) {
  return pipelineOf(InlineCallsPass{.Kept = to_vector<0>(Kept)},
                    NameVariablesPass(), ThreadShortCircuitsPass(),
                    PromotePass(), KeepVectorStoresPass(), sroa(),
                    InstSimplifyPass());
}

FunctionPassManager flattenKernelPipeline() {
  return pipelineOf(
      // One function, in SSA form.
      HideBuiltinBodiesPass(), TidyCalleesPass(), flattenFunctionPipeline(),
      InlineRepeatedlyPass(), FollowOpenCallsPass(),
      // One set of built-ins, whatever the language and the vendor.
      ExposeAmdgcnParametersPass(), LowerAmdgcnPass(), LowerOpenCLPass(),
      LowerLibdevicePass(), SeparateArgumentsPass(), IgnoreVolatileLocalsPass(),
      // The loops and variables that nvcc would leave.
      UnrollRepeatedlyPass(), SplitCopiesPass(), FoldBranchesPass(),
      PromoteIndexedArraysPass(), DropUnreadSharedPass(),
      EarlyCSEPass(/*UseMemorySSA=*/true), DropDeadValuesPass(),
      FoldBranchesPass(), RecordOpaqueCallsPass());
}

FunctionPassManager lowerForExecutorPipeline() {
  return pipelineOf(LowerInlinePtxPass(), MarkIntrinsicAccessesPass(),
                    DropFatalPathsPass(), MergeChosenLocalsPass(),
                    MakeReduciblePass(), ScalarizerPass(), DCEPass(),
                    LoopSimplifyPass(), LCSSAPass());
}

PreservedAnalyses InlineRepeatedlyPass::run(Function &F,
                                            FunctionAnalysisManager &AM) {
  constexpr unsigned MostRounds = 34;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    runPasses(F, AM, RecordBranchesPass(), FoldBranchesPass());
    if (!runPasses(F, AM, InlineCallsPass()))
      break;
    runPasses(F, AM, sroa(), InstSimplifyPass());
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses UnrollRepeatedlyPass::run(Function &F,
                                            FunctionAnalysisManager &AM) {
  constexpr unsigned MostRounds = 8;
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    // Indices that become constants in one turn free their array in the next.
    for (unsigned Turn = 0; Turn < (hasVariables(F) ? 2 : 1); ++Turn)
      runPasses(F, AM, FoldBranchesPass(), PackFragmentsPass(), sroa(),
                ForwardFieldsPass(), InstSimplifyPass());
    runPasses(F, AM, LoopSimplifyPass(), LCSSAPass());
    if (!runPasses(F, AM, UnrollFullyPass()) &&
        !runPasses(F, AM, SplitCopiesPass()))
      break;
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
