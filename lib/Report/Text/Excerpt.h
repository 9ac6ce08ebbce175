// Lines of the user's source, with marks under them.

#ifndef WARPLINT_REPORT_TEXT_EXCERPT_H
#define WARPLINT_REPORT_TEXT_EXCERPT_H

#include "Text/Terminal.h"

#include "warplint/Report/Render.h"

#include <map>
#include <string>
#include <vector>

namespace warplint {

/// Reads each file once.
class SourceLines {
public:
  explicit SourceLines(SourceReader Read) : Read(std::move(Read)) {}

  /// With no byte order mark or line ends; none if the file cannot be read.
  const std::vector<std::string> &of(const std::string &Path);

  /// As they were saved.
  std::optional<std::string> bytesOf(const std::string &Path) const {
    return Read(Path);
  }

  /// Whether the file is there and still has the line where \p Where begins.
  bool has(const Span &Where);

private:
  SourceReader Read;
  std::map<std::string, std::vector<std::string>> Files;
};

struct Label {
  Span Where;
  std::string Text;
  char Underline = '-';
  Style Look = Style::Margin;
};

/// Draws the excerpts of one finding, which share a margin.
class ExcerptDrawer {
public:
  ExcerptDrawer(SourceLines &Sources, Painter Paint, unsigned LastLine);

  /// \p Sign, which is "|", "=" or an arrow, after the margin.
  std::string margin(std::string_view Sign) const;

  /// The labels must be in one file, and SourceLines::has() each.
  std::string drawLabels(const std::vector<Label> &Labels) const;

  /// The lines as they are after the edits, which likewise are in one file.
  std::string drawEdits(const std::vector<Edit> &Edits) const;

private:
  /// Under the bytes from Begin to End of one line.
  struct Mark {
    size_t Begin = 0;
    size_t End = 0;
    char Underline = '-';
    Style Look = Style::Margin;
    std::string Text;

    auto operator<=>(const Mark &) const = default;
  };
  struct MarkedLine {
    std::string Text;
    std::vector<Mark> Marks;
  };

  std::string drawLine(unsigned Number, MarkedLine Line) const;
  std::string drawLines(const std::map<unsigned, MarkedLine> &Lines) const;

  SourceLines &Sources;
  Painter Paint;
  unsigned NumberWidth;
};

} // namespace warplint

#endif
