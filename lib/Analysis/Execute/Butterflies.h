// Recognises a step of a butterfly reduction: `v = op(v, shfl_xor(v, m))`,
// where op is symmetric. After it, lanes l and l^m agree, although the data is
// unknown.

#ifndef WARPLINT_LIB_ANALYSIS_EXECUTE_BUTTERFLIES_H
#define WARPLINT_LIB_ANALYSIS_EXECUTE_BUTTERFLIES_H

namespace llvm {
class DominatorTree;
class Instruction;
class Value;
} // namespace llvm

namespace warplint {

/// The m of the step that \p I completes, or null if it completes none.
const llvm::Value *butterflyDistance(const llvm::Instruction &I,
                                     const llvm::DominatorTree &Dominators);

} // namespace warplint

#endif
