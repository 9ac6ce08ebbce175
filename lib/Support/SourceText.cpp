#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <algorithm>

namespace warplint {
namespace {

/// Steps over one character, and returns its UTF-16 code units.
int takeCharacter(llvm::StringRef &Rest) {
  const unsigned Size = std::max(
      1U, llvm::getUTF8SequenceSize(Rest.bytes_begin(), Rest.bytes_end()));
  Rest = Rest.drop_front(Size);
  return Size == 4 ? 2 : 1;
}

} // namespace

llvm::StringRef withoutByteOrderMark(llvm::StringRef Bytes) {
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes;
}

void endLinesWithFeeds(std::string &Bytes) {
  for (size_t At = 0; (At = Bytes.find('\r', At)) != std::string::npos; ++At)
    if (Bytes[At + 1] != '\n')
      Bytes[At] = '\n';
}

bool isValidUTF8(llvm::StringRef Bytes) { return llvm::json::isUTF8(Bytes); }

std::string toValidUTF8(llvm::StringRef Bytes) {
  return isValidUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

size_t utf16Length(llvm::StringRef Bytes) {
  size_t Length = 0;
  while (!Bytes.empty())
    Length += takeCharacter(Bytes);
  return Length;
}

SourceText::SourceText(std::string Given)
    : Bytes(std::move(Given)), LineStarts{0} {
  for (size_t I = 0; I < Bytes.size(); ++I)
    if (Bytes[I] == '\n' || (Bytes[I] == '\r' && Bytes[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
}

ByteRange SourceText::line(size_t Index) const {
  if (Index >= LineStarts.size())
    return {Bytes.size(), Bytes.size()};
  const size_t Begin = LineStarts[Index];
  return {Begin, std::min(Bytes.find_first_of("\r\n", Begin), Bytes.size())};
}

llvm::StringRef SourceText::lineBreak() const {
  return LineStarts.size() < 2 ? "\n" : slice({line(0).End, LineStarts[1]});
}

size_t SourceText::offsetOf(Position At) const {
  const ByteRange Line = line(At.Line);
  llvm::StringRef Rest = slice(Line);
  while (At.Character > 0 && !Rest.empty())
    At.Character -= takeCharacter(Rest);
  return Line.End - Rest.size();
}

size_t SourceText::indexOfLineAt(size_t Offset) const {
  return llvm::upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
}

Position SourceText::positionOf(size_t Offset) const {
  const size_t Index = indexOfLineAt(Offset);
  return {
      static_cast<int64_t>(Index),
      static_cast<int64_t>(utf16Length(slice({LineStarts[Index], Offset})))};
}

ByteRange SourceText::columnsOf(size_t Number) const {
  ByteRange Line = line(Number - 1);
  if (Number == 1)
    Line.Begin = Bytes.size() - withoutByteOrderMark(Bytes).size();
  return Line;
}

std::vector<std::string> SourceText::lines() const {
  std::vector<std::string> All;
  for (size_t Number = 1; Number <= LineStarts.size(); ++Number)
    All.emplace_back(slice(columnsOf(Number)));
  return All;
}

Span SourceText::spanOf(std::string File, ByteRange Range) const {
  const auto ColumnOf = [&](size_t Offset, size_t Number) -> unsigned {
    return Offset - std::min(Offset, columnsOf(Number).Begin) + 1;
  };
  const unsigned First = indexOfLineAt(Range.Begin) + 1;
  const unsigned Last = indexOfLineAt(Range.End) + 1;
  return {std::move(File), First, ColumnOf(Range.Begin, First), Last,
          ColumnOf(Range.End, Last)};
}

std::optional<ByteRange> SourceText::exactRangeOf(const Span &Where) const {
  const ByteRange Range = rangeOf(Where);
  return spanOf(Where.File, Range) == Where ? std::optional(Range)
                                            : std::nullopt;
}

ByteRange SourceText::rangeOf(const Span &Where) const {
  auto OffsetOf = [&](unsigned Number, unsigned Column) {
    const ByteRange Line = columnsOf(std::max(Number, 1U));
    return std::min(Line.Begin + std::max(Column, 1U) - 1, Line.End);
  };
  const size_t Begin = OffsetOf(Where.Line, Where.Column);
  return {Begin, std::max(Begin, OffsetOf(Where.EndLine, Where.EndColumn))};
}

} // namespace warplint
