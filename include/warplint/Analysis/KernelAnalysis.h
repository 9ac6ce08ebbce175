// A kernel's IR and a launch, to a profile.

#ifndef WARPLINT_ANALYSIS_KERNELANALYSIS_H
#define WARPLINT_ANALYSIS_KERNELANALYSIS_H

#include "warplint/Analysis/KernelContext.h"
#include "warplint/Core/Profile.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Hardware/Target.h"

#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace llvm {
class Module;
class raw_ostream;
} // namespace llvm

namespace warplint {

/// What ptxas says of a kernel.
struct CompiledUse {
  unsigned NumRegisters = 0;
  uint64_t FrameBytes = 0;
  uint64_t SpillStoreBytes = 0;
  uint64_t SpillLoadBytes = 0;

  void addCallee(const CompiledUse &Callee) {
    FrameBytes += Callee.FrameBytes;
    SpillStoreBytes += Callee.SpillStoreBytes;
    SpillLoadBytes += Callee.SpillLoadBytes;
  }
};

/// Does the work that all launches of one kernel share. It adds a function to
/// the module, and refers to its arguments for as long as it lives.
class KernelAnalysis {
public:
  KernelAnalysis(llvm::Module &Module, const KernelDecl &Kernel,
                 const SourceFacts &Facts, const Target &GPU,
                 const AnalysisOptions &Options, InputLog &Inputs);
  ~KernelAnalysis();

  /// The mangled names of all that the kernel calls, however deeply.
  std::vector<std::string> callees() const;

  /// Takes ptxas's figures in place of the estimate.
  void adopt(const CompiledUse &Use);

  /// The block shapes to try when none is known, the likeliest first. They keep
  /// each extent of \p Known that is not 0.
  std::vector<Dim3> plausibleBlocks(const Dim3 &Known) const;

  /// For a module from markSubscripts().
  std::vector<SubscriptRange> subscripts(const Dim3 &Block) const;

  /// Fills everything but the id, and prints what the warps did to \p TraceOut.
  KernelProfile profile(const Launch &How,
                        llvm::raw_ostream *TraceOut = nullptr) const;

  /// The IR that the executor runs.
  void printPrepared(llvm::raw_ostream &OS) const;

private:
  struct State;
  const KernelDecl &Kernel;
  const Target GPU;
  /// Null if the module has no code for the kernel.
  std::unique_ptr<State> Prepared;
};

/// After this, the kernels of the module get the same figures in whatever order
/// they are analysed, and whichever are left out.
void settleSharedCode(llvm::Module &Module, llvm::ArrayRef<KernelDecl> Kernels);

/// A copy of a module that no analysis has run on, in which the indices into
/// the rows of shared arrays are marked.
std::unique_ptr<llvm::Module> markSubscripts(const llvm::Module &Module);

/// A profile with the kernel's name, place, state and reason, and no figures.
KernelProfile describeKernel(const KernelDecl &Kernel, const Target &GPU);

/// The names of the functions whose shared memory is sized by the launch: by an
/// `extern __shared__` array that they reach, or by a `__local` parameter.
std::set<std::string> dynamicSharedUsers(const llvm::Module &Module);

} // namespace warplint

#endif
