// What a compilation has around it, beside its request.

#ifndef WARPLINT_FRONTEND_COMPILEENVIRONMENT_H
#define WARPLINT_FRONTEND_COMPILEENVIRONMENT_H

#include "warplint/Cache/Inputs.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

class Preambles;
struct CompiledUnit;
struct HostSummary;
struct KernelDecl;
struct Target;

/// What a kernel takes of an SM, whatever its launch.
struct KernelUse {
  unsigned Registers = 0;
  uint64_t StaticSharedBytes = 0;
};

/// What host code may learn from outside its file.
struct Surroundings {
  const Target &GPU;
  const HostSummary &Others;
  /// For the occupancy API.
  llvm::function_ref<std::optional<KernelUse>(const CompiledUnit &,
                                              const KernelDecl &)>
      UseOf;
};

struct CompileEnvironment {
  /// Every file and variable is read through it.
  InputLog &Inputs;
  /// Null to parse every header anew.
  Preambles *Headers = nullptr;
  /// Null if it learns nothing.
  const Surroundings *Around = nullptr;
};

} // namespace warplint

#endif
