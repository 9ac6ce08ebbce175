// ptxas sees instructions, and not whether their asm statement was `volatile`.
// So it moves a matrix load like any load, and a product like any arithmetic.

#ifndef WARPLINT_ANALYSIS_RESOURCES_MATRIXSTEPS_H
#define WARPLINT_ANALYSIS_RESOURCES_MATRIXSTEPS_H

#include "Prepare/Ptx/Table.h"
#include "Resources/Dataflow.h"

namespace warplint {

/// Nothing unless \p Call is only `ldmatrix`, or only `mma`.
std::optional<Dataflow::Kind> matrixStepOf(const llvm::CallBase &Call,
                                           ptx::CallReader &Reader);

/// The fewest registers that the `wgmma` instructions of \p Flow take; 0 if it
/// has none.
unsigned wgmmaFloor(const Dataflow &Flow);

} // namespace warplint

#endif
