// Bodies for the built-in functions that a kernel calls.

#ifndef WARPLINT_ANALYSIS_BACKEND_DEVICELIBRARY_H
#define WARPLINT_ANALYSIS_BACKEND_DEVICELIBRARY_H

#include "warplint/Cache/Inputs.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace warplint {

/// Fails if a call is left without a body: the back end would reserve registers
/// for the worst callee there could be, and its count would mean nothing.
llvm::Error linkDeviceLibrary(llvm::Module &Code, InputLog &Inputs);

} // namespace warplint

#endif
