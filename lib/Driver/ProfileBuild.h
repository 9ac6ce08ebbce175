// One build of a file, to the profiles of its kernels under their launches.

#ifndef WARPLINT_DRIVER_PROFILEBUILD_H
#define WARPLINT_DRIVER_PROFILEBUILD_H

#include "Nvcc.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Frontend/Compile.h"
#include "warplint/Project/Job.h"

namespace warplint {

/// Compiles with the instantiations that the job's configuration asks for.
llvm::Expected<CompiledUnit> compileBuild(const FileJob &Job, const Build &How,
                                          const AnalysisEnvironment &Env);

struct BuildProfiles {
  /// With no ids. They point into the unit.
  std::vector<CheckedKernel> Kernels;
  /// Findings that hold for all those kernels.
  std::vector<Finding> Problems;
  /// Mistakes in comments or in the configuration, each with its place.
  std::vector<std::string> Mistakes;
  /// Where `--exact` could not be honoured.
  std::vector<std::string> Remarks;
};

/// Profiles a unit's kernels, one at a time. It refers to its arguments.
class BuildProfiler {
public:
  BuildProfiler(const FileJob &Job, const Build &How, CompiledUnit &Unit,
                const AnalysisEnvironment &Env);
  ~BuildProfiler();

  /// Does the work that all kernels share, and finds no kernels. It must come
  /// before profile().
  BuildProfiles prepare();

  /// Gives an entry for each of the kernel's launches.
  BuildProfiles profile(const KernelDecl &Kernel);

private:
  const FileJob &Job;
  const Build &How;
  CompiledUnit &Unit;
  const AnalysisEnvironment &Env;
  std::set<std::string> SizedByLaunch;
  std::optional<PtxasReport> Exact;
  std::map<const KernelDecl *, std::vector<Finding>> PtxasFindings;
  /// The copy in which subscripts are bounded, if they are.
  std::unique_ptr<llvm::Module> Marked;
};

} // namespace warplint

#endif
