// How the configuration and `--kernel` name kernels.

#ifndef WARPLINT_PROJECT_KERNELPATTERNS_H
#define WARPLINT_PROJECT_KERNELPATTERNS_H

#include "llvm/ADT/StringRef.h"

namespace warplint {

/// Whether \p Pattern is the kernel's whole signature, or matches it in the
/// form `gemm`, `ns::gemm` or `gemm<float, 32>`. Spaces do not count.
bool namesKernel(llvm::StringRef Pattern, llvm::StringRef Name,
                 llvm::StringRef Signature);

} // namespace warplint

#endif
