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

static FunctionPassManager inlinePipeline(ArrayRef<Function *> Kept) {
  return pipelineOf(InlineCallsPass{.Kept = to_vector<0>(Kept)},
                    NameVariablesPass(), ThreadShortCircuitsPass(),
                    PromotePass(), KeepVectorStoresPass());
}

/// SROA, with the evidence that it would lose.
static FunctionPassManager splitVariablesPipeline() {
  return pipelineOf(MarkOverrunsPass(), sroa(), MarkUnwrittenPass());
}

FunctionPassManager flattenFunctionPipeline(ArrayRef<Function *> Kept) {
  return pipelineOf(inlinePipeline(Kept), sroa(), InstSimplifyPass());
}

FunctionPassManager expandKernelPipeline() {
  return pipelineOf(
      // One function, in SSA form.
      HideBuiltinBodiesPass(), TidyCalleesPass(), inlinePipeline({}),
      MarkUnusedLoadsPass(), splitVariablesPipeline(), InstSimplifyPass(),
      InlineRepeatedlyPass(), FollowOpenCallsPass(),
      // One set of built-ins, whatever the language and the vendor.
      ExposeAmdgcnParametersPass(), DropParameterCopiesPass(),
      LowerAmdgcnPass(), LowerOpenCLPass(), LowerLibdevicePass(),
      LowerLaneIdPass(), SeparateArgumentsPass(), IgnoreVolatileLocalsPass(),
      // The loops that nvcc would leave.
      UnrollRepeatedlyPass(), SplitCopiesPass(), FoldBranchesPass());
}

FunctionPassManager trimKernelPipeline() {
  return pipelineOf(DropEvidencePass(), DropDeadValuesPass(),
                    PromoteIndexedArraysPass(), DropUnreadSharedPass(),
                    EarlyCSEPass(/*UseMemorySSA=*/true), DropDeadValuesPass(),
                    FoldBranchesPass(), RecordOpaqueCallsPass());
}

FunctionPassManager flattenKernelPipeline() {
  return pipelineOf(expandKernelPipeline(), trimKernelPipeline());
}

static FunctionPassManager lowerPipeline() {
  return pipelineOf(LowerInlinePtxPass(), MarkIntrinsicAccessesPass(),
                    DropFatalPathsPass(), MergeChosenLocalsPass(),
                    MakeReduciblePass(), ScalarizerPass(), DCEPass(),
                    LoopSimplifyPass(), RebaseCountersPass(), LCSSAPass());
}

FunctionPassManager lowerForBugsPipeline() {
  // With no alias analysis, it drops an access only if an equal one stays, with
  // no write and no barrier between them.
  return pipelineOf(EarlyCSEPass(), lowerPipeline());
}

FunctionPassManager lowerForExecutorPipeline() {
  return pipelineOf(MergeArmsPass(), lowerPipeline());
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
      runPasses(F, AM, FoldBranchesPass(), PackFragmentsPass(),
                splitVariablesPipeline(), ForwardFieldsPass(),
                InstSimplifyPass());
    runPasses(F, AM, LoopSimplifyPass(), LCSSAPass());
    if (!runPasses(F, AM, UnrollFullyPass()) &&
        !runPasses(F, AM, SplitCopiesPass()))
      break;
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
