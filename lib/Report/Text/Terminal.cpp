// Safe text, colour, figures and tables for the terminal.

#include "Text/Terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace warplint {
namespace {

constexpr unsigned TabWidth = 4;
constexpr llvm::UTF32 ControlPictures = 0x2400;
constexpr const char *Replacement = "\xEF\xBF\xBD";

/// Reads the character at \p Offset and steps over it.
llvm::UTF32 decode(std::string_view Text, size_t &Offset) {
  const auto *Begin = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  const llvm::UTF8 *Next = Begin + Offset;
  llvm::UTF32 Code = 0;
  if (llvm::convertUTF8Sequence(&Next, Begin + Text.size(), &Code,
                                llvm::strictConversion) != llvm::conversionOK)
    return Begin[Offset++];
  Offset = Next - Begin;
  return Code;
}

std::string encode(llvm::UTF32 Code) {
  char Buffer[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *End = Buffer;
  llvm::ConvertCodePointToUTF8(Code, End);
  return {Buffer, End};
}

bool isPlain(std::string_view Text) {
  return std::ranges::all_of(Text, llvm::isPrint);
}

unsigned widthOf(const std::string &Printable) {
  if (isPlain(Printable))
    return Printable.size();
  return std::max(llvm::sys::unicode::columnWidthUTF8(Printable), 0);
}

} // namespace

std::vector<Glyph> toGlyphs(std::string_view Text) {
  std::vector<Glyph> Glyphs;
  unsigned Column = 0;
  for (size_t Offset = 0; Offset < Text.size();) {
    Glyph Next{Offset};
    const llvm::UTF32 Code = decode(Text, Offset);
    if (Code == '\t')
      Next.Text.assign(TabWidth - Column % TabWidth, ' ');
    else if (Code < ' ')
      Next.Text = encode(ControlPictures + Code);
    else if (!llvm::sys::unicode::isPrintable(static_cast<int>(Code)))
      Next.Text = Replacement;
    else
      Next.Text = encode(Code);
    Next.Width = widthOf(Next.Text);
    Column += Next.Width;
    Glyphs.push_back(std::move(Next));
  }
  return Glyphs;
}

std::string printable(std::string_view Text) {
  if (isPlain(Text))
    return std::string(Text);
  std::string Shown;
  for (const Glyph &Next : toGlyphs(Text))
    Shown += Next.Text;
  return Shown;
}

std::string Painter::operator()(Style Look, std::string_view Text) const {
  if (!Colour || Text.empty())
    return std::string(Text);
  constexpr const char *Codes[] = {"1", "1;31", "1;33", "1;36", "1;34", "1;32"};
  return fmt::format("\x1b[{}m{}\x1b[0m", Codes[static_cast<int>(Look)], Text);
}

std::string placeOf(const Span &Where) {
  std::string Place = printable(Where.File);
  if (Where.Line != 0)
    Place += fmt::format(":{}", Where.Line);
  if (Where.Line != 0 && Where.Column != 0)
    Place += fmt::format(":{}", Where.Column);
  return Place;
}

std::string counted(uint64_t Count, std::string_view Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

std::string figure(double Value) {
  return fmt::format("{}", std::round(Value * 100) / 100);
}

std::string percent(double Fraction) {
  return figure(std::round(Fraction * 1000) / 10) + "%";
}

std::string bytes(uint64_t Count) {
  if (Count >= 1024 && Count % 256 == 0)
    return figure(static_cast<double>(Count) / 1024) + " KiB";
  return counted(Count, "byte");
}

std::string inWords(const std::vector<std::string> &Items) {
  std::string Text;
  for (size_t I = 0; I < Items.size(); ++I) {
    if (I != 0)
      Text += I + 1 == Items.size() ? " and " : ", ";
    Text += Items[I];
  }
  return Text;
}

Vocabulary Vocabulary::of(Language Lang) {
  if (Lang == Language::OpenCL)
    return {"work-item", "work-group", "__local", "__private"};
  return {};
}

Vocabulary Vocabulary::of(const KernelProfile &Kernel) {
  Vocabulary Words = of(Kernel.Lang);
  if (const std::optional<Target> GPU =
          llvm::expectedToOptional(findTarget(Kernel.Arch)))
    Words.Parts = termsOf(*GPU);
  return Words;
}

std::string drawTable(const std::vector<TableRow> &Rows, unsigned Indent) {
  std::vector<unsigned> Widths;
  for (const TableRow &Row : Rows) {
    Widths.resize(std::max(Widths.size(), Row.size()));
    for (size_t I = 0; I < Row.size(); ++I)
      Widths[I] = std::max(Widths[I], widthOf(printable(Row[I])));
  }
  std::string Text;
  for (const TableRow &Row : Rows) {
    std::string Line(Indent, ' ');
    for (size_t I = 0; I < Row.size(); ++I) {
      const std::string Cell = printable(Row[I]);
      Line += Cell + std::string(Widths[I] - widthOf(Cell) + 2, ' ');
    }
    Text += llvm::StringRef(Line).rtrim(' ');
    Text += '\n';
  }
  return Text;
}

} // namespace warplint
