// The oldest NVIDIA target that has a kernel's instructions.

#ifndef WARPLINT_ANALYSIS_REQUIREDARCH_H
#define WARPLINT_ANALYSIS_REQUIREDARCH_H

#include <optional>
#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

struct RequiredArch {
  /// 90 for sm_90.
  unsigned Capability = 0;
  /// It needs the target with the suffix `a`.
  bool IsSpecific = false;
  /// One that asks for it: "wgmma.fence".
  std::string Instruction;
};

/// From the inline PTX and the intrinsics of \p Kernel and its callees. Nothing
/// if sm_70 has them all.
std::optional<RequiredArch> requiredArch(const llvm::Function &Kernel);

} // namespace warplint

#endif
