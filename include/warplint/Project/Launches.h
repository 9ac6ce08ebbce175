// Decides under which launches a kernel is profiled.

#ifndef WARPLINT_PROJECT_LAUNCHES_H
#define WARPLINT_PROJECT_LAUNCHES_H

#include "warplint/Project/Job.h"

#include <vector>

namespace warplint {

/// What the user says of one kernel, strongest first.
struct StatedLaunches {
  std::vector<Dim3> OptionBlocks;
  /// A comment with a block is a launch of its own; the others hold for all.
  std::vector<LaunchSettings> Comments;
  LaunchSettings Config;
};

/// Merges \p Stated, field by field, over the kernel's attribute and launch
/// sites. There is at least one launch and no two are alike. If their source is
/// Assumed, the block is for the caller to fill.
std::vector<Launch> resolveLaunches(const KernelDecl &Kernel,
                                    const StatedLaunches &Stated,
                                    bool UsesDynamicShared);

} // namespace warplint

#endif
