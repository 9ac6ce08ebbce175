// Listens to the preprocessor for what a broken parse might lose unnoticed.

#ifndef WARPLINT_FRONTEND_PARSE_PPCALLBACKS_H
#define WARPLINT_FRONTEND_PARSE_PPCALLBACKS_H

#include "Parse/ParseLog.h"
#include "Setup/Invocation.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace warplint {

/// Lets the parse go on past missing headers, and logs them and the
/// conditionals that they make uncertain.
void addHeaderCallbacks(clang::Preprocessor &PP, ParseLog &Log);

/// Logs the tokens that mark device code and launches, and makes \p Insertions.
void addTokenCallbacks(clang::Preprocessor &PP,
                       const TokenInsertions &Insertions, ParseLog &Log);

} // namespace warplint

#endif
