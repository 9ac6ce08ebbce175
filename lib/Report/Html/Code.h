// The user's source as coloured markup.

#ifndef WARPLINT_REPORT_HTML_CODE_H
#define WARPLINT_REPORT_HTML_CODE_H

#include "Text/Excerpt.h"

#include "llvm/ADT/ArrayRef.h"

namespace warplint::html {

/// Source text to underline, in the colour of a severity.
struct Underline {
  Span Where;
  Severity Level = Severity::Note;
};

class CodeDrawer {
public:
  explicit CodeDrawer(SourceLines &Sources) : Sources(Sources) {}

  bool has(const std::string &File, unsigned Line);

  /// Empty if the line cannot be read. Underlines and edits that lie elsewhere
  /// are ignored; an edit shows as struck-out and inserted text.
  std::string draw(const std::string &File, unsigned Line,
                   llvm::ArrayRef<Underline> Underlines,
                   llvm::ArrayRef<Edit> Edits = {});

  /// The first and last line of the function whose name is at \p Name. Only
  /// that line if its body cannot be found, as when a macro writes it.
  std::pair<unsigned, unsigned> extentOf(const Span &Name);

private:
  /// For each byte of each line, the letter of its class in the style sheet.
  const std::vector<std::string> &kindsOf(const std::string &File);

  SourceLines &Sources;
  std::map<std::string, std::vector<std::string>> Kinds;
};

} // namespace warplint::html

#endif
