// What a compilation has around it, beside its request.

#ifndef WARPLINT_FRONTEND_COMPILEENVIRONMENT_H
#define WARPLINT_FRONTEND_COMPILEENVIRONMENT_H

#include "warplint/Cache/Inputs.h"

namespace warplint {

class Preambles;

struct CompileEnvironment {
  /// Every file and variable is read through it.
  InputLog &Inputs;
  /// Null to parse every header anew.
  Preambles *Headers = nullptr;
};

} // namespace warplint

#endif
