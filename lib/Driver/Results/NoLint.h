// Reads NOLINT comments, in clang-tidy's syntax, from source text.

#ifndef WARPLINT_DRIVER_RESULTS_NOLINT_H
#define WARPLINT_DRIVER_RESULTS_NOLINT_H

#include "warplint/Support/Span.h"

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

/// One comment, or a pair that begins and ends a range.
struct NoLint {
  /// The word and its list.
  Span Where;
  /// Names or globs; "*" if there is no list.
  std::vector<std::string> Rules;
  /// The lines that it covers.
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// For one that lacks its other half, and so covers nothing, that half.
  llvm::StringRef Missing;
  /// It is inside an `#if`, so it may serve a build that we did not see.
  bool Conditional = false;
};

/// Only comments count, not strings.
std::vector<NoLint> readNoLints(llvm::StringRef Text, const std::string &Path);

} // namespace warplint

#endif
