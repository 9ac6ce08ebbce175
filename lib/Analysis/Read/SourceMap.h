// From debug locations to the user's expressions.

#ifndef WARPLINT_ANALYSIS_READ_SOURCEMAP_H
#define WARPLINT_ANALYSIS_READ_SOURCEMAP_H

#include "warplint/Core/SourceFacts.h"

#include "llvm/ADT/DenseMap.h"

#include <set>

namespace llvm {
class DILocation;
class Instruction;
} // namespace llvm

namespace warplint {

/// A place in the user's files, as reached through one chain of calls.
struct Site {
  Span Where;
  std::vector<Span> InlinedAt;
  /// What the source calls the memory that an access there touches.
  std::string Variable;
  /// As in ConditionExpr.
  std::optional<Span> BreakingIf;

  auto operator<=>(const Site &) const = default;
};

/// Equal sites are one object, so they may be compared by address.
class SourceMap {
public:
  SourceMap(const SourceFacts &Facts, const KernelDecl &Kernel)
      : Facts(Facts), Kernel(Kernel) {}

  /// For code in our headers, the user's call. The kernel's name if the
  /// instruction has no line at all.
  const Site &accessAt(const llvm::Instruction &I, bool IsStore);

  /// Null for a branch that is not in the user's own code.
  const Site *branchAt(const llvm::DILocation *Where);

private:
  /// The frames that lie in the user's files, innermost first.
  std::vector<Span> framesOf(const llvm::DILocation *Where) const;
  const Site &intern(std::vector<Span> Frames, std::string Variable = "",
                     std::optional<Span> BreakingIf = std::nullopt);

  const SourceFacts &Facts;
  const KernelDecl &Kernel;
  std::set<Site> Sites;
  llvm::DenseMap<std::pair<const llvm::DILocation *, unsigned>, const Site *>
      Accesses;
  llvm::DenseMap<const llvm::DILocation *, const Site *> Branches;
};

} // namespace warplint

#endif
