// Fixes for races.

#ifndef WARPLINT_CHECKS_BUGS_BARRIERFIXES_H
#define WARPLINT_CHECKS_BUGS_BARRIERFIXES_H

#include "Check.h"

namespace warplint {

/// Gives each race a barrier that an analysis of the edited source confirms, or
/// else advice. With no \p Verifier, the fix is deferred and has no edits.
void addBarrierFixes(llvm::MutableArrayRef<Candidate> Findings,
                     llvm::ArrayRef<CheckedKernel> Kernels,
                     const FixVerifier *Verifier);

} // namespace warplint

#endif
