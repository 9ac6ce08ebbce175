// Which of a project's source files may hold a word. Each file has a Bloom
// filter, which is kept in the cache for as long as the file stays the same.

#ifndef WARPLINT_PROJECT_INDEX_WORDINDEX_H
#define WARPLINT_PROJECT_INDEX_WORDINDEX_H

#include "warplint/Cache/Store.h"

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace warplint {

class WordIndex {
public:
  /// \p Paths are sorted. \p Cache may be null, and \p Key names the entry.
  WordIndex(llvm::ArrayRef<std::string> Paths, const Store *Cache,
            const std::string &Key);

  /// All that hold the longest word of \p Text, and a few that do not.
  const std::vector<std::string> &filesWith(llvm::StringRef Text);

  struct Entry {
    std::string Path;
    /// Empty if the file was so new that a later edit might not change it.
    std::string Stamp;
    std::string Filter;
  };

private:
  std::vector<Entry> Entries;
  llvm::StringMap<std::vector<std::string>> Answers;
};

} // namespace warplint

#endif
