// Layouts for shared memory that no edit can reach: dynamic memory, an array
// that is seen through casts, and the tiles of `ldmatrix` and `wmma`.

#ifndef WARPLINT_LIB_CHECKS_LAYOUT_ADVICE_H
#define WARPLINT_LIB_CHECKS_LAYOUT_ADVICE_H

#include "Check.h"

namespace warplint {

/// What to do about the conflicts of \p A. It claims only what was tried.
std::string adviseOnLayout(const Check &C, const Access &A);

} // namespace warplint

#endif
