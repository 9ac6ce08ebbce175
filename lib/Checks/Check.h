// What a rule sees of one kernel, and how it reports.

#ifndef WARPLINT_CHECKS_CHECK_H
#define WARPLINT_CHECKS_CHECK_H

#include "warplint/Checks/Checks.h"
#include "warplint/Hardware/Time.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

#include <deque>

namespace warplint {

enum class Threshold {
#define THRESHOLD(Id, ...) Id,
#include "Thresholds.def"
};

/// A finding before it is merged with those of other kernels.
struct Candidate : Finding {
  /// Tells findings of a rule at one place apart: "tile".
  std::string Subject;
  /// Names the cause with no position in it, for the fingerprint.
  std::string Cause;
  /// The block shape is part of its evidence.
  bool RestsOnLaunch = true;
  /// It holds for every block shape that the kernel could be meant for.
  bool HoldsForAnyShape = false;
  /// It lies in a function that any kernel may call.
  bool InHelper = false;
  /// Its occurrences are accesses to memory.
  bool IsAboutAccess = false;
  /// The declaration of a shared array that another layout may repair.
  std::optional<Span> Array;
  /// Advice on its layout, for when no edit is found.
  std::string LayoutAdvice;
  /// A race that a barrier may remove.
  std::optional<Hazard> Race;
  /// What its repair saves, from which weighGains() works out Speedup.
  std::optional<Work> Saved;
  /// It is a note unless Speedup is large enough.
  bool FollowsGain = true;
  /// Scales what is enough, where the prediction leaves out a cost or a risk.
  double Price = 1;

  void note(std::string Message, std::optional<Span> At = std::nullopt) {
    Notes.push_back({std::move(Message), std::move(At)});
  }
  void advise(std::string Message) { Fixes.push_back({std::move(Message)}); }
  /// For a finding that is real but not worth a warning, or not sure enough.
  void lower() { Level = Severity::Note; }
};

/// What the kernel's language calls things.
struct Words {
  std::string_view Thread;
  std::string_view Block;
  std::string_view SharedMemory;
  std::string_view ThreadX;
  std::string_view ThreadY;
};

Words wordsFor(Language Lang);

class Check {
public:
  Check(const CheckedKernel &Subject, const KernelProfile &Kernel,
        const RuleInfo &Rule, const CheckOptions &Options);

  double threshold(Threshold Which) const;
  bool isSet(Threshold Which) const;
  /// If the user has set any of \p Own, then \p IsCostly and not the gain
  /// decides whether \p Found is a warning.
  void preferThresholds(Candidate &Found, std::initializer_list<Threshold> Own,
                        bool IsCostly) const;

  /// At the rule's own severity.
  Candidate &report(const Span &Where, std::string Message);
  /// The same, with the access's cost, callers and assumptions filled in.
  Candidate &report(const Access &At, std::string Message);
  /// With its code as its form, which runChecks() hashes.
  Occurrence occurrenceOf(const Access &At) const;
  void noteCallers(Candidate &Found, llvm::ArrayRef<Span> InlinedAt) const;

  /// The source text of the access or condition there; empty if not known.
  std::string textOf(const Span &Where) const;
  const ConditionExpr *conditionAt(const Span &Where) const;
  /// Labels the variables that lead from a condition back to the thread ID.
  void noteChain(Candidate &Found, const Span &Condition) const;

  /// The share of all the kernel's memory transactions that \p Excess is.
  double shareOfTraffic(double Excess) const;

  const KernelProfile &Kernel;
  const KernelDecl &Decl;
  const SourceFacts &Facts;
  const Target &GPU;
  const Budget &Limits;
  const Words Say;
  /// Nothing if the kernel was not run.
  std::optional<TimeModel> Time;
  /// Every kernel of the file, this one included, under each of its launches.
  llvm::ArrayRef<CheckedKernel> Others;
  std::deque<Candidate> Found;

private:
  const RuleInfo &Rule;
  const CheckOptions &Options;
};

#define CHECK(Id, ...) void check##Id(Check &C);
#define RAISED(...)
#include "warplint/Core/Checks.def"

} // namespace warplint

#endif
