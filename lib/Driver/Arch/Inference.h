// Compiles a build, for a newer target than the default if its kernels need
// one.

#ifndef WARPLINT_DRIVER_ARCH_INFERENCE_H
#define WARPLINT_DRIVER_ARCH_INFERENCE_H

#include "Arch/Obstacles.h"
#include "warplint/Core/Results.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Project/Job.h"

namespace warplint {

struct CompiledBuild {
  Build How;
  std::shared_ptr<CompiledUnit> Unit;
  /// Those of the unit's kernels that are to be analysed on this target, each
  /// with what stands in its way there.
  std::map<const KernelDecl *, Obstacle> Kernels;
  /// Why the target is not the default, and the kernel that is the reason.
  std::optional<InferredArch> Inferred;
  Span InferredAt;
};

/// One build, unless \p How has the default target and no one target suits all
/// the kernels. Each kernel is in exactly one.
llvm::Expected<std::vector<CompiledBuild>>
compileForKernels(const FileJob &Job, const Build &How,
                  const AnalysisEnvironment &Env);

} // namespace warplint

#endif
