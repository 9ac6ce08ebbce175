// The sources of a compile_commands.json, and their flags.

#ifndef WARPLINT_PROJECT_DATABASE_H
#define WARPLINT_PROJECT_DATABASE_H

#include "CompilerFlags.h"
#include "warplint/Cache/Store.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

/// Its entries lie in a table that the cache keeps, and a command is translated
/// only when its file is asked for.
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

  /// \p Path is absolute, and \p Cache may be null. The error names the file
  /// and the wrong entry.
  static llvm::Expected<Database> load(llvm::StringRef Path,
                                       const Store *Cache = nullptr);

  /// Looks in \p Folder and then in its `build`, as clangd does.
  static std::optional<std::string> findIn(llvm::StringRef Folder);

  /// In the order of their real paths.
  std::vector<const Source *> sources() const;

  const Source *find(llvm::StringRef Path) const;
  /// The source in \p Lang whose flags most likely suit a file with no entry.
  /// tooling::inferMissingCompileCommands() cannot serve: it takes the values
  /// of nvcc's `-gencode`, `-arch` and `--options-file` for inputs, and drops
  /// them.
  const Source *nearest(llvm::StringRef Path, Language Lang) const;

  /// Of every entry, for the host too, sorted.
  auto allPaths() const { return llvm::map_range(Table.Entries, fileOf); }
  bool builds(llvm::StringRef Path) const {
    return !entriesOf(Path).empty() || find(Path);
  }
  /// Nothing unless the file is built for the host alone.
  std::optional<CompilerFlags> hostFlagsOf(llvm::StringRef Path) const;

  struct Entry {
    std::string_view File;
    /// The encoded folder and words.
    std::string_view Command;
  };
  struct Contents {
    /// Of the JSON's text.
    std::string_view Digest;
    /// Sorted by file.
    std::vector<Entry> Entries;
    /// The real path and the index of each entry that may be for a GPU, sorted.
    std::vector<std::pair<std::string_view, size_t>> ForGpu;
  };

private:
  static llvm::StringRef fileOf(const Entry &Each) { return Each.File; }
  llvm::ArrayRef<Entry> entriesOf(llvm::StringRef Path) const;
  const Source *sourceAt(std::string_view RealPath) const;

  /// What Table points into.
  std::unique_ptr<llvm::MemoryBuffer> Bytes;
  Contents Table;
  mutable std::map<std::string_view, std::optional<Source>> Translated;
};

} // namespace warplint

#endif
