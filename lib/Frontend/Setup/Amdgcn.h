// The part of Clang's command line that makes it parse for an AMD target.

#ifndef WARPLINT_FRONTEND_SETUP_AMDGCN_H
#define WARPLINT_FRONTEND_SETUP_AMDGCN_H

#include "warplint/Frontend/CompileRequest.h"

namespace warplint {

/// The language, the target and their macros; the search paths are left out.
std::vector<std::string> amdgcnArguments(const CompileRequest &Request);

} // namespace warplint

#endif
