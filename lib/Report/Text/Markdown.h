// Builds GitHub-flavoured Markdown in which the user's text stays text.

#ifndef WARPLINT_REPORT_TEXT_MARKDOWN_H
#define WARPLINT_REPORT_TEXT_MARKDOWN_H

#include "Text/Terminal.h"

#include "llvm/ADT/StringRef.h"

namespace warplint::markdown {

/// A name or a path, as a code span.
std::string code(llvm::StringRef Text);

/// A message. What it quotes in backticks becomes code, and nothing else in it
/// is markup.
std::string prose(llvm::StringRef Text);

/// A code block. \p Lines must be printable and end with a newline.
std::string fenced(llvm::StringRef Lines);

/// The first row is the heading. The cells are Markdown already.
std::string table(const std::vector<TableRow> &Rows);

} // namespace warplint::markdown

#endif
