// The architectures that flags name, to the targets that we model.

#ifndef WARPLINT_PROJECT_ARCHITECTURES_H
#define WARPLINT_PROJECT_ARCHITECTURES_H

#include "CompilerFlags.h"
#include "warplint/Hardware/Target.h"

#include <string>
#include <vector>

namespace warplint {

inline constexpr llvm::StringRef DefaultAmdArch = "gfx942";

struct Architecture {
  Target GPU;
  /// What the source is preprocessed for: 90 and "a" for sm_90a.
  unsigned Capability = 0;
  std::string Suffix;
  /// It stands in where the flags name none that we model.
  bool IsDefault = false;
  /// What they name instead.
  std::vector<std::string> Remarks;
};

/// At least one, and each target once. What cannot be honoured is explained in
/// \p Remarks, or in those of the default.
std::vector<Architecture>
resolveArchitectures(llvm::ArrayRef<FlagArch> Named,
                     std::vector<std::string> &Remarks,
                     Language Lang = Language::Cuda);

/// Fails on a name that is neither modelled nor one of nvcc's keywords.
llvm::Error checkArchitectures(llvm::ArrayRef<FlagArch> Named);

} // namespace warplint

#endif
