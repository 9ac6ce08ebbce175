// Which of a project's source files may hold a word. Each file has a Bloom
// filter, which is kept in the cache for as long as the file stays the same.

#ifndef WARPLINT_PROJECT_INDEX_WORDINDEX_H
#define WARPLINT_PROJECT_INDEX_WORDINDEX_H

#include "warplint/Cache/Store.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace warplint {

/// How a word is used, as the characters around it tell.
enum class Role : uint8_t {
  Any,
  /// Before a parenthesis and after no type, or after `&`.
  Called,
  /// In a string that holds just a name or a path, or an attribute in Python.
  Quoted,
  Included,
  /// In the head of a kernel that has no body, or before `<<<`.
  ForeignKernel,
  /// A query of the device, whose answer may go into a member.
  Kept
};

class WordIndex {
public:
  /// \p Paths are sorted. \p Cache may be null, and \p Key names the entry.
  WordIndex(llvm::ArrayRef<std::string> Paths, const Store *Cache,
            const std::string &Key);

  /// All that hold the longest word of \p Text in that role, and a few that do
  /// not.
  const std::vector<std::string> &filesWith(llvm::StringRef Text, Role As);

  /// It points into the stored index, or into Texts.
  struct Entry {
    std::string_view Path;
    /// Empty if the file was so new that a later edit might not change it.
    std::string_view Stamp;
    std::string_view Filter;
  };

  /// Of the files that exist.
  auto paths() const {
    return llvm::map_range(Entries, std::mem_fn(&Entry::Path));
  }

private:
  std::optional<Store::Entry> Stored;
  std::deque<std::string> Texts;
  std::vector<Entry> Entries;
  std::map<uint64_t, std::vector<std::string>> Answers;
};

} // namespace warplint

#endif
