// Works out which files a call names, and each file's job: from the command
// line, the nearest configuration and the compile commands.

#ifndef WARPLINT_PROJECT_PROJECT_H
#define WARPLINT_PROJECT_PROJECT_H

#include "warplint/Cache/Store.h"
#include "warplint/Project/Job.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// What the command line says. Relative paths start from WorkingDir.
struct ProjectOptions {
  std::string WorkingDir;
  /// Architectures or cards.
  std::vector<std::string> Archs;
  std::vector<Dim3> Blocks;
  std::vector<std::string> KernelPatterns;
  /// Each is one definition, or one folder, whatever commas it holds.
  std::vector<std::string> Defines;
  std::vector<std::string> IncludeDirs;
  /// In nvcc's or Clang's spelling.
  std::vector<std::string> CompilerFlags;
  std::optional<HeaderMode> Headers;
  /// A compilation database or its folder, in place of the nearest one.
  std::string Database;
  /// A configuration file, in place of the nearest one.
  std::string Config;
  /// Whether to ask nvcc for registers: this one, or else the one on PATH.
  bool Exact = false;
  std::string Nvcc;
};

struct FileList {
  /// Absolute, sorted, each once.
  std::vector<std::string> Paths;
  /// Files and folders that a configuration's `exclude` left out.
  unsigned NumExcluded = 0;
};

/// The configuration, the database and the setup.py files that may apply to the
/// file at \p Path. It looks at the disk anew on each call.
std::vector<std::string> settingsFilesFor(const ProjectOptions &Options,
                                          llvm::StringRef Path);

/// Reads each configuration, database and folder once. Make a new one to see
/// later changes.
class Project {
public:
  /// Fails if an option is wrong, or names a file that is. The launch index is
  /// kept in \p Cache.
  static llvm::Expected<Project>
  open(ProjectOptions Options, std::optional<Store> Cache = std::nullopt);
  Project(Project &&) noexcept;
  ~Project();

  /// The files named in \p Inputs, and those in its folders that hold kernels.
  /// With no input, the GPU sources in the database. What cannot be read is
  /// listed too, so that jobFor() can say why.
  FileList listFiles(llvm::ArrayRef<std::string> Inputs);

  /// Whether the configuration nearest to the file excludes it.
  bool excludes(const std::string &Path);

  /// Whether the file is a header or holds kernels, and is not excluded.
  bool concerns(const std::string &AbsolutePath);

  /// Has \p Text stand for the file from now on, which need not be on disk.
  void setText(const std::string &AbsolutePath, const std::string &Text);

  /// The job does not depend on what else was listed or asked for.
  llvm::Expected<FileJob> jobFor(const std::string &AbsolutePath);

  /// Of the flags that the options and configurations gave to the jobs so far,
  /// those with no effect.
  std::vector<std::string> ignoredFlags() const;

private:
  struct State;
  explicit Project(std::unique_ptr<State> Opened);
  std::unique_ptr<State> Self;
};

} // namespace warplint

#endif
