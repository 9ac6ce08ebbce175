// Keeps the code of system headers, most of any file, out of the parse and out
// of our walks.

#ifndef WARPLINT_FRONTEND_AST_SYSTEMCODE_H
#define WARPLINT_FRONTEND_AST_SYSTEMCODE_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace warplint {

/// For the parser to call before the body of \p D. Returns whether to skip it:
/// that of a system header's host function, unless \p SystemBodies is set.
/// Makes a `__host__ __device__` function inline, since Clang keeps a call to
/// host code only in a function that it might not emit.
bool beginBody(clang::Decl &D, bool SystemBodies);

/// Whether only a body that was skipped may instantiate some launch, as that of
/// `std::make_unique<Layer<float>>` does for the methods of `Layer`.
bool mayNeedSkippedBodies(clang::ASTContext &Context);

/// The top-level declarations that this parse found outside system headers.
std::vector<clang::Decl *> parsedUserDeclarations(clang::ASTContext &Context);

/// The top-level declarations that walks cover, in source order. To walk the
/// translation unit instead would load all of a precompiled header.
std::vector<clang::Decl *> userDeclarations(clang::ASTContext &Context);

} // namespace warplint

#endif
