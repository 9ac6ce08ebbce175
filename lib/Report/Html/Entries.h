// The page's entries: one for each kernel in the source, with all its
// instantiations, launches and targets.

#ifndef WARPLINT_REPORT_HTML_ENTRIES_H
#define WARPLINT_REPORT_HTML_ENTRIES_H

#include "Text/Ranking.h"

#include <map>

namespace warplint::html {

struct Entry {
  /// Worst first.
  std::vector<const RankedKernel *> Variants;
  /// Those of any variant, worst first, each with the variant where it costs
  /// the most.
  std::vector<std::pair<const Finding *, const KernelProfile *>> Findings;

  /// "182 instantiations" or "2 launches or targets"; empty if there is one.
  std::string describeVariants() const;
};

/// In the order of their worst variants.
std::vector<Entry> gatherEntries(llvm::ArrayRef<RankedKernel> Kernels);

/// For each file, the end of its path that tells it from the others.
std::map<std::string, std::string> shortPathsOf(const Results &All);

} // namespace warplint::html

#endif
