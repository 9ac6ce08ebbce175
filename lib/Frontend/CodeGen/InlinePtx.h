// Reads the strings of inline PTX as nvcc does.

#ifndef WARPLINT_FRONTEND_CODEGEN_INLINEPTX_H
#define WARPLINT_FRONTEND_CODEGEN_INLINEPTX_H

#include "Parse/ParseLog.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace warplint {

/// Rewrites the asm statements that the functions in \p Decls run: `%laneid`
/// becomes `%%laneid`, and each string operand becomes part of the text.
/// Returns the first error that remains in one.
std::optional<ParseError> prepareInlinePtx(llvm::ArrayRef<clang::Decl *> Decls);

} // namespace warplint

#endif
