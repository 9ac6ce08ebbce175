// Profiles to findings, and the list of rules.

#ifndef WARPLINT_CHECKS_CHECKS_H
#define WARPLINT_CHECKS_CHECKS_H

#include "warplint/Checks/Budget.h"
#include "warplint/Core/Finding.h"
#include "warplint/Core/Profile.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Hardware/Target.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplint {

struct RuleInfo {
  std::string_view Name;
  /// The most that it raises by default.
  Severity Level = Severity::Warning;
  std::string_view Summary;
  /// Its page in docs/rules, as Markdown.
  std::string_view Page;
};

/// Also those that the front end and the driver raise.
llvm::ArrayRef<RuleInfo> allRules();

struct ThresholdInfo {
  std::string_view Name;
  double Default = 0;
  double Least = 0;
  double Most = 0;
};

llvm::ArrayRef<ThresholdInfo> allThresholds();

struct CheckOptions {
  /// By rule. Nothing turns a rule off; a severity replaces the rule's own,
  /// except on findings that were lowered to a note for want of evidence.
  std::map<std::string, std::optional<Severity>, std::less<>> Severities;
  /// By ThresholdInfo::Name.
  std::map<std::string, double, std::less<>> Thresholds;
};

/// One entry of the report's kernels, with what the checks need beside it.
struct CheckedKernel {
  KernelProfile Profile;
  /// If the block shape was assumed, the profiles for the other plausible ones.
  std::vector<KernelProfile> Alternatives;
  const KernelDecl *Decl = nullptr;
  const SourceFacts *Facts = nullptr;
  Target GPU;
  Budget Limits;
};

/// What a check needs from the driver to try a fix out.
class FixVerifier {
public:
  virtual ~FixVerifier() = default;
  virtual bool mayEdit(const std::string &Path) const = 0;
  /// Empty if it cannot be read.
  virtual std::string textOf(const Span &Where) const = 0;
  /// What the profiles have beside their figures.
  enum class Wanted { Subscripts, Hazards };
  /// The file's kernels, with the same ids, once \p Edits are made. They never
  /// have nvcc's figures. With \p Names, those of other names may be left
  /// out.
  virtual std::vector<KernelProfile>
  profileWith(llvm::ArrayRef<Edit> Edits, Wanted With,
              llvm::ArrayRef<std::string> Names = {}) const = 0;
};

/// KernelProfile::Speedups, by the kernel's id.
using SpeedupsById = std::map<std::string, std::vector<Speedup>>;

/// Judges all the kernels of one file together, so that a cause which several
/// instantiations, launches or targets share gives one finding. \p Problems are
/// findings raised elsewhere; they get their severity and fingerprint here too.
/// With no \p Verifier, a fix that takes a search is deferred, with no edits.
std::vector<Finding> runChecks(llvm::ArrayRef<CheckedKernel> Kernels,
                               std::vector<Finding> Problems,
                               const CheckOptions &Options,
                               const FixVerifier *Verifier = nullptr,
                               SpeedupsById *Speedups = nullptr);

} // namespace warplint

#endif
