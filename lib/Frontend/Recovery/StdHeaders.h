// Chooses how much of the C++ library comes with the prelude.

#ifndef WARPLINT_FRONTEND_RECOVERY_STDHEADERS_H
#define WARPLINT_FRONTEND_RECOVERY_STDHEADERS_H

#include "Parse/ParsedFile.h"

namespace warplint {

/// From the text of the file and of its own headers.
StdHeaders foreseeStdHeaders(const CompileRequest &Request,
                             const ParseOptions &Options, InputLog &Inputs);

/// Whether the errors of \p File show too little or too much, which is then
/// changed in \p Options. It changes at most once.
bool reviseStdHeaders(const ParsedFile &File, ParseOptions &Options);

} // namespace warplint

#endif
