// Recognises a step of a butterfly reduction: `v = op(v, shfl_xor(v, m))`,
// where op is symmetric. After it, lanes l and l^m agree, although the data is
// unknown. v may be several values, as in an argmax.

#ifndef WARPLINT_LIB_ANALYSIS_EXECUTE_BUTTERFLIES_H
#define WARPLINT_LIB_ANALYSIS_EXECUTE_BUTTERFLIES_H

#include "Prepare/Builtins.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {

class Program;

struct Butterflies {
  /// A shuffle of the step that each instruction completes.
  llvm::DenseMap<const llvm::Instruction *, const llvm::CallBase *> Steps;
  /// All the shuffles of those steps.
  llvm::DenseSet<const llvm::CallBase *> Shuffles;
};

/// The steps among the values that \p Code needs.
Butterflies findButterflies(const Program &Code);

/// \p V, if it is a shuffle of this kind.
const llvm::CallBase *asShuffle(const llvm::Value *V, ShuffleKind Kind);

/// A distance, or the lane to read.
const llvm::Value *laneOperandOf(const llvm::CallBase &Shuffle);

/// Adds the operands of \p I, and the branches that choose among a phi's.
void addInputs(const llvm::Instruction &I, const Program &Code,
               llvm::SetVector<const llvm::Value *> &Values);

} // namespace warplint

#endif
