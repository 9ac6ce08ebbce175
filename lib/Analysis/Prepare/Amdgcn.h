// Queries on amdgcn IR, which three passes make look like the nvptx IR that the
// executor is written for.

#ifndef WARPLINT_ANALYSIS_PREPARE_AMDGCN_H
#define WARPLINT_ANALYSIS_PREPARE_AMDGCN_H

namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

bool isAmdgcn(const llvm::Function &F);

/// What HideBuiltinBodiesPass took from \p Builtin; null if nothing.
llvm::Function *bodyOfBuiltin(const llvm::Function &Builtin);

} // namespace warplint

#endif
