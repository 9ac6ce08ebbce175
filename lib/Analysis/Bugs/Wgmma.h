// `wgmma` works on its accumulators while the warp goes on. Which registers an
// instruction names does not depend on the launch, so this reads the IR alone.

#ifndef WARPLINT_ANALYSIS_BUGS_WGMMA_H
#define WARPLINT_ANALYSIS_BUGS_WGMMA_H

#include "warplint/Analysis/KernelContext.h"
#include "warplint/Core/Hazard.h"

namespace warplint {

/// \p Kernel must be expanded, with its inline PTX as it was written.
std::vector<Hazard> findWgmmaHazards(const llvm::Function &Kernel,
                                     const KernelContext &Context);

} // namespace warplint

#endif
