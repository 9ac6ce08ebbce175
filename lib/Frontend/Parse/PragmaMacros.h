// nvcc takes `#define UNROLL #pragma unroll`, where Clang wants `_Pragma`.

#ifndef WARPLINT_FRONTEND_PARSE_PRAGMAMACROS_H
#define WARPLINT_FRONTEND_PARSE_PRAGMAMACROS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace warplint {

/// In CUDA, has each such macro stand for the `_Pragma` of its text.
void acceptPragmaMacros(clang::Preprocessor &PP);

} // namespace warplint

#endif
