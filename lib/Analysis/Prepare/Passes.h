// The passes that take a kernel from Clang's IR to what the analyses read.
// PassRegistry.def names them, and Pipelines.cpp orders them.
//
// None turns a branch into a select as -O3 would, and an access leaves its
// branch only if every side makes it. So branches and accesses keep their lines
// and their lanes, and what nvcc does to widths is modelled afterwards.

#ifndef WARPLINT_ANALYSIS_PREPARE_PASSES_H
#define WARPLINT_ANALYSIS_PREPARE_PASSES_H

#include "llvm/IR/PassManager.h"

namespace warplint {

//===-- Flattening --------------------------------------------------------===//

/// For AMD, our headers define some `warplint.` built-ins for the back end's
/// sake. Moves each body in the module to a function of its own, so that
/// inlining leaves the calls.
struct HideBuiltinBodiesPass : llvm::PassInfoMixin<HideBuiltinBodiesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Flattens all that a large kernel calls without recursion, callees first.
/// Layers of templates, as in CuTe, come to millions of instructions if they
/// are inlined as they stand.
struct TidyCalleesPass : llvm::PassInfoMixin<TidyCalleesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Has TidyCalleesPass tidy the callees of a large kernel, whichever kernel
/// comes to them first.
void markCalleesToTidy(llvm::Function &Kernel);

/// Inlines every call that has a body, except recursive ones, those of Kept,
/// and those that there is no room for.
struct InlineCallsPass : llvm::PassInfoMixin<InlineCallsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  llvm::SmallVector<llvm::Function *, 0> Kept;
};

/// Names each value after the variable that it is assigned to. It must run
/// while the variables are in memory.
struct NameVariablesPass : llvm::PassInfoMixin<NameVariablesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Clang computes a loop's `a && b` as a value, then branches on it. Branching
/// on each half, as it does for an `if`, lets us count the trips. It must run
/// while the variables are in memory, when there are no other phis to update.
struct ThreadShortCircuitsPass : llvm::PassInfoMixin<ThreadShortCircuitsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// nvcc stores a float4 whole, even if only one field has changed. This must
/// run before SROA, which would store it field by field.
struct KeepVectorStoresPass : llvm::PassInfoMixin<KeepVectorStoresPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Adds the conditional branches to the context, since they are reported even
/// if a later pass decides them.
struct RecordBranchesPass : llvm::PassInfoMixin<RecordBranchesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Removes branches on constants and joins the blocks that this leaves in a
/// line, without the speculation and sinking of SimplifyCFG.
struct FoldBranchesPass : llvm::PassInfoMixin<FoldBranchesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Folds and inlines in turn. In SSA form, a function pointer that was held in
/// a variable is a direct call, and a recursive call may have constant
/// arguments.
struct InlineRepeatedlyPass : llvm::PassInfoMixin<InlineRepeatedlyPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Follows the calls that inlining leaves: recursive ones, and those through a
/// pointer or a vtable.
struct FollowOpenCallsPass : llvm::PassInfoMixin<FollowOpenCallsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

//===-- Lowering ----------------------------------------------------------===//

/// Has an amdgcn kernel use its pointer and struct parameters directly.
struct ExposeAmdgcnParametersPass
    : llvm::PassInfoMixin<ExposeAmdgcnParametersPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Replaces AMD's intrinsics with the executor's built-ins. One that may touch
/// memory or synchronise, and is not modelled, is a gap; so is such assembly.
struct LowerAmdgcnPass : llvm::PassInfoMixin<LowerAmdgcnPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Replaces calls of OpenCL's built-ins with what they do to addresses.
struct LowerOpenCLPass : llvm::PassInfoMixin<LowerOpenCLPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Replaces calls of libdevice's integer functions with arithmetic.
struct LowerLibdevicePass : llvm::PassInfoMixin<LowerLibdevicePass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static void lower(llvm::Function &F);
};

/// Replaces assembly that only reads `%laneid` with the intrinsic. ptxas reads
/// it once, and shares all that is computed from it, as across calls of CUB.
struct LowerLaneIdPass : llvm::PassInfoMixin<LowerLaneIdPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Reads a struct parameter in place of each copy of it that is only read.
struct DropParameterCopiesPass : llvm::PassInfoMixin<DropParameterCopiesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// A struct argument that the kernel changes becomes a variable. Any other is
/// constant, which lets its loads be shared.
struct SeparateArgumentsPass : llvm::PassInfoMixin<SeparateArgumentsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// ptxas keeps a volatile variable in registers like any other. AMD's compiler
/// does not.
struct IgnoreVolatileLocalsPass
    : llvm::PassInfoMixin<IgnoreVolatileLocalsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

//===-- What nvcc does to loops and variables -----------------------------===//

/// A struct that is returned by value is built field by field, and taken apart
/// base by base. InstSimplify sees through only one level of that.
struct ForwardFieldsPass : llvm::PassInfoMixin<ForwardFieldsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Has the parts of a variable's word, if that is also moved whole, be read and
/// written through the word.
struct PackFragmentsPass : llvm::PassInfoMixin<PackFragmentsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Unrolls one round of the loops that nvcc would unroll completely.
struct UnrollFullyPass : llvm::PassInfoMixin<UnrollFullyPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Splits `memcpy` and `memset` into the accesses that their alignment allows.
struct SplitCopiesPass : llvm::PassInfoMixin<SplitCopiesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Simplifies and unrolls in turn, since one loop's copies give the next its
/// bounds.
struct UnrollRepeatedlyPass : llvm::PassInfoMixin<UnrollRepeatedlyPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Turns the per-thread arrays that ptxas would keep in registers, in spite of
/// run-time indices, into values.
struct PromoteIndexedArraysPass
    : llvm::PassInfoMixin<PromoteIndexedArraysPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// A shared array that nothing reads takes no memory under nvcc.
struct DropUnreadSharedPass : llvm::PassInfoMixin<DropUnreadSharedPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// As ADCE, but a branch with nothing left to do stays, since we report it.
struct DropDeadValuesPass : llvm::PassInfoMixin<DropDeadValuesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Makes a gap of each call that is left and may hide accesses.
struct RecordOpaqueCallsPass : llvm::PassInfoMixin<RecordOpaqueCallsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

//===-- Evidence of bugs; see Evidence.h ----------------------------------===//

/// Keeps a load whose value the source does not use.
struct MarkUnusedLoadsPass : llvm::PassInfoMixin<MarkUnusedLoadsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Marks each access at a constant offset outside a per-thread array. It must
/// run before SROA, which drops those.
struct MarkOverrunsPass : llvm::PassInfoMixin<MarkOverrunsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Marks what is read of a variable before it is written. It must run between
/// SROA and whatever folds `undef`.
struct MarkUnwrittenPass : llvm::PassInfoMixin<MarkUnwrittenPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Removes the markers of those three.
struct DropEvidencePass : llvm::PassInfoMixin<DropEvidencePass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

//===-- For the executor alone --------------------------------------------===//

/// As nvcc does, makes a load that both sides of a branch begin with before the
/// branch, and a store that all sides end with after it.
struct MergeArmsPass : llvm::PassInfoMixin<MergeArmsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Counts `for (j = first; j < first + n; ++j)` from zero if `first` is loaded,
/// since the executor cannot take one lost value from another.
struct RebaseCountersPass : llvm::PassInfoMixin<RebaseCountersPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Turns inline PTX, and the intrinsics that stand for PTX, into IR and
/// markers. What is not modelled is a gap.
struct LowerInlinePtxPass : llvm::PassInfoMixin<LowerInlinePtxPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  /// Returns the gaps.
  static std::vector<std::string> lower(llvm::Function &F);
};

/// Adds access markers for texture calls, and for copies that were not split.
struct MarkIntrinsicAccessesPass
    : llvm::PassInfoMixin<MarkIntrinsicAccessesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// A failed assertion ends the kernel. Left in, it would keep the lanes of an
/// enclosing branch from ever reconverging.
struct DropFatalPathsPass : llvm::PassInfoMixin<DropFatalPathsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Makes one variable of those that a pointer chooses between, so that the
/// choice is one of offsets, which the executor follows.
struct MergeChosenLocalsPass : llvm::PassInfoMixin<MergeChosenLocalsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Marks the indices into the rows of shared arrays, for a fix that moves the
/// rows. It is in no pipeline, and needs Clang's own IR.
struct MarkSubscriptsPass : llvm::PassInfoMixin<MarkSubscriptsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Gives every cycle one entry, so that it is a loop.
struct MakeReduciblePass : llvm::PassInfoMixin<MakeReduciblePass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// What a pass returns.
inline llvm::PreservedAnalyses preservedUnless(bool Changed) {
  return Changed ? llvm::PreservedAnalyses::none()
                 : llvm::PreservedAnalyses::all();
}

} // namespace warplint

#endif
