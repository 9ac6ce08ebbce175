// The syntax of a `// warplint: key=value ...` comment, apart from its meaning.

#ifndef WARPLINT_CORE_DIRECTIVESYNTAX_H
#define WARPLINT_CORE_DIRECTIVESYNTAX_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace warplint {

inline constexpr llvm::StringLiteral InstantiateKey = "instantiate";

/// Both parts lie within the text that was split.
struct DirectiveField {
  llvm::StringRef Key;
  /// Nothing if no `=` follows the key. It is a word, a list of numbers or
  /// shapes with commas between, or template arguments in their brackets.
  std::optional<llvm::StringRef> Value;
};

/// \p Text is what follows `warplint:`. A remark after `//` or `--` is left
/// out.
std::vector<DirectiveField> splitDirective(llvm::StringRef Text);

/// "float, 32" for "<float, 32>". Nothing unless the brackets enclose it all.
std::optional<llvm::StringRef> templateArgumentsIn(llvm::StringRef Value);

} // namespace warplint

#endif
