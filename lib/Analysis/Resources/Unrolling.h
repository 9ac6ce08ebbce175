// What nvcc does with a loop that it does not unroll completely.

#ifndef WARPLINT_ANALYSIS_RESOURCES_UNROLLING_H
#define WARPLINT_ANALYSIS_RESOURCES_UNROLLING_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Function;
class Loop;
class Value;
} // namespace llvm

namespace warplint {

/// What each iteration adds to \p V, if it is a counter of \p L; else null.
const llvm::Value *stepOf(const llvm::Value *V, const llvm::Loop &L);

/// Repeats the bodies of innermost loops as nvcc and ptxas would, and leaves
/// out the loops for the remaining iterations. So \p F computes something else
/// afterwards, and serves only to count registers. Returns whether it may have
/// changed \p F.
bool unrollPartly(llvm::Function &F, bool FastMath,
                  llvm::FunctionAnalysisManager &Analyses);

/// How often they repeat the body of \p L.
unsigned unrolledCopies(const llvm::Loop &L, bool FastMath);

/// Whether unrollPartly() has repeated the body of \p L.
bool isUnrolled(const llvm::Loop &L);

} // namespace warplint

#endif
