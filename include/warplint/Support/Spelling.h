// Help for a name that the user mistyped.

#ifndef WARPLINT_SUPPORT_SPELLING_H
#define WARPLINT_SUPPORT_SPELLING_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <string_view>

namespace warplint {

/// "; did you mean 'block'?" if one of \p Valid is close to \p Given, or else
/// nothing.
std::string didYouMean(std::string_view Given,
                       llvm::ArrayRef<std::string_view> Valid);

} // namespace warplint

#endif
