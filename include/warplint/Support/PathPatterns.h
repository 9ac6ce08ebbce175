// Lists of path patterns, in the syntax of .gitignore.

#ifndef WARPLINT_SUPPORT_PATHPATTERNS_H
#define WARPLINT_SUPPORT_PATHPATTERNS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint {

struct PathPatterns {
  /// The absolute folder that the patterns are relative to.
  std::string Root;
  std::vector<std::string> Patterns;

  bool empty() const { return Patterns.empty(); }

  /// What the last pattern that matches this very path says: true, or false if
  /// it starts with `!`. Nothing if none matches.
  std::optional<bool> verdict(llvm::StringRef Path, bool IsFolder) const;

  /// Whether the patterns select \p Path or a folder above it.
  bool covers(llvm::StringRef Path, bool IsFolder = false) const;
};

/// Matches a name against a pattern with `*`, `?` and `[a-z]`. A pattern that
/// is not well formed matches only itself.
bool matchesGlob(llvm::StringRef Pattern, llvm::StringRef Name);

} // namespace warplint

#endif
