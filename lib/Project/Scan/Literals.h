// The strings that a file puts together from its literals.

#ifndef WARPLINT_PROJECT_SCAN_LITERALS_H
#define WARPLINT_PROJECT_SCAN_LITERALS_H

#include "Scan/Tokens.h"

#include <optional>

namespace warplint::scan {

class Constants;

/// A character of a string, and where the file spells it.
struct Glyph {
  char Is = 0;
  const char *At = nullptr;
};

/// Literals that are joined, with what is put between them and into their
/// placeholders. What is not known is a name that starts with `$`.
struct JoinedString {
  std::vector<Glyph> Glyphs;
  /// The expressions whose values are not known.
  std::vector<std::string> Unknowns;

  std::string text() const;
};

/// Those that begin in \p Part of \p All, except Python's docstrings.
std::vector<JoinedString> joinStrings(Tokens All, Tokens Part,
                                      const Constants &Names, bool IsPython);

/// The value of one literal; nothing for an f-string.
std::optional<std::string> plainTextOf(llvm::StringRef Literal);

} // namespace warplint::scan

#endif
