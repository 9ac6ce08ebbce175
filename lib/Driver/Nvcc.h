// Asks nvcc for the registers, spills and frames of a file's kernels.

#ifndef WARPLINT_DRIVER_NVCC_H
#define WARPLINT_DRIVER_NVCC_H

#include "warplint/Analysis/KernelAnalysis.h"
#include "warplint/Project/Job.h"

#include "llvm/Support/Error.h"

#include <map>

namespace warplint {

/// What ptxas says that it did at the cost of speed.
struct PtxasWarning {
  /// With no code, heading or function in it.
  std::string Text;
  /// Demangled. Empty if ptxas names none.
  std::string Function;
  /// ptxas calls it a potential performance loss.
  bool IsLoss = false;

  auto operator<=>(const PtxasWarning &) const = default;
};

class PtxasReport {
public:
  /// Reads the output of `ptxas -v`.
  PtxasReport(llvm::StringRef Log, bool Relocatable);

  /// By Clang's name for the kernel, which may differ from nvcc's.
  std::optional<CompiledUse> find(llvm::StringRef Mangled,
                                  llvm::ArrayRef<std::string> Callees) const;

  /// ptxas's name for a function, demangled.
  std::string nameOf(llvm::StringRef Mangled) const;

  std::vector<PtxasWarning> Warnings;

private:
  /// Under -rdc, the functions that are no kernels.
  std::map<std::string, CompiledUse> Linked;
  /// By demangled name.
  std::map<std::string, CompiledUse> Kernels;
};

/// Compiles the build's file as it is on disk.
llvm::Expected<PtxasReport> askNvcc(llvm::StringRef Nvcc, const Build &How);

} // namespace warplint

#endif
