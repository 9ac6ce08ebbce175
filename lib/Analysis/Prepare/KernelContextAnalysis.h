// Hands a kernel's context to its passes, as TargetLibraryAnalysis does a
// target's library.

#ifndef WARPLINT_ANALYSIS_PREPARE_KERNELCONTEXTANALYSIS_H
#define WARPLINT_ANALYSIS_PREPARE_KERNELCONTEXTANALYSIS_H

#include "warplint/Analysis/KernelContext.h"

#include "llvm/IR/PassManager.h"

namespace warplint {

class KernelContextAnalysis
    : public llvm::AnalysisInfoMixin<KernelContextAnalysis> {
public:
  struct Result {
    KernelContext &Context;
  };

  explicit KernelContextAnalysis(KernelContext &Context) : Context(Context) {}
  Result run(llvm::Function &, llvm::FunctionAnalysisManager &) {
    return {Context};
  }

  static inline llvm::AnalysisKey Key;

private:
  KernelContext &Context;
};

inline KernelContext &kernelContext(llvm::Function &F,
                                    llvm::FunctionAnalysisManager &AM) {
  return AM.getResult<KernelContextAnalysis>(F).Context;
}

} // namespace warplint

#endif
