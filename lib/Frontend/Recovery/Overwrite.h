// Changes the text that later parses see, and moves no token.

#ifndef WARPLINT_FRONTEND_RECOVERY_OVERWRITE_H
#define WARPLINT_FRONTEND_RECOVERY_OVERWRITE_H

#include "Setup/Invocation.h"

#include "clang/Basic/SourceLocation.h"

namespace warplint {

/// Puts \p Text in place of as many bytes at \p Start. Returns false, and does
/// nothing, in a built-in header.
bool overwrite(clang::SourceLocation Start, llvm::StringRef Text,
               const clang::SourceManager &Sources, Overlays &Texts);

/// Has the parser see \p Tokens before the one at \p Loc. Returns false, and
/// does nothing, if that place has some already.
bool insert(clang::SourceLocation Loc, llvm::StringRef Tokens,
            const clang::SourceManager &Sources, TokenInsertions &Insertions);

} // namespace warplint

#endif
