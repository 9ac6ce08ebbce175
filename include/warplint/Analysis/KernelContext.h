// What the passes and analyses know of a kernel beside its IR.

#ifndef WARPLINT_ANALYSIS_KERNELCONTEXT_H
#define WARPLINT_ANALYSIS_KERNELCONTEXT_H

#include "warplint/Cache/Inputs.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Hardware/Target.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class DILocation;
class Function;
} // namespace llvm

namespace warplint {

struct AnalysisOptions {
  /// From `-maxrregcount`.
  std::optional<unsigned> MaxRegisters;
  bool FastMath = false;
  /// From `-rdc`: other files may hold the target of a function pointer.
  bool Relocatable = false;
  bool SearchesForBugs = true;
};

struct KernelContext {
  /// As Clang emitted it. The passes run on a copy.
  const llvm::Function &Original;
  const KernelDecl &Decl;
  const SourceFacts &Facts;
  Target GPU;
  AnalysisOptions Options;
  InputLog &Inputs;

  /// The passes add to the rest. Every conditional branch, also those that
  /// unrolling or a constant argument has decided.
  std::vector<const llvm::DILocation *> Branches;
  /// What could not be followed, as phrases: "it calls `f`, which ...".
  std::vector<std::string> Gaps;
  /// In OpenCL, a bit for each axis whose local ID the source asks for.
  unsigned LocalIdsRead = 0;

  /// Each phrase is kept once.
  void addGap(std::string Phrase) {
    if (!llvm::is_contained(Gaps, Phrase))
      Gaps.push_back(std::move(Phrase));
  }
};

} // namespace warplint

#endif
