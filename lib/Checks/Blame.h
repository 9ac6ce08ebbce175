// Puts a finding where its author can act on it: on the call, if a helper is
// slow for some callers only.

#ifndef WARPLINT_LIB_CHECKS_BLAME_H
#define WARPLINT_LIB_CHECKS_BLAME_H

#include "Check.h"

namespace warplint {

/// A finding that several calls are to blame for becomes one for each.
std::vector<Candidate> blameCallers(std::vector<Candidate> Findings,
                                    llvm::ArrayRef<CheckedKernel> Kernels);

} // namespace warplint

#endif
