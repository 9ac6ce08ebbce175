// The register caps that `setmaxnreg` gives the parts of a kernel.

#ifndef WARPLINT_ANALYSIS_RESOURCES_DYNAMICCAPS_H
#define WARPLINT_ANALYSIS_RESOURCES_DYNAMICCAPS_H

#include "Resources/Dataflow.h"

#include <map>

namespace warplint {

struct DynamicCaps {
  /// The first instruction that sets each cap.
  std::map<unsigned, const llvm::Instruction *> Setters;
  /// Some of them ask for registers.
  bool Raises = false;
  /// The kernel has `wgmma` or `tcgen05` instructions.
  bool UsesTensorCores = false;
  /// By position; 0 before any. Where paths with different caps meet, the
  /// largest.
  std::vector<unsigned> ByPosition;
};

DynamicCaps findDynamicCaps(const Dataflow &Flow);

} // namespace warplint

#endif
