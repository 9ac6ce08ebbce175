// Drops the findings that comments suppress, and reports the comments that
// suppress nothing.

#ifndef WARPLINT_DRIVER_RESULTS_SUPPRESSIONS_H
#define WARPLINT_DRIVER_RESULTS_SUPPRESSIONS_H

#include "Results/NoLint.h"
#include "warplint/Core/Results.h"
#include "warplint/Driver/Edits.h"
#include "warplint/Project/Job.h"

namespace warplint {

/// All paths are absolute.
class Suppressions {
public:
  /// Reads \p Overlays in place of what is on disk.
  explicit Suppressions(const FileTexts &Overlays) : Overlays(Overlays) {}

  /// Drops the occurrences that are suppressed, at their own place or at a
  /// call.
  bool hides(Finding &Found);

  /// \p All are the results of \p Job. Only the comments of the job's own file
  /// are judged, since one in a header may serve another includer.
  void apply(const FileJob &Job, Results &All);

private:
  const std::vector<NoLint> &commentsIn(const std::string &Path);

  const FileTexts &Overlays;
  std::map<std::string, std::vector<NoLint>> ByFile;
};

} // namespace warplint

#endif
