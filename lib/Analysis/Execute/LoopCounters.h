// Finds what a loop adds to a value in each iteration.

#ifndef WARPLINT_ANALYSIS_EXECUTE_LOOPCOUNTERS_H
#define WARPLINT_ANALYSIS_EXECUTE_LOOPCOUNTERS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
class Loop;
class PHINode;
class Value;
} // namespace llvm

namespace warplint {

/// A sum of multiples of IR values.
using Summands = llvm::SmallVector<std::pair<const llvm::Value *, int64_t>, 2>;

/// The executor needs an increment before it enters the loop, and Clang
/// computes one such as `blockDim.x * gridDim.x` inside. So those instructions
/// are run in the preheader instead. The IR stays as it is.
class LoopCounters {
public:
  /// What is added to \p Phi on the way round \p L, if that never changes. Ask
  /// of inner loops first.
  std::optional<Summands> findIncrement(const llvm::PHINode &Phi,
                                        const llvm::Loop &L);

  /// The instructions that are run in \p Block, in order.
  std::vector<const llvm::Instruction *>
  instructionsOf(const llvm::BasicBlock &Block) const;

private:
  const llvm::BasicBlock *blockOf(const llvm::Instruction &I) const;
  bool hoist(const llvm::Value *V, const llvm::Loop &L, unsigned Depth = 0);

  llvm::DenseMap<const llvm::Instruction *, const llvm::BasicBlock *> Hoisted;
  /// What each preheader was given, some of which may have moved on since.
  llvm::DenseMap<const llvm::BasicBlock *,
                 llvm::SmallVector<const llvm::Instruction *>>
      Received;
};

} // namespace warplint

#endif
