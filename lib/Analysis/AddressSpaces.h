// The memory that an IR pointer's type names. NVPTX and AMDGPU number their
// address spaces alike.

#ifndef WARPLINT_ANALYSIS_ADDRESSSPACES_H
#define WARPLINT_ANALYSIS_ADDRESSSPACES_H

#include "warplint/Core/Profile.h"

#include "llvm/IR/Type.h"
#include "llvm/IR/Value.h"
#include "llvm/Support/NVPTXAddrSpace.h"

namespace warplint {

/// Generic for a pointer that may point anywhere, and for any other value.
inline Space addressSpaceOf(const llvm::Value &Pointer) {
  if (!Pointer.getType()->isPtrOrPtrVectorTy())
    return Space::Generic;
  switch (Pointer.getType()->getPointerAddressSpace()) {
  case llvm::NVPTXAS::ADDRESS_SPACE_GLOBAL:
    return Space::Global;
  case llvm::NVPTXAS::ADDRESS_SPACE_SHARED:
    return Space::Shared;
  case llvm::NVPTXAS::ADDRESS_SPACE_CONST:
    return Space::Constant;
  case llvm::NVPTXAS::ADDRESS_SPACE_LOCAL:
    return Space::Local;
  default:
    return Space::Generic;
  }
}

} // namespace warplint

#endif
