// The order of the passes.

#ifndef WARPLINT_ANALYSIS_PREPARE_PIPELINES_H
#define WARPLINT_ANALYSIS_PREPARE_PIPELINES_H

#include "llvm/IR/PassManager.h"

namespace warplint {

/// Inlines a function's calls, except those of \p Kept, and turns its variables
/// into values.
llvm::FunctionPassManager
flattenFunctionPipeline(llvm::ArrayRef<llvm::Function *> Kept = {});

/// Leaves a kernel inlined, unrolled as nvcc would, and in SSA form, with every
/// access to shared and global memory that its source has.
llvm::FunctionPassManager expandKernelPipeline();

/// Goes on from there to drop what nvcc would, which takes the kernel to have
/// no bugs. Registers are estimated from this.
llvm::FunctionPassManager trimKernelPipeline();

/// Those two.
llvm::FunctionPassManager flattenKernelPipeline();

/// Goes on from there: splits vectors, turns inline PTX and matrix intrinsics
/// into arithmetic and access markers, and leaves loops in LCSSA form.
llvm::FunctionPassManager lowerForExecutorPipeline();

/// The same for a kernel that was expanded and not trimmed.
llvm::FunctionPassManager lowerForBugsPipeline();

template <typename... Passes>
llvm::FunctionPassManager pipelineOf(Passes... Each) {
  llvm::FunctionPassManager All;
  (All.addPass(std::move(Each)), ...);
  return All;
}

/// For a pass that runs others. Returns whether they changed \p F.
template <typename... Passes>
bool runPasses(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
               Passes... Each) {
  return !pipelineOf(std::move(Each)...).run(F, AM).areAllPreserved();
}

} // namespace warplint

#endif
