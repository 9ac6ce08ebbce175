// A file's text, and the three ways to name a place in it: byte offsets, the
// lines and byte columns of a Span, and the UTF-16 columns of LSP and SARIF.

#ifndef WARPLINT_SUPPORT_SOURCETEXT_H
#define WARPLINT_SUPPORT_SOURCETEXT_H

#include "warplint/Support/Span.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

llvm::StringRef withoutByteOrderMark(llvm::StringRef Bytes);

/// Turns each lone CR, with which old Macs end a line, into LF.
void endLinesWithFeeds(std::string &Bytes);

bool isValidUTF8(llvm::StringRef Bytes);
/// With U+FFFD for what is not UTF-8.
std::string toValidUTF8(llvm::StringRef Bytes);

/// How many UTF-16 code units \p Bytes are. A byte that is not UTF-8 is one.
size_t utf16Length(llvm::StringRef Bytes);

/// From 0, in UTF-16 code units.
struct Position {
  int64_t Line = 0;
  int64_t Character = 0;

  auto operator<=>(const Position &) const = default;
};

struct ByteRange {
  size_t Begin = 0;
  size_t End = 0;

  size_t size() const { return End - Begin; }
  /// Whether they overlap or meet.
  bool touches(const ByteRange &Other) const {
    return Begin <= Other.End && Other.Begin <= End;
  }
  auto operator<=>(const ByteRange &) const = default;
};

/// Lines end at LF, CRLF or a lone CR. A byte that is not UTF-8 is a character.
/// A place past the end of its line, or of the text, means that end. The
/// columns of a Span do not count a byte order mark.
class SourceText {
public:
  explicit SourceText(std::string Bytes);

  llvm::StringRef bytes() const { return Bytes; }
  /// Without its line break.
  ByteRange line(size_t Index) const;
  llvm::StringRef slice(ByteRange Range) const {
    return bytes().slice(Range.Begin, Range.End);
  }
  /// Without their breaks, or a byte order mark.
  std::vector<std::string> lines() const;
  /// The one that ends the first line.
  llvm::StringRef lineBreak() const;

  size_t offsetOf(Position At) const;
  Position positionOf(size_t Offset) const;
  ByteRange rangeOf(const Span &Where) const;
  /// Nothing if the text has no such place.
  std::optional<ByteRange> exactRangeOf(const Span &Where) const;
  Span spanOf(std::string File, ByteRange Range) const;

private:
  size_t indexOfLineAt(size_t Offset) const;
  /// The bytes that the columns of line \p Number, from 1, count.
  ByteRange columnsOf(size_t Number) const;

  std::string Bytes;
  std::vector<size_t> LineStarts;
};

} // namespace warplint

#endif
