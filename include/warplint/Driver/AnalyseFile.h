// One job to its results, in this process.

#ifndef WARPLINT_DRIVER_ANALYSEFILE_H
#define WARPLINT_DRIVER_ANALYSEFILE_H

#include "warplint/Core/Results.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Project/Job.h"

#include <map>
#include <set>
#include <string>

namespace warplint {

/// What an editor needs beyond the job.
struct AnalyseOptions {
  /// Text to read in place of what is on disk, by absolute path.
  std::map<std::string, std::string> Overlays;
  /// If false, a fix that takes a search and a second analysis is deferred,
  /// as a Fix that is Safe and has no edits.
  bool WorkOutFixes = true;
};

/// Profiles and judges. Whatever goes wrong is in the one FileResult.
Results analyseFile(const FileJob &Job, const AnalysisEnvironment &Env,
                    const AnalyseOptions &Options = {},
                    std::set<std::string> *FilesRead = nullptr);

/// The results of the kernels that analyseFile(), on another thread, has
/// finished. The rest are skipped, for \p Reason. That thread cannot go on.
Results stopAnalysis(const FileJob &Job, FileProgress &Progress,
                     const std::string &Reason);

} // namespace warplint

#endif
