// The `// warplint: ...` comments above a kernel.

#ifndef WARPLINT_FRONTEND_AST_DIRECTIVES_H
#define WARPLINT_FRONTEND_AST_DIRECTIVES_H

#include "warplint/Core/SourceFacts.h"

#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

/// From the comments directly above \p Kernel as it is written: no blank line
/// or code lies between. Those between `template <...>` and the name count too.
std::vector<Directive> directivesAbove(const clang::FunctionDecl &Kernel,
                                       const SourceSpans &Spans);

} // namespace warplint

#endif
