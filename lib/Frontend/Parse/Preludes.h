// The preambles that come with the program. Each holds our prelude alone, for
// one language and standard.

#ifndef WARPLINT_FRONTEND_PARSE_PRELUDES_H
#define WARPLINT_FRONTEND_PARSE_PRELUDES_H

#include "Setup/Invocation.h"

#include "llvm/Support/MemoryBuffer.h"

namespace warplint {

/// The bytes of the one that the request would parse to the same effect, with
/// its own macros and forced includes after it. Null if there is none.
std::unique_ptr<llvm::MemoryBuffer> findPrelude(const CompileRequest &Request,
                                                const ParseOptions &Options,
                                                InputLog &Inputs);

} // namespace warplint

#endif
