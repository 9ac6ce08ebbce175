// One job, to the profiles of its file's kernels.

#ifndef WARPLINT_DRIVER_PROFILEFILE_H
#define WARPLINT_DRIVER_PROFILEFILE_H

#include "warplint/Core/Results.h"
#include "warplint/Driver/Edits.h"
#include "warplint/Driver/Environment.h"
#include "warplint/Frontend/Compile.h"
#include "warplint/Project/Job.h"

#include <deque>
#include <mutex>

namespace warplint {

/// A file's kernels before they are judged. Paths are absolute.
struct ProfiledFile {
  FileResult Result;
  /// The file is a header, and another was compiled to see it.
  bool ThroughIncluder = false;
  /// Nothing names an architecture for it.
  bool IsArchAssumed = false;
  /// With their ids.
  std::vector<CheckedKernel> Kernels;
  /// Those that are still to be profiled, with no ids and no figures.
  std::deque<CheckedKernel> Pending;
  /// Findings that the front end and the driver raised.
  std::vector<Finding> Problems;
  /// What the kernels point into, with the IR dropped.
  std::vector<std::shared_ptr<CompiledUnit>> Units;

  /// The first reason for the worst state is the one that is told.
  void worsen(Status State, const std::string &Reason);
};

/// Lets a second thread see the routes that profileFile() has begun. They
/// change only under the lock, which is never held for long.
class FileProgress {
public:
  std::mutex Lock;
  std::vector<std::shared_ptr<const ProfiledFile>> Routes;

  /// The one that shows the most; null if there is none. It keeps the lock for
  /// good, so that nothing changes any more.
  const ProfiledFile *freeze();
};

/// Never null. \p FilesRead gets the files that any route read, as the compiler
/// spelled them.
std::shared_ptr<const ProfiledFile>
profileFile(const FileJob &Job, const FileTexts &Overlays,
            const AnalysisEnvironment &Env,
            std::set<std::string> *FilesRead = nullptr);

} // namespace warplint

#endif
