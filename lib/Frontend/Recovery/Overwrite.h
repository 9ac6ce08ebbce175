// Changes the text that later parses see, and moves no token.

#ifndef WARPLINT_FRONTEND_RECOVERY_OVERWRITE_H
#define WARPLINT_FRONTEND_RECOVERY_OVERWRITE_H

#include "Setup/SourceFiles.h"

#include "clang/Basic/SourceLocation.h"

namespace warplint {

/// Puts \p Text in place of as many bytes at \p Start. Returns false, and does
/// nothing, in a built-in header.
bool overwrite(clang::SourceLocation Start, llvm::StringRef Text,
               const clang::SourceManager &Sources, Overlays &Texts);

} // namespace warplint

#endif
