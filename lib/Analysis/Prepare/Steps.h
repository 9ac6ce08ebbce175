// The steps of prepareKernel().

#ifndef WARPLINT_ANALYSIS_PREPARE_STEPS_H
#define WARPLINT_ANALYSIS_PREPARE_STEPS_H

#include "llvm/IR/PassManager.h"

#include <string>
#include <vector>

namespace warplint {

/// Inlines every call that has a body, except recursive ones and those of
/// \p Kept. Returns whether it changed anything.
bool inlineCalls(llvm::Function &F, llvm::ArrayRef<llvm::Function *> Kept = {});

/// Follows the calls that inlining leaves: recursive ones, and those through a
/// pointer or a vtable. \p Flatten must inline a function's calls, except those
/// of the given ones, and put it in SSA form. Returns whether a call through a
/// pointer was taken to stay within the module.
bool followOpenCalls(
    llvm::Function &F,
    llvm::function_ref<void(llvm::Function &, llvm::ArrayRef<llvm::Function *>)>
        Flatten);

/// All that a large kernel calls without recursion, callees before callers.
/// Nothing for a kernel that is small when inlined.
std::vector<llvm::Function *> calleesWorthTidying(llvm::Function &Kernel);

/// The calls that are left and may hide accesses, as phrases.
std::vector<std::string> describeOpaqueCalls(llvm::Function &F);

/// Unrolls one round of the loops that nvcc would unroll completely.
bool unrollLoops(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

/// Splits `memcpy` and `memset` into the accesses that their alignment allows.
bool splitCopies(llvm::Function &F);

/// nvcc stores a float4 whole, even if only one field has changed. This must
/// run before SROA, which would store it field by field.
void keepVectorStoresWhole(llvm::Function &F);

/// Gives constant indices to the per-thread arrays that ptxas would keep in
/// registers, so that SROA can split them.
bool promoteIndexedArrays(llvm::Function &F);

/// ptxas keeps a volatile variable in registers like any other.
void ignoreVolatileLocals(llvm::Function &F);

/// Replaces calls of OpenCL's built-ins with what they do to addresses.
void lowerOpenCL(llvm::Function &F, unsigned WarpLanes);

/// Replaces calls of libdevice's integer functions with arithmetic.
void lowerLibdevice(llvm::Function &F);

/// Turns what we understand of inline PTX into IR and access markers.
void lowerInlinePtx(llvm::Function &F);

/// Adds access markers for `wmma`, `ldmatrix`, `cp.async` and texture calls.
void markIntrinsicAccesses(llvm::Function &F);

} // namespace warplint

#endif
