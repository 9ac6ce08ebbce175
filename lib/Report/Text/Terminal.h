// What every terminal format needs: safe text, colour, figures and tables.

#ifndef WARPLINT_REPORT_TEXT_TERMINAL_H
#define WARPLINT_REPORT_TEXT_TERMINAL_H

#include "warplint/Core/Profile.h"
#include "warplint/Hardware/Terms.h"
#include "warplint/Report/Printable.h"
#include "warplint/Support/Span.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warplint {

/// One character of the user's text, as it is shown.
struct Glyph {
  size_t ByteOffset = 0;
  std::string Text;
  unsigned Width = 1;
};

/// The characters of printable(Text).
std::vector<Glyph> toGlyphs(std::string_view Text);

enum class Style { Bold, Error, Warning, Note, Margin, Help };

struct Painter {
  bool Colour = false;

  /// \p Text must be printable already.
  std::string operator()(Style Look, std::string_view Text) const;
};

/// "a.cu:3:5", less what is not known.
std::string placeOf(const Span &Where);
/// "1 block", "2 blocks".
std::string counted(uint64_t Count, std::string_view Noun);
/// With at most two decimals.
std::string figure(double Value);
std::string percent(double Fraction);
/// "48 KiB" where that is exact, or else "1200 bytes".
std::string bytes(uint64_t Count);
/// "a", "a and b", "a, b and c".
std::string inWords(const std::vector<std::string> &Items);

/// The words of a kernel's language.
struct Vocabulary {
  std::string_view Thread = "thread";
  std::string_view Block = "block";
  std::string_view Shared = "shared";
  std::string_view Local = "local";

  HardwareTerms Parts;

  static Vocabulary of(Language Lang);
  /// With the terms of the kernel's target.
  static Vocabulary of(const KernelProfile &Kernel);
};

using TableRow = std::vector<std::string>;

/// Aligns the cells, which it makes printable, in columns.
std::string drawTable(const std::vector<TableRow> &Rows, unsigned Indent);

} // namespace warplint

#endif
