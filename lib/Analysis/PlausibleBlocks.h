// Block shapes to try for a kernel whose launch is not known.

#ifndef WARPLINT_ANALYSIS_PLAUSIBLEBLOCKS_H
#define WARPLINT_ANALYSIS_PLAUSIBLEBLOCKS_H

#include "Execute/Program.h"
#include "warplint/Analysis/KernelContext.h"
#include "warplint/Hardware/Target.h"

namespace warplint {

/// The likeliest first; never empty.
std::vector<Dim3> findPlausibleBlocks(const Program &Code,
                                      const KernelContext &Context, Dim3 Known);

} // namespace warplint

#endif
