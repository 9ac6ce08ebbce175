// All that decides one file's results, besides the text of its sources.

#ifndef WARPLINT_PROJECT_JOB_H
#define WARPLINT_PROJECT_JOB_H

#include "warplint/Analysis/KernelContext.h"
#include "warplint/Checks/Checks.h"
#include "warplint/Frontend/ReadHosts.h"
#include "warplint/Support/PathPatterns.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// What a comment or the configuration says of a launch. The rest is left to
/// the next source of settings.
struct LaunchSettings {
  std::vector<Dim3> Blocks;
  std::optional<Dim3> Grid;
  std::optional<uint64_t> SharedBytes;
  ArgumentValues Arguments;
  std::optional<Span> Where;

  /// Takes every field that \p Stronger gives.
  void overlay(const LaunchSettings &Stronger);
};

/// One entry of the configuration's `kernels`.
struct KernelSettings {
  /// `*` and `?` are wildcards.
  std::string Name;
  /// If not empty, the entry holds only for these files.
  PathPatterns Paths;
  LaunchSettings Launch;
  /// Template argument lists, such as "float, 32".
  std::vector<std::string> Instantiations;
  Budget Limits;
};

/// One compilation: one set of flags, for one architecture.
struct Build {
  CompileRequest Request;
  Target GPU;
  AnalysisOptions Analysis;
  /// Nothing names an architecture, so the kernels may call for a newer one.
  bool IsArchDefault = false;
  /// Why, if the flags tried to name one. They hold only for this very target.
  std::vector<std::string> ArchRemarks;
  /// The kernels that the file's text defines, and the functions through which
  /// other files may launch them.
  std::set<std::string> KernelNames;
  std::set<std::string> LauncherNames;
  /// Where the string that holds the kernels begins; 0 if they are plain code.
  unsigned StringLine = 0;
  /// The programs that may launch them. applyHosts() turns these into Others.
  std::vector<HostRequest> Hosts;
  HostSummary Others;
  /// The kernels that the host does not compile with these flags.
  std::set<std::string> LeftToOtherBuilds;
};

/// The builds of one main file.
struct Route {
  std::vector<Build> Builds;
  /// Where the analysis departs from what the flags ask for.
  std::vector<std::string> Remarks;
  /// Why the file has kernels that the builds do not show as they are.
  std::vector<Note> Gaps;
  /// A Fallback is tried only if a kernel does not compile on those before it,
  /// and one ForAmd only if a kernel does not suit NVIDIA's targets.
  enum class Kind : uint8_t { Plain, Fallback, ForAmd };
  Kind Is = Kind::Plain;
};

struct FileJob {
  /// Absolute.
  std::string Path;
  /// A source file has one route. A header has one for each of a few files
  /// that include it, the likeliest first; the one that shows the most of its
  /// kernels is used. A header with no device code may have none.
  std::vector<Route> Routes;
  /// From `--block`.
  std::vector<Dim3> Blocks;
  /// From `--kernel`. If there are none, every kernel is analysed.
  std::vector<std::string> KernelPatterns;
  std::vector<KernelSettings> Kernels;
  CheckOptions Checks;
  /// For every kernel of the file; an entry of Kernels overrules it.
  Budget Limits;
  /// The files that no fix may edit.
  PathPatterns Excluded;
  /// The program to ask for registers; empty to estimate them.
  std::string Nvcc;
  /// Paths under it are reported relative to it. If empty, none is.
  std::string WorkingDir;
};

} // namespace warplint

#endif
