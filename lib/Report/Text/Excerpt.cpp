// Draws source lines and their marks. Spans count bytes and terminals count
// cells, so each line is turned into glyphs before anything is placed under it.

#include "Text/Excerpt.h"

#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplint {
namespace {

/// A longer line is clipped to this many cells around its marks.
constexpr size_t MaxCells = 140;
constexpr size_t CellsBeforeMark = 40;
constexpr size_t MaxRepairedLines = 8;
constexpr std::string_view Ellipsis = "...";

size_t offsetOf(unsigned Column, const std::string &Line) {
  return std::min<size_t>(std::max(Column, 1U) - 1, Line.size());
}

size_t indentOf(const std::string &Line) {
  return std::min(Line.find_first_not_of(" \t"), Line.size());
}

/// The span with an end that is in the file and not before its start.
Span within(Span Where, const std::vector<std::string> &Lines) {
  if (std::pair(Where.EndLine, Where.EndColumn) <
          std::pair(Where.Line, Where.Column) ||
      Where.EndLine > Lines.size())
    return Where.start();
  return Where;
}

} // namespace

const std::vector<std::string> &SourceLines::of(const std::string &Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (std::optional<std::string> Bytes = Read(Path))
      Entry->second = SourceText(std::move(*Bytes)).lines();
  return Entry->second;
}

bool SourceLines::has(const Span &Where) {
  return Where.Line != 0 && Where.Line <= of(Where.File).size();
}

ExcerptDrawer::ExcerptDrawer(SourceLines &Sources, Painter Paint,
                             unsigned LastLine)
    : Sources(Sources), Paint(Paint),
      NumberWidth(std::max<size_t>(std::to_string(LastLine).size(), 2)) {}

std::string ExcerptDrawer::margin(std::string_view Sign) const {
  return std::string(NumberWidth + (Sign.size() == 1), ' ') +
         Paint(Style::Margin, Sign);
}

std::string ExcerptDrawer::drawLine(unsigned Number, MarkedLine Line) const {
  const std::vector<Glyph> Glyphs = toGlyphs(Line.Text);
  std::vector<size_t> Cells = {0};
  for (const Glyph &Next : Glyphs)
    Cells.push_back(Cells.back() + Next.Width);
  auto CellAt = [&](size_t Byte) {
    return Cells[llvm::partition_point(
                     Glyphs,
                     [&](const Glyph &G) { return G.ByteOffset < Byte; }) -
                 Glyphs.begin()];
  };

  std::string Out;
  size_t Left = 0;
  size_t Right = 0;
  size_t Lead = 0;
  auto ShowAround = [&](size_t Cell) {
    Left = Cells.back() <= MaxCells || Cell < MaxCells / 2
               ? 0
               : *llvm::lower_bound(Cells, Cell - CellsBeforeMark);
    Right = Left + MaxCells;
    std::string Shown(Left == 0 ? "" : Ellipsis);
    Lead = Shown.size();
    for (size_t I = 0; I < Glyphs.size(); ++I)
      if (Cells[I] >= Left && Cells[I + 1] <= Right)
        Shown += Glyphs[I].Text;
    if (Cells.back() > Right)
      Shown += Ellipsis;
    Out += Paint(Style::Margin, fmt::format("{:>{}} |", Number, NumberWidth));
    Out += llvm::StringRef(" " + Shown).rtrim(' ');
    Out += '\n';
  };

  llvm::sort(Line.Marks);
  ShowAround(Line.Marks.empty() ? 0 : CellAt(Line.Marks.front().Begin));

  // Marks share a row until one has text after it or they would overlap.
  std::string Row;
  size_t RowCells = 0;
  auto EndRow = [&] {
    if (!Row.empty())
      Out += margin("|") + " " + Row + "\n";
    Row.clear();
    RowCells = 0;
  };
  for (const Mark &Next : Line.Marks) {
    const size_t Begin = CellAt(Next.Begin);
    if (Begin >= Right && Cells.back() > Right) {
      EndRow();
      ShowAround(Begin);
    }
    const size_t Start = Begin - Left + Lead;
    if (Start < RowCells)
      EndRow();
    const size_t Length =
        std::max(std::min(CellAt(Next.End), Right), Begin + 1) - Begin;
    Row += std::string(Start - RowCells, ' ') +
           Paint(Next.Look, std::string(Length, Next.Underline) +
                                (Next.Text.empty() ? "" : " ") +
                                printable(Next.Text));
    RowCells = Start + Length;
    if (!Next.Text.empty())
      EndRow();
  }
  EndRow();
  return Out;
}

std::string
ExcerptDrawer::drawLines(const std::map<unsigned, MarkedLine> &Lines) const {
  std::string Out = margin("|") + "\n";
  unsigned Previous = 0;
  for (const auto &[Number, Line] : Lines) {
    if (Previous != 0 && Number != Previous + 1)
      Out += Paint(Style::Margin, Ellipsis) + "\n";
    Out += drawLine(Number, Line);
    Previous = Number;
  }
  return Out;
}

std::string ExcerptDrawer::drawLabels(const std::vector<Label> &Labels) const {
  const auto &Source = Sources.of(Labels.front().Where.File);
  std::map<unsigned, MarkedLine> Lines;
  for (const Label &Next : Labels) {
    const Span Where = within(Next.Where, Source);
    for (unsigned Number = Where.Line; Number <= Where.EndLine; ++Number) {
      // Of a long span, the first two lines and the last are enough.
      if (Number == Where.Line + 2 && Where.EndLine > Number + 1)
        Number = Where.EndLine;
      const std::string &Text = Source[Number - 1];
      const bool IsLast = Number == Where.EndLine;
      const bool HasColumn = Number == Where.Line && Where.Column != 0;
      Lines[Number].Text = Text;
      if (Text.empty() && !IsLast)
        continue;
      Lines[Number].Marks.push_back(
          {HasColumn ? offsetOf(Where.Column, Text) : indentOf(Text),
           IsLast ? offsetOf(Where.EndColumn, Text) : Text.size(),
           Next.Underline, Next.Look, IsLast ? Next.Text : ""});
    }
  }
  // One line takes no more room than the dots that would stand for it.
  for (const auto &Entry : Lines)
    if (const unsigned Number = Entry.first; Lines.contains(Number + 2))
      Lines[Number + 1].Text = Source[Number];
  return drawLines(Lines);
}

std::string ExcerptDrawer::drawEdits(const std::vector<Edit> &Edits) const {
  const auto &Source = Sources.of(Edits.front().Where.File);
  // Insertions at one point keep their order.
  std::multimap<Span, std::string> InOrder;
  for (const Edit &Next : Edits)
    InOrder.emplace(within(Next.Where, Source), Next.Text);

  // Lines are numbered as in the repaired file.
  std::map<unsigned, MarkedLine> Lines;
  unsigned Number = 0;
  // The source before this line and byte has been copied or replaced.
  unsigned OldLine = 0;
  size_t OldByte = 0;
  auto CopyUpTo = [&](size_t Byte) {
    if (OldLine != 0 && Byte > OldByte)
      Lines[Number].Text += Source[OldLine - 1].substr(OldByte, Byte - OldByte);
  };

  for (const auto &[Where, Text] : InOrder) {
    if (Where.Line > OldLine) {
      CopyUpTo(std::string::npos);
      Number += Where.Line - OldLine;
      OldLine = Where.Line;
      OldByte = 0;
    }
    const size_t Begin = offsetOf(Where.Column, Source[Where.Line - 1]);
    const size_t End = offsetOf(Where.EndColumn, Source[Where.EndLine - 1]);
    if (Where.Line < OldLine || Begin < OldByte)
      continue;
    CopyUpTo(Begin);

    // Replacing `32` by `32 + 1` reads best as an insertion.
    llvm::StringRef New = Text;
    const auto Old = llvm::StringRef(Source[OldLine - 1]).slice(Begin, End);
    const bool Inserts = Where.Line == Where.EndLine && New.consume_front(Old);
    if (Inserts)
      Lines[Number].Text += Old;
    const std::vector<std::string> Pieces =
        SourceText(std::string(New)).lines();
    for (size_t I = 0; I < Pieces.size(); ++I) {
      Number += I != 0;
      MarkedLine &Line = Lines[Number];
      const size_t Start = Line.Text.size();
      Line.Text += Pieces[I];
      if (Pieces.size() == 1 || indentOf(Pieces[I]) < Pieces[I].size())
        Line.Marks.push_back({Start == 0 ? indentOf(Pieces[I]) : Start,
                              Line.Text.size(), Inserts ? '+' : '~',
                              Style::Help});
    }
    OldLine = Where.EndLine;
    OldByte = End;
  }
  CopyUpTo(std::string::npos);

  if (Lines.size() <= MaxRepairedLines)
    return drawLines(Lines);
  const size_t LeftOut = Lines.size() - MaxRepairedLines;
  Lines.erase(std::next(Lines.begin(), MaxRepairedLines), Lines.end());
  return drawLines(Lines) + Paint(Style::Margin, Ellipsis) + " and " +
         counted(LeftOut, "more line") + "\n";
}

} // namespace warplint
