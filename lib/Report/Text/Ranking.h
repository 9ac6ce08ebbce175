// A report's kernels, with those first that most need attention.

#ifndef WARPLINT_REPORT_TEXT_RANKING_H
#define WARPLINT_REPORT_TEXT_RANKING_H

#include "Text/KernelGroups.h"

namespace warplint {

struct RankedKernel {
  const KernelGroup *Group = nullptr;
  /// Those that hold for it, worst first.
  std::vector<const Finding *> Findings;
  std::optional<Severity> Worst;
  /// The largest speed-up of its findings.
  double Gain = 1;

  const KernelProfile &profile() const { return Group->Common; }
};

/// Worst first, and otherwise in the order given.
std::vector<const Finding *> worstFirst(llvm::ArrayRef<Finding> Findings);

/// By severity, then by gain, then in the order given.
std::vector<RankedKernel> rankKernels(const Results &All,
                                      llvm::ArrayRef<KernelGroup> Groups);

/// A line for each of the first, and a blank one. Empty for a single kernel.
std::string drawOverview(llvm::ArrayRef<RankedKernel> Kernels);

} // namespace warplint

#endif
