// Registers, spills and local memory.

#ifndef WARPLINT_ANALYSIS_RESOURCES_RESOURCES_H
#define WARPLINT_ANALYSIS_RESOURCES_RESOURCES_H

#include "Resources/Locals.h"
#include "Resources/RegisterModel.h"
#include "warplint/Analysis/KernelAnalysis.h"

#include "llvm/IR/PassManager.h"

namespace warplint {

struct ResourceUse {
  /// Nothing, and a reason, if the back end could not compile the kernel.
  std::optional<Registers> Regs;
  std::string WhyUnknown;
  RegisterCap Cap;
  std::vector<RegisterRegion> Regions;
  uint64_t FrameBytes = 0;
  uint64_t SpillStoreBytes = 0;
  uint64_t SpillLoadBytes = 0;
  std::optional<RegisterPressure> Pressure;
  std::vector<LocalVariable> Locals;
  uint64_t ConstantBytes = 0;
  /// Only AMD's back end gives it.
  std::optional<uint64_t> SharedBytes;

  void adopt(const CompiledUse &Use);

  /// Sets the profile's registers, spills, local and constant memory.
  void fill(KernelProfile &Profile) const;

  void print(llvm::raw_ostream &OS) const;
};

/// Of a kernel that has been through the `flatten-kernel` pipeline, and no
/// more.
struct ResourceAnalysis : llvm::AnalysisInfoMixin<ResourceAnalysis> {
  using Result = ResourceUse;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
  static llvm::AnalysisKey Key;
};

} // namespace warplint

#endif
