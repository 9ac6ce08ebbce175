// The edits that give a shared array another layout.

#ifndef WARPLINT_LIB_CHECKS_LAYOUT_EDITS_H
#define WARPLINT_LIB_CHECKS_LAYOUT_EDITS_H

#include "Layout/Search.h"

namespace warplint {

/// The array must have a LastExtent.
std::vector<Edit> padRows(const SharedArray &Array, unsigned Padding);

/// Nothing if one index holds another, or two uses share a last index but not
/// the one before it, as a macro can arrange.
std::vector<Edit> swizzleIndices(llvm::ArrayRef<ArrayUse> Uses,
                                 const Layout &To, const FixVerifier &Verifier);

} // namespace warplint

#endif
