// LLVM's pass manager, with our passes and analyses registered for one kernel.

#ifndef WARPLINT_ANALYSIS_KERNELPASSMANAGER_H
#define WARPLINT_ANALYSIS_KERNELPASSMANAGER_H

#include "warplint/Analysis/KernelContext.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace llvm {
template <typename, typename...> class AnalysisManager;
} // namespace llvm

namespace warplint {

struct PassOptions {
  /// Runs LLVM's verifier after each pass. WARPLINT_VERIFY_IR=1 does so too.
  bool VerifyEach = false;
  /// Where the `print<...>` passes write, and the launch that they speak of.
  llvm::raw_ostream *Out = nullptr;
  Launch How;
};

class KernelPassManager {
public:
  explicit KernelPassManager(KernelContext &Context, PassOptions Options = {});
  ~KernelPassManager();

  /// \p Pipeline is written as for `opt -passes=`, and fails if it is wrong.
  llvm::Error run(llvm::Function &F, llvm::StringRef Pipeline);

  llvm::AnalysisManager<llvm::Function> &analyses();

  /// What a pipeline may name, beside LLVM's own passes.
  static std::vector<llvm::StringRef> passNames();

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace warplint

#endif
