// C, C++ and Python as plain tokens, with no preprocessing.

#ifndef WARPLINT_PROJECT_SCAN_TOKENS_H
#define WARPLINT_PROJECT_SCAN_TOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint::scan {

struct Token {
  /// A Newline ends a directive, or a statement of Python.
  enum Kind : uint8_t { Word, Number, String, Punctuation, Newline };
  Kind Is = Newline;
  llvm::StringRef Text;
  bool InDirective = false;

  bool opens() const { return Text == "(" || Text == "[" || Text == "{"; }
  bool closes() const { return Text == ")" || Text == "]" || Text == "}"; }
};
using Tokens = llvm::ArrayRef<Token>;

/// The tokens point into \p Text.
std::vector<Token> lexCxx(const std::string &Text);
/// None if \p Text is not Python.
std::vector<Token> lexPython(llvm::StringRef Text);

/// Empty beyond either end.
inline llvm::StringRef textAt(Tokens All, size_t Index) {
  return Index < All.size() ? All[Index].Text : "";
}

/// The bracket that closes the one at \p Open, or the size of \p All.
size_t closerOf(Tokens All, size_t Open);
/// What the bracket at \p Open holds, parted by its own commas.
std::vector<Tokens> itemsOf(Tokens All, size_t Open);
/// From \p Start up to a comma, a semicolon, a Newline or a bracket that it did
/// not open.
Tokens expressionAt(Tokens All, size_t Start);

} // namespace warplint::scan

#endif
