// A parsed file, to the unit that the analysis takes.

#ifndef WARPLINT_FRONTEND_CODEGEN_LOWERING_H
#define WARPLINT_FRONTEND_CODEGEN_LOWERING_H

#include "Recovery/Recovery.h"
#include "warplint/Frontend/Compile.h"

namespace warplint {

/// Describes every kernel, and emits those that compile.
CompiledUnit lower(const CompileRequest &Request, const RecoveredFile &Parsed,
                   const Surroundings *Around);

} // namespace warplint

#endif
