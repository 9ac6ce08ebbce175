// Places ptxas's performance warnings at the kernels that they are about.

#ifndef WARPLINT_DRIVER_PTXASFINDINGS_H
#define WARPLINT_DRIVER_PTXASFINDINGS_H

#include "Nvcc.h"
#include "warplint/Frontend/Compile.h"

namespace warplint {

/// By kernel, with no ids. \p Unit still has its IR.
std::map<const KernelDecl *, std::vector<Finding>>
placePtxasWarnings(const PtxasReport &Report, const CompiledUnit &Unit);

} // namespace warplint

#endif
