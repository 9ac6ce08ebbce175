// The variables that stay out of registers, and why.

#ifndef WARPLINT_ANALYSIS_RESOURCES_LOCALS_H
#define WARPLINT_ANALYSIS_RESOURCES_LOCALS_H

#include "Read/SourceMap.h"
#include "warplint/Core/Profile.h"
#include "warplint/Hardware/Target.h"

namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

struct Frame {
  std::vector<LocalVariable> Variables;
  /// Also what has no name, such as the arguments of a `printf`.
  uint64_t Bytes = 0;
};

/// \p Kernel is as Clang emitted it, and \p Flat its flat view.
Frame findLocals(const llvm::Function &Kernel, const llvm::Function &Flat,
                 const Target &GPU, bool FastMath, SourceMap &Sources);

} // namespace warplint

#endif
