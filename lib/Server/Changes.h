// Follows a range of text through the edits that were made since.

#ifndef WARPLINT_LIB_SERVER_CHANGES_H
#define WARPLINT_LIB_SERVER_CHANGES_H

#include "warplint/Support/SourceText.h"

#include "llvm/ADT/ArrayRef.h"

namespace warplint::server {

/// The replacement of some bytes.
struct Change {
  ByteRange Old;
  size_t NewSize = 0;

  /// The one change that spares all that the two have in common at their ends.
  static Change between(llvm::StringRef Before, llvm::StringRef After);
};

/// Where \p Range lies after \p Changes; nothing if one of them fell inside it.
std::optional<ByteRange> follow(ByteRange Range,
                                llvm::ArrayRef<Change> Changes);

} // namespace warplint::server

#endif
