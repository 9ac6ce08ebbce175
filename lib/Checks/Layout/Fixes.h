// Fixes for bank conflicts.

#ifndef WARPLINT_CHECKS_LAYOUT_FIXES_H
#define WARPLINT_CHECKS_LAYOUT_FIXES_H

#include "Check.h"

namespace warplint {

/// Gives each warning that names an array the best layout that an analysis of
/// the edited source confirms, if there is one.
void addLayoutFixes(llvm::MutableArrayRef<Candidate> Findings,
                    llvm::ArrayRef<CheckedKernel> Kernels,
                    const FixVerifier &Verifier);

/// Gives a Fix that is Safe and has no edits to each warning for which
/// addLayoutFixes() may find a safe one. It searches for nothing.
void deferLayoutFixes(llvm::MutableArrayRef<Candidate> Findings,
                      llvm::ArrayRef<CheckedKernel> Kernels);

} // namespace warplint

#endif
