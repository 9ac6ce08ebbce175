// Finds the include folders of a file that has no compile command, so that a
// fresh checkout needs no flags.

#ifndef WARPLINT_PROJECT_LOSTHEADERS_H
#define WARPLINT_PROJECT_LOSTHEADERS_H

#include "CompilerFlags.h"
#include "Includers.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

class LostHeaders {
public:
  explicit LostHeaders(IncluderFinder &Scanner) : Scanner(Scanner) {}

  /// Looks in \p Source's project for each header that it includes, at any
  /// depth, and that \p Flags do not lead to. Adds their folders to \p Flags,
  /// behind all others, and returns a remark for each folder.
  std::vector<std::string> addFolders(const std::string &Source,
                                      CompilerFlags &Flags);

private:
  /// The folder from which \p Name leads to the file nearest to \p Source.
  /// Nothing if there is no such file, or two are equally near.
  std::optional<std::string> locate(llvm::StringRef Name,
                                    const std::string &Source);

  IncluderFinder &Scanner;
  /// Each project's paths, by file name.
  std::map<std::string, std::multimap<std::string, std::string>> Projects;
};

} // namespace warplint

#endif
