// Python's text to tokens.

#ifndef WARPLINT_PROJECT_PYTHON_LEXER_H
#define WARPLINT_PROJECT_PYTHON_LEXER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace warplint::python {

struct Token {
  enum Kind : uint8_t {
    /// A name, a keyword or a number.
    Word,
    Punctuation,
    /// Text is the value, with escapes resolved.
    String,
    FormatString,
    Newline,
    Indent,
    Dedent,
    End,
  };
  Kind Is = End;
  std::string Text;
  /// In the source, with a string's prefix and quotes.
  llvm::StringRef Spelling;
};

/// The tokens, in which brackets and indentation are balanced, each line that
/// is not blank ends in a Newline, and the last is End. The error names a line.
llvm::Expected<std::vector<Token>> tokenize(llvm::StringRef Text);

} // namespace warplint::python

#endif
