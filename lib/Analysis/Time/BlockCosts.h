// What one run of each basic block costs a warp, as ptxas would leave the code.

#ifndef WARPLINT_ANALYSIS_TIME_BLOCKCOSTS_H
#define WARPLINT_ANALYSIS_TIME_BLOCKCOSTS_H

#include "Execute/Program.h"
#include "Time/Operations.h"

namespace warplint {

struct BlockCost {
  /// All but what its accesses cost the memory system.
  Work Own;
  /// Its plain loads and stores, and those of them to shared memory.
  double Accesses = 0;
  double SharedAccesses = 0;
  /// It has an atomic, a copy or a signal.
  bool Cooperates = false;
  /// It is so short that the compiler predicates it: every warp that runs its
  /// dominator issues its instructions.
  bool IsPredicated = false;
  /// The division by an unknown that only its branch's condition needs.
  Work Division;
};

/// An instruction in double precision, and the block that it ends up in.
struct DoubleOperation {
  const llvm::Instruction *At = nullptr;
  BlockId Block = 0;
  Work Saved;
};

struct BlockCosts {
  BlockCosts(const Program &Code, const OperationOptions &Options);

  /// By BlockId.
  std::vector<BlockCost> Blocks;
  std::vector<DoubleOperation> Doubles;
  /// How often the compiler repeats each loop's body; 1 outside of loops.
  llvm::DenseMap<const llvm::Loop *, unsigned> Copies;
  /// The shape of some matrix product is not known.
  bool HasUnknownProduct = false;
};

} // namespace warplint

#endif
