// The registers that a run of guarded wide loads takes.

#ifndef WARPLINT_ANALYSIS_RESOURCES_GUARDEDLOADS_H
#define WARPLINT_ANALYSIS_RESOURCES_GUARDEDLOADS_H

#include "warplint/Hardware/Target.h"

namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

/// The fewest registers that ptxas gives \p Kernel for them; 0 if it has none.
unsigned guardedLoadFloor(const llvm::Function &Kernel, const Target &GPU);

} // namespace warplint

#endif
