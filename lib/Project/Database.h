// The GPU sources of a compile_commands.json, and their flags.

#ifndef WARPLINT_PROJECT_DATABASE_H
#define WARPLINT_PROJECT_DATABASE_H

#include "CompilerFlags.h"

#include <map>
#include <string>
#include <vector>

namespace clang::tooling {
class CompilationDatabase;
} // namespace clang::tooling

namespace warplint {

class Database {
public:
  /// A file that some command compiles as CUDA, HIP or OpenCL.
  struct Source {
    /// Absolute.
    std::string Path;
    Language Lang = Language::Cuda;
    /// One for each distinct command.
    std::vector<CompilerFlags> Commands;
    /// Why a command could not be read, if so.
    std::string Error;
  };

  /// Its file names must be absolute.
  explicit Database(const clang::tooling::CompilationDatabase &Commands);

  /// \p Path is absolute. The error names the file and the wrong entry.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// Looks in \p Folder and then in its `build`, as clangd does.
  static std::optional<std::string> findIn(llvm::StringRef Folder);

  /// By real path.
  const std::map<std::string, Source> &sources() const { return Sources; }

  const Source *find(llvm::StringRef Path) const;
  /// The source in \p Lang whose flags most likely suit a file with no entry.
  /// tooling::inferMissingCompileCommands() cannot serve: it takes the values
  /// of nvcc's `-gencode`, `-arch` and `--options-file` for inputs, and drops
  /// them.
  const Source *nearest(llvm::StringRef Path, Language Lang) const;

  /// Of every entry, for the host too.
  std::vector<std::string> allPaths() const;
  bool builds(const std::string &Path) const {
    return HostCommands.contains(Path) || find(Path);
  }
  /// Nothing unless the file is built for the host alone.
  std::optional<CompilerFlags> hostFlagsOf(const std::string &Path) const;

private:
  /// Returns whether it is for a GPU.
  bool add(const std::string &File, llvm::ArrayRef<std::string> Command,
           llvm::StringRef Directory);

  std::map<std::string, Source> Sources;
  /// The first command of each other file, and its folder.
  std::map<std::string, std::pair<std::vector<std::string>, std::string>>
      HostCommands;
};

} // namespace warplint

#endif
