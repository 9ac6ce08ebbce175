// Everything that a run, or one worker, has to say.

#ifndef WARPLINT_CORE_RESULTS_H
#define WARPLINT_CORE_RESULTS_H

#include "warplint/Core/Finding.h"
#include "warplint/Core/Profile.h"

#include <string>
#include <vector>

namespace warplint {

/// A kernel that has no entry of its own.
struct KernelName {
  Span Where;
  std::string Name;
  std::string Signature;

  auto operator<=>(const KernelName &) const = default;
};

/// What was compiled for in place of the default architecture.
struct InferredArch {
  /// "sm_90a".
  std::string Name;
  /// A clause: "`gemm` uses `wgmma.fence`".
  std::string Reason;

  auto operator<=>(const InferredArch &) const = default;
};

struct FileResult {
  std::string Path;
  Status State = Status::Ok;
  /// Why the state is not Ok.
  std::string Error;
  /// The analysis was stopped at the time limit.
  bool TimedOut = false;
  /// The kernels that `--kernel` does not name, sorted.
  std::vector<KernelName> LeftOut;
  std::vector<InferredArch> InferredArchs;

  /// Whether a run with no time limit and no `--kernel` may find more.
  bool isCutShort() const { return TimedOut || !LeftOut.empty(); }

  bool operator==(const FileResult &) const = default;
};

struct Results {
  std::vector<FileResult> Files;
  std::vector<KernelProfile> Kernels;
  std::vector<Finding> Findings;
  /// Where relative paths start, from the root of its repository: "." or
  /// "src/gpu". Empty if that is not known.
  std::string Folder;

  bool operator==(const Results &) const = default;
};

} // namespace warplint

#endif
