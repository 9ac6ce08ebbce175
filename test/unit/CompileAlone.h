// The front end with no cache around it.

#ifndef WARPLINT_TEST_UNIT_COMPILEALONE_H
#define WARPLINT_TEST_UNIT_COMPILEALONE_H

#include "warplint/Frontend/Compile.h"

namespace warplint {

inline llvm::Expected<CompiledUnit> compileAlone(const CompileRequest &Request,
                                                 Preambles *Headers = nullptr) {
  InputLog Inputs = InputLog::unrecorded();
  return compile(Request, {Inputs, Headers});
}

} // namespace warplint

#endif
