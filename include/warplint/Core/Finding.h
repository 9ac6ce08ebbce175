// A problem in the user's code, as data that feeds every output format.

#ifndef WARPLINT_CORE_FINDING_H
#define WARPLINT_CORE_FINDING_H

#include "warplint/Core/Witness.h"
#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace warplint {

enum class Severity { Note, Warning, Error };
template <> struct Names<Severity> {
  static constexpr std::string_view List[] = {"note", "warning", "error"};
};

/// Evidence or an assumption. One with a place is drawn as a label under that
/// source text.
struct Note {
  std::string Message;
  std::optional<Span> Where;

  bool operator==(const Note &) const = default;
};

/// Replaces a range, which is empty for an insertion.
struct Edit {
  Span Where;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// A finding's access, as it was found to be in the edited source.
struct RepairedAccess {
  unsigned WidthBytes = 0;
  Witness WorstRequest;

  bool operator==(const RepairedAccess &) const = default;
};

/// A remedy and its price. One with no edits is advice.
struct Fix {
  std::string Message;
  std::vector<Edit> Edits;
  /// The edits keep the program's behaviour, so `--fix` may apply them.
  bool Safe = false;
  /// The edited source was analysed, and nothing was sampled or assumed.
  bool Proven = false;
  std::optional<RepairedAccess> After;
  /// It is meant to change the program's behaviour, so it is applied only where
  /// the user picks it.
  bool RepairsBug = false;

  bool operator==(const Fix &) const = default;
};

/// One of the accesses, branches or calls that a finding stands for.
struct Occurrence {
  /// Itself, and then the calls that lead to it, innermost first.
  std::vector<Span> Places;
  /// A hash of its code with the names taken out, which survives a renaming.
  std::string Form;

  auto operator<=>(const Occurrence &) const = default;
};

/// How a bug comes about, for a picture.
struct BugWitness {
  struct Step {
    /// "thread 32", and "reads `s[31]`".
    std::string Who;
    std::string Does;
    Span Where;

    bool operator==(const Step &) const = default;
  };
  /// An element, byte or lane near the one that is touched.
  struct Cell {
    std::string Label;
    /// It may be used.
    bool IsValid = true;
    bool IsTouched = false;

    bool operator==(const Cell &) const = default;
  };

  /// In the program's order.
  std::vector<Step> Steps;
  /// What lies between two steps, or is missing there.
  std::string Between;
  /// What the cells are.
  std::string Caption;
  std::vector<Cell> Cells;

  bool operator==(const BugWitness &) const = default;
};

struct Finding {
  std::string Rule;
  Severity Level = Severity::Warning;
  Span Where;
  /// Makes sense alone; lower case, with no full stop.
  std::string Message;
  /// Stands beside the underline.
  std::string Label;
  /// The ids of the kernels that it holds for.
  std::vector<std::string> Kernels;
  /// Names the cause with no line number or folder in it.
  std::string Fingerprint;
  /// How many times as fast its repair makes the kernel. Nothing for a bug.
  std::optional<double> Speedup;
  /// Excess work per warp, in transactions or instructions.
  double Cost = 0;
  /// How bad it is in the rule's own unit, such as a conflict's degree; larger
  /// is worse. A baseline compares it. 0 if the rule has no degrees.
  double Measure = 0;
  std::vector<Note> Notes;
  std::vector<Fix> Fixes;
  std::optional<BugWitness> Shown;
  /// Sorted. Empty only in a report that an older release saved.
  std::vector<Occurrence> Occurrences;
  /// The place in a helper that the fingerprint was made from, if the finding
  /// was moved from there to a call.
  std::optional<Span> Origin;

  /// Greater for a finding that matters more. A bug comes before a slow kernel.
  std::tuple<Severity, double, double> rank() const;
  void addOccurrences(const std::vector<Occurrence> &More);

  bool operator==(const Finding &) const = default;
};

} // namespace warplint

#endif
