#include "Text/Markdown.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::markdown {
namespace {

/// At least \p Least backticks, and more than any run in \p Text.
std::string fenceFor(llvm::StringRef Text, size_t Least) {
  std::string Fence(Least, '`');
  while (Text.contains(Fence))
    Fence += '`';
  return Fence;
}

std::string escaped(llvm::StringRef Text) {
  std::string Out;
  for (auto [Index, C] : llvm::enumerate(Text)) {
    const bool MakesLink =
        Text.substr(Index).starts_with("://") ||
        (C == '.' && Text.take_front(Index).ends_with("www"));
    if (C == '<' || C == '>' || C == '&')
      Out += C == '<' ? "&lt;" : C == '>' ? "&gt;" : "&amp;";
    else if (C == '@')
      // No escape keeps a forge from notifying whoever has that name.
      Out += "<code>@</code>";
    else if (MakesLink || llvm::StringRef("\\`*_[]~$#").contains(C))
      Out += {'\\', C};
    else
      Out += C;
  }
  return Out;
}

std::string tableRow(const TableRow &Cells) {
  std::string Line = "|";
  for (const std::string &Cell : Cells)
    // A bar ends a cell even inside a code span.
    Line += " " + llvm::join(llvm::split(Cell, '|'), "\\|") + " |";
  return Line + "\n";
}

} // namespace

std::string code(llvm::StringRef Text) {
  const std::string Shown = printable(Text);
  const std::string Fence = fenceFor(Shown, 1);
  const char *Gap = Fence.size() > 1 ? " " : "";
  return Shown.empty() ? "" : Fence + Gap + Shown + Gap + Fence;
}

std::string prose(llvm::StringRef Text) {
  // Code spans that touch would run together.
  if (Text.count('`') % 2 != 0 || Text.contains("``"))
    return escaped(printable(Text));
  std::string Out;
  bool IsCode = false;
  for (llvm::StringRef Part : llvm::split(Text, '`')) {
    Out += IsCode ? code(Part) : escaped(printable(Part));
    IsCode = !IsCode;
  }
  return Out;
}

std::string fenced(llvm::StringRef Lines) {
  const std::string Fence = fenceFor(Lines, 3);
  return Fence + "text\n" + Lines.str() + Fence + "\n";
}

std::string table(const std::vector<TableRow> &Rows) {
  std::string Out =
      tableRow(Rows.front()) + tableRow(TableRow(Rows.front().size(), "---"));
  for (const TableRow &Row : llvm::drop_begin(Rows))
    Out += tableRow(Row);
  return Out;
}

} // namespace warplint::markdown
