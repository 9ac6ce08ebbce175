// The leading directives of a file, as a source that can be parsed by itself.

#ifndef WARPLINT_FRONTEND_PARSE_PREFIX_H
#define WARPLINT_FRONTEND_PARSE_PREFIX_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

/// A run of nothing but `#include`s is rewritten one to a line, under a name of
/// its own, so that other files can share it. Any other is kept word for word
/// under the file's own name, since its macros are spelled there.
struct Prefix {
  std::string Path;
  std::string Text;
  /// Where the rest of the file begins.
  unsigned NumBytes = 0;
  /// Where each line of a rewritten text is in the file.
  std::vector<unsigned> LineOffsets;
  /// It does not even depend on the file's folder.
  bool HasOnlyAngledIncludes = true;

  /// The place in the file of the byte at \p Offset in Text.
  unsigned offsetInFile(unsigned Offset) const;
};

/// Each prefix that ends outside any `#if` but an include guard, with more
/// includes than the one before it. The first is empty.
std::vector<Prefix> prefixesOf(const std::string &Path, llvm::StringRef Text);

/// What the leading directives include outside any such `#if`, without the
/// quotes.
std::vector<llvm::StringRef> leadingIncludes(llvm::StringRef Text);

} // namespace warplint

#endif
