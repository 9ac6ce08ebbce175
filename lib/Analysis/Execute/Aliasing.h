// What keeps the compiler from moving or merging an access.

#ifndef WARPLINT_ANALYSIS_EXECUTE_ALIASING_H
#define WARPLINT_ANALYSIS_EXECUTE_ALIASING_H

namespace llvm {
class Instruction;
class Loop;
class Value;
} // namespace llvm

namespace warplint {

/// Whether no access moves past \p I, as for a barrier or an atomic.
bool ordersMemory(const llvm::Instruction &I);

/// Of two underlying objects in one memory space.
bool mayOverlap(const llvm::Value *A, const llvm::Value *B);

/// Whether \p V could be computed before \p L, with no load.
bool isInvariant(const llvm::Loop &L, const llvm::Value *V, unsigned Depth = 0);

} // namespace warplint

#endif
