// One build of a file, to the profiles of its kernels under their launches.

#ifndef WARPLINT_DRIVER_PROFILEBUILD_H
#define WARPLINT_DRIVER_PROFILEBUILD_H

#include "warplint/Driver/Environment.h"
#include "warplint/Frontend/Compile.h"
#include "warplint/Project/Job.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

/// Compiles with the instantiations that the job's configuration asks for.
llvm::Expected<CompiledUnit> compileBuild(const FileJob &Job,
                                          CompileRequest Request,
                                          const AnalysisEnvironment &Env);

struct BuildProfiles {
  /// With no ids. They point into the unit.
  std::vector<CheckedKernel> Kernels;
  /// Mistakes in comments or in the configuration, each with its place.
  std::vector<std::string> Mistakes;
  /// Where `--exact` could not be honoured.
  std::vector<std::string> Remarks;
};

/// Profiles the kernels of \p Unit that are \p Wanted.
BuildProfiles profileBuild(const FileJob &Job, const Build &How,
                           CompiledUnit &Unit,
                           llvm::function_ref<bool(const KernelDecl &)> Wanted,
                           const AnalysisEnvironment &Env);

} // namespace warplint

#endif
