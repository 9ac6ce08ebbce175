// The accesses, branches and barriers of a kernel under a launch.

#ifndef WARPLINT_ANALYSIS_LAUNCHPROFILE_H
#define WARPLINT_ANALYSIS_LAUNCHPROFILE_H

#include "Execute/Program.h"
#include "Read/SourceMap.h"
#include "Time/Workload.h"
#include "warplint/Analysis/KernelContext.h"

namespace warplint {

/// Answers for any launch, by running the kernel's program.
class LaunchProfiler {
public:
  LaunchProfiler(const Program &Code, const KernelContext &Context)
      : Code(Code), Context(Context), Sources(Context.Facts, Context.Decl),
        Costs(Code, {Context.GPU.WarpLanes, Context.Options.FastMath}) {}

  /// Fills those parts of \p Profile and its workload, which rests on the
  /// resources that it has. Prints the main run's trace to \p TraceOut. Returns
  /// false if the step budget ran out.
  bool profile(const Launch &How, KernelProfile &Profile,
               llvm::raw_ostream *TraceOut = nullptr);

  /// Whatever the grid and the arguments are.
  std::vector<SubscriptRange> subscripts(const Dim3 &Block);
  void print(const Launch &How, llvm::raw_ostream &OS);

  /// It refers to the program, and so goes when that does.
  bool invalidate(llvm::Function &F, const llvm::PreservedAnalyses &Preserved,
                  llvm::FunctionAnalysisManager::Invalidator &Others) {
    return Others.invalidate<ProgramAnalysis>(F, Preserved);
  }

  const Program &Code;

private:
  const KernelContext &Context;
  SourceMap Sources;
  CodeCosts Costs;
};

struct ProfileAnalysis : llvm::AnalysisInfoMixin<ProfileAnalysis> {
  using Result = LaunchProfiler;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
  static llvm::AnalysisKey Key;
};

} // namespace warplint

#endif
