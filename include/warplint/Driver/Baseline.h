// The findings that a project has accepted, so that only new or worse ones
// fail. docs/adopting.md has the file's format.

#ifndef WARPLINT_DRIVER_BASELINE_H
#define WARPLINT_DRIVER_BASELINE_H

#include "warplint/Core/Results.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace warplint {

class Baseline {
public:
  struct Entry {
    /// From the root; only the name of a file that lies outside any.
    std::string File;
    std::string Rule;
    std::string Fingerprint;
    Severity Level = Severity::Warning;
    double Measure = 0;
    /// For whoever reviews the file. It plays no part in matching.
    std::string Message;
    /// Those of its occurrences, sorted. An older release wrote none, and its
    /// entry then covers any number.
    std::vector<std::string> Forms;
    /// The name of a kernel that it holds for, if any.
    std::string Kernel;

    auto operator<=>(const Entry &) const = default;
  };

  struct MatchCounts {
    /// The findings that were dropped.
    size_t NumKnown = 0;
    /// The entries that match nothing, in files that were fully analysed.
    size_t NumGone = 0;
  };

  /// An empty one, for results whose paths start from \p WorkingDir. Its root
  /// is the repository around that folder, or else the folder.
  explicit Baseline(std::string WorkingDir);

  /// Takes the entries of a file. The error names it, and what is wrong.
  llvm::Error load(llvm::StringRef Path);

  /// Takes the findings of \p All in place of its entries, but keeps those of
  /// files that failed or were cut short, since not all is known of them.
  void record(const Results &All);

  /// Drops the findings that it holds, and notes how each worse one was.
  MatchCounts filter(Results &All) const;

  size_t size() const { return Entries.size(); }

  /// The file: sorted, an entry a line, with no line numbers in it.
  std::string str() const;

private:
  std::string nameOfFile(const std::string &Path) const;
  Entry entryFor(const Finding &Found, const Results &All) const;
  bool hasLeft(const Entry &Old) const;

  std::string WorkingDir;
  std::string Root;
  std::vector<Entry> Entries;
};

} // namespace warplint

#endif
