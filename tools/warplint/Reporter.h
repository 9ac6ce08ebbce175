// What an analysis and `warplint report` both do with their results: apply the
// baseline, write the report and pick the exit code.

#ifndef WARPLINT_TOOLS_REPORTER_H
#define WARPLINT_TOOLS_REPORTER_H

#include "Options.h"
#include "warplint/Driver/Baseline.h"

namespace warplint {

llvm::Expected<std::string> workingFolder();

bool wantsColour(const Options &Given);

/// Fails if the report or the baseline would be written over one of \p Inputs,
/// each of which is \p What.
llvm::Error checkNotOverwritten(const Options &Given,
                                llvm::ArrayRef<std::string> Inputs,
                                llvm::StringRef What);

class Reporter {
public:
  /// Reads the baselines and tries the outputs, so that no long run is wasted.
  /// \p Given must outlive it.
  static llvm::Expected<Reporter> open(const Options &Given);

  /// Those that the baseline does not hold.
  std::vector<Finding> newFindings(const Results &All) const;

  /// For a format that needs true paths, makes those of a report that was saved
  /// in another folder start from ours.
  void adopt(Results &Saved) const;

  /// Returns the exit code.
  llvm::Expected<int> finish(Results All);

private:
  Reporter(const Options &Given, const std::string &WorkingDir)
      : Given(Given), WorkingDir(WorkingDir), Accepted(WorkingDir),
        ToWrite(WorkingDir) {}

  const Options &Given;
  std::string WorkingDir;
  Baseline Accepted;
  Baseline ToWrite;
};

} // namespace warplint

#endif
