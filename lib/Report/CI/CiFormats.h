// The formats that a forge or a CI service reads.

#ifndef WARPLINT_REPORT_CI_CIFORMATS_H
#define WARPLINT_REPORT_CI_CIFORMATS_H

#include "Text/Excerpt.h"

#include "warplint/Core/Results.h"

namespace warplint {

/// What the options pick from the results.
struct Selection {
  const Results &All;
  std::vector<const Finding *> Findings;
  /// Those that failed with no finding to say so. A CI page shows the report
  /// and not standard error, so they must be in it.
  std::vector<const FileResult *> FailedFiles;
  /// With no colour, and with its newline.
  std::string ClosingLine;
};

void writeMarkdown(const Selection &Shown, SourceLines &Sources,
                   bool WithKernels, llvm::raw_ostream &OS);

/// SARIF 2.1.0.
void writeSarif(const Selection &Shown, SourceLines &Sources,
                llvm::raw_ostream &OS);

/// The workflow commands of GitHub Actions.
void writeGitHub(const Selection &Shown, llvm::raw_ostream &OS);

/// GitLab's code quality report.
void writeGitLab(const Selection &Shown, llvm::raw_ostream &OS);

} // namespace warplint

#endif
