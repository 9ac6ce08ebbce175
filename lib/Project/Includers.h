// Finds the source files through which a header can be analysed. It reads
// `#include` lines as text, so a condition around one is not seen: the caller
// must check that the header was really read.

#ifndef WARPLINT_PROJECT_INCLUDERS_H
#define WARPLINT_PROJECT_INCLUDERS_H

#include "Database.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

struct Includer {
  std::string Path;
  /// A folder that its flags lack, and that it needs to find the header.
  std::string ImpliedDir;
};

class IncluderFinder {
public:
  /// Gives a source file's include folders, or nothing to pass it over.
  using FolderLookup = std::function<std::optional<std::vector<std::string>>(
      const std::string &Path)>;

  explicit IncluderFinder(FolderLookup FoldersOf)
      : FoldersOf(std::move(FoldersOf)) {}

  /// The likeliest first: from \p Commands if any is there, or else from the
  /// smallest folder around the header, within its project, that holds one.
  std::vector<Includer> find(const std::string &Header,
                             const Database *Commands);

  bool isIncludedByAny(const std::string &Header,
                       const std::set<std::string> &Sources);

  /// The language of the device code that the header's text shows, if any.
  std::optional<Language> deviceLanguage(const std::string &Header);

  /// What \p Path includes, as spelled between the quotes or brackets.
  const std::vector<std::string> &includesOf(const std::string &Path) {
    return read(Path).Includes;
  }

private:
  struct Scan {
    std::string Text;
    std::vector<std::string> Includes;
  };
  /// What a source file includes, at any depth.
  struct Closure {
    std::set<std::string> RealPaths;
    std::set<std::string> NotFound;
  };

  const Scan &read(const std::string &Path);
  const Closure &closureOf(const std::string &Source);
  const std::vector<std::string> &sourcesUnder(const std::string &Folder);
  std::vector<Includer> select(const std::vector<std::string> &Sources,
                               const std::string &Header);

  FolderLookup FoldersOf;
  std::map<std::string, Scan> Scans;
  std::map<std::string, Closure> Closures;
  std::map<std::string, std::vector<std::string>> SourcesByFolder;
};

} // namespace warplint

#endif
