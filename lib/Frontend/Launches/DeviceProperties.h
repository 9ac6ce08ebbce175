// What CUDA, HIP and OpenCL answer when a host asks about its device.

#ifndef WARPLINT_FRONTEND_LAUNCHES_DEVICEPROPERTIES_H
#define WARPLINT_FRONTEND_LAUNCHES_DEVICEPROPERTIES_H

#include "warplint/Frontend/CompileEnvironment.h"
#include "warplint/Hardware/Target.h"

namespace clang {
class CallExpr;
class ValueDecl;
} // namespace clang

namespace warplint::host {

/// One number, or one for each axis. Empty if we do not know.
using Answer = llvm::SmallVector<int64_t, 3>;

/// Whether \p Member is one of `cudaDeviceProp`.
bool isDeviceProperty(const clang::ValueDecl &Member);
/// `cudaDeviceGetAttribute(&result, attribute, device)`, or the driver's.
bool isAttributeQuery(const clang::CallExpr &Call);

Answer propertyOf(const Target &GPU, llvm::StringRef Member);
Answer attributeOf(const Target &GPU, int64_t Attribute);
/// For `clGetDeviceInfo` and `clGetKernelWorkGroupInfo`.
Answer openCLInfoOf(const Target &GPU, int64_t Parameter);

unsigned residentBlocksOf(const Target &GPU, const KernelUse &Kernel,
                          unsigned Threads, uint64_t DynamicSharedBytes);
/// The blocks of whole warps, of up to \p Limit threads, that keep the most
/// threads resident; ascending.
llvm::SmallVector<unsigned> fullestBlocksOf(const Target &GPU,
                                            const KernelUse &Kernel,
                                            unsigned Limit,
                                            uint64_t DynamicSharedBytes);

} // namespace warplint::host

#endif
