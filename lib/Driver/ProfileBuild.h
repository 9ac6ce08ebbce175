// One build of a file, to the profiles of its kernels under their launches.

#ifndef WARPLINT_DRIVER_PROFILEBUILD_H
#define WARPLINT_DRIVER_PROFILEBUILD_H

#include "KernelKeys.h"
#include "Nvcc.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Frontend/Compile.h"
#include "warplint/Project/Job.h"
#include "warplint/Support/SharedTasks.h"

#include <deque>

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
  /// before profileNext().
  BuildProfiles prepare(llvm::ArrayRef<const KernelDecl *> Kernels);

  /// Gives an entry for each launch of the next of those kernels.
  BuildProfiles profileNext();

private:
  struct Item {
    const KernelDecl *Kernel = nullptr;
    std::vector<std::string> Mistakes;
    /// Empty if the kernel has no code.
    std::vector<Launch> Launches;
    std::optional<KernelKey> Key;
    std::optional<KernelFigures> Stored;
  };

  void consultCache();
  KernelFigures analyse(const Item &Work) const;

  const FileJob &Job;
  const Build &How;
  CompiledUnit &Unit;
  const AnalysisEnvironment &Env;
  std::optional<PtxasReport> Exact;
  std::map<const KernelDecl *, std::vector<Finding>> PtxasFindings;
  /// The copy in which subscripts are bounded, if they are.
  std::unique_ptr<llvm::Module> Marked;
  std::deque<Item> Items;
  size_t NumDone = 0;
  /// One for each item that has launches and nothing stored.
  std::optional<SharedTasks> Tasks;
};

} // namespace warplint

#endif
