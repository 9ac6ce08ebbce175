// The machine instructions that one IR instruction becomes.

#ifndef WARPLINT_ANALYSIS_TIME_OPERATIONS_H
#define WARPLINT_ANALYSIS_TIME_OPERATIONS_H

#include "warplint/Core/Time.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace warplint {

struct OperationOptions {
  unsigned WarpLanes = 32;
  bool FastMath = false;
  /// Costs it as if every double were a float.
  bool InSinglePrecision = false;
};

/// For a whole warp, with ChainCycles as its latency. Accesses to memory and
/// branches cost nothing here. Nothing for a matrix product of unknown shape.
std::optional<Work> costOfOperation(const llvm::Instruction &I,
                                    const OperationOptions &Options);

/// Whether \p I takes or gives a double.
bool involvesDouble(const llvm::Instruction &I);

} // namespace warplint

#endif
