// Registers, scratch and spills on AMD's targets. LLVM has the real compiler
// for these, so we run it and read what it says.

#ifndef WARPLINT_ANALYSIS_BACKEND_BACKEND_H
#define WARPLINT_ANALYSIS_BACKEND_BACKEND_H

#include "warplint/Cache/Inputs.h"
#include "warplint/Core/Profile.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Hardware/Target.h"

#include "llvm/Support/Error.h"

#include <set>

namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

struct BackendFigures {
  Registers Regs;
  RegisterCap Cap;
  /// For each lane.
  uint64_t ScratchBytes = 0;
  uint64_t SpillStoreBytes = 0;
  uint64_t SpillLoadBytes = 0;
  /// With the private arrays that the back end moved there.
  uint64_t LdsBytes = 0;
  /// The variables that are left in scratch.
  std::set<std::string> InScratch;
};

/// Compiles a copy of \p Kernel, which is amdgcn IR as Clang emits it, at -O3.
/// The error is a phrase that says why there is no count.
llvm::Expected<BackendFigures> compileForAmd(const llvm::Function &Kernel,
                                             const KernelDecl &Decl,
                                             const Target &GPU,
                                             InputLog &Inputs);

} // namespace warplint

#endif
