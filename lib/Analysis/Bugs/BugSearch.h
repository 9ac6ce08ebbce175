// Looks for bugs by running a few blocks along one path, and reading what they
// did. docs/bugs.md explains it.

#ifndef WARPLINT_ANALYSIS_BUGS_BUGSEARCH_H
#define WARPLINT_ANALYSIS_BUGS_BUGSEARCH_H

#include "Bugs/HazardLog.h"
#include "warplint/Analysis/KernelContext.h"

namespace warplint {

class BugSearch {
public:
  /// \p Kernel must have been through the `lower-for-bugs` pipeline.
  BugSearch(llvm::Function &Kernel, const KernelContext &Context);

  /// Adds to the hazards of \p Profile, and to what it leaves undecided.
  void search(const Launch &How, KernelProfile &Profile);

private:
  /// Which blocks of the kernel, by BlockId, some warp ran.
  using Coverage = std::vector<bool>;

  /// Follows the data only if the addresses alone give a reason to.
  void searchPath(const Launch &How, HazardLog &Log, Coverage &Reached);
  void read(const Operations &Ops, const Launch &How, HazardLog &Log,
            Coverage &Reached) const;
  void runBlocks(PathTrace &Path, bool IsThorough) const;
  void searchOtherPaths(const Launch &How, HazardLog &Log, Coverage &Reached);
  void weighGuessedShape(const Launch &How, HazardLog &Log);

  llvm::Function &Kernel;
  const KernelContext &Context;
  SourceMap Sources;
  const Operations Plain;
  std::optional<Operations> WithData;
  /// A bit for each axis whose index the kernel reads.
  unsigned BlockAxes = 0;
  unsigned ThreadAxes = 0;
};

} // namespace warplint

#endif
