// A place in a source file, as a plain value.

#ifndef WARPLINT_SUPPORT_SPAN_H
#define WARPLINT_SUPPORT_SPAN_H

#include <compare>
#include <string>

namespace warplint {

/// A range of source text. Lines and columns start at 1, columns count bytes,
/// and the end is one past the last byte. `File` is absolute until the driver
/// makes it relative to the working folder.
struct Span {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;

  /// The empty range at one position.
  static Span at(std::string File, unsigned Line, unsigned Column);

  Span start() const { return at(File, Line, Column); }

  /// Whether \p Other begins inside this range.
  bool containsStartOf(const Span &Other) const;

  auto operator<=>(const Span &) const = default;
};

} // namespace warplint

#endif
