// Finds kernels that the parse lost because their keyword is missing or
// misspelt, or is a macro that nothing defines, or because of a stray `;`.

#ifndef WARPLINT_LIB_FRONTEND_RECOVERY_BROKENHEADS_H
#define WARPLINT_LIB_FRONTEND_RECOVERY_BROKENHEADS_H

#include "Parse/ParseLog.h"

#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace warplint {

/// The kernel whose head \p Error lies in, if it looks like one. Only with
/// \p IsWholeProgram does a function count that nothing in its file calls.
std::optional<KernelTokens> kernelBehind(const ParseError &Error,
                                         const ParseLog &Log,
                                         const clang::ASTContext &Context,
                                         bool IsWholeProgram);

} // namespace warplint

#endif
