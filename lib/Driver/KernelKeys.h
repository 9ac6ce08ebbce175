// What a kernel's figures rest on, in a form that survives the moving of its
// lines.

#ifndef WARPLINT_DRIVER_KERNELKEYS_H
#define WARPLINT_DRIVER_KERNELKEYS_H

#include "warplint/Analysis/CodeDigest.h"
#include "warplint/Cache/Inputs.h"
#include "warplint/Core/Profile.h"

#include <map>

namespace warplint {

using LineList = std::vector<std::pair<std::string, unsigned>>;

struct KernelKey {
  /// It has the order of the lines, and not their numbers.
  std::string Digest;
  /// Sorted.
  LineList Lines;
};

/// All that the analysis of one kernel gives.
struct KernelFigures {
  /// For each launch, its profile and then those of other plausible shapes.
  std::vector<std::vector<KernelProfile>> ByLaunch;
  bool LacksExactFigures = false;
  /// Nothing if they cannot be asked again.
  std::optional<std::vector<Input>> Inputs;
  /// Those of its key, when it was made.
  LineList Lines;

  /// Moves every place to the lines of an equal key. Returns false, and is then
  /// of no use, if a line cannot be moved.
  bool moveTo(const KernelKey &Key);
};

/// It refers to its arguments, and the module must not change while it lives.
class KernelKeys {
public:
  KernelKeys(const llvm::Module &Module, const SourceFacts &Facts);

  /// \p Setting holds whatever else the figures depend on.
  std::optional<KernelKey> keyOf(const KernelDecl &Kernel,
                                 llvm::ArrayRef<Launch> Launches,
                                 const std::string &Setting);

private:
  CodeDigester Code;
  const SourceFacts &Facts;
  /// Indices into Facts, by each line that they may be looked up at.
  std::multimap<SourceLine, size_t> Accesses;
  std::multimap<SourceLine, size_t> Conditions;
};

} // namespace warplint

#endif
