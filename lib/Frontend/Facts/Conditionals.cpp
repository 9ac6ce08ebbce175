#include "Facts/Conditionals.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {
namespace {

struct Word {
  StringRef Text;
  bool IsName = false;
};

class DirectiveReader {
public:
  explicit DirectiveReader(StringRef Text) : Text(Text) {}

  /// \p Line is a logical line's tokens.
  void read(ArrayRef<Word> Line) {
    if (Line.front().Text != "#")
      return readCode(Line);
    const StringRef Kind = Line.size() > 1 ? Line[1].Text : "";
    const size_t At = offsetOf(Line.front());
    if (Kind.starts_with("el") || Kind == "endif")
      close(At);
    if (Kind.starts_with("el") || Kind.starts_with("if")) {
      LineNumber += Text.slice(std::exchange(Counted, At), At).count('\n');
      Open.push_back({.Begin = At, .Line = LineNumber});
    }
    if (Kind == "include" && Line.size() > 2 && Line[2].Text != "<")
      for (ConditionalBranch &Each : Open)
        Each.HasInclude = true;
    if (Kind == "define" && Line.size() > 2) {
      MacroDefinition &Made =
          Found.Macros[Line[2].Text].emplace_back(MacroDefinition{At});
      for (const Word &Each : Line.drop_front(3))
        Made.Body.push_back(Each.Text);
      // `#ifndef TILE` before `#define TILE 32` guards nothing.
      if (Open.size() == 1 && Line[2].Text == Guard &&
          (Made.Body.empty() || Guard.rtrim('_').ends_with("_H")) &&
          Found.Macros.size() == 1)
        GuardAt = Open.front().Begin;
    }
    Guard = Kind == "ifndef" && Line.size() > 2 && Found.Names.empty()
                ? Line[2].Text
                : "";
  }

  FileDirectives finish() {
    while (!Open.empty())
      close(Text.size());
    return std::move(Found);
  }

private:
  size_t offsetOf(const Word &Each) const {
    return Each.Text.data() - Text.data();
  }

  void readCode(ArrayRef<Word> Line) {
    for (const Word &Each : Line) {
      if (Each.IsName)
        Found.Names.emplace_back(offsetOf(Each), Each.Text);
      if (!Open.empty())
        Open.back().Code.push_back(Each.Text);
    }
  }

  void close(size_t At) {
    if (Open.empty())
      return;
    Open.back().End = At;
    if (Open.back().Begin != GuardAt)
      Found.Branches.push_back(std::move(Open.back()));
    Open.pop_back();
  }

  StringRef Text;
  FileDirectives Found;
  std::vector<ConditionalBranch> Open;
  /// The name of an `#ifndef` on the line before.
  StringRef Guard;
  std::optional<size_t> GuardAt;
  /// The line of the byte at Counted.
  unsigned LineNumber = 1;
  size_t Counted = 0;
};

} // namespace

FileDirectives readDirectives(StringRef Text, const LangOptions &Dialect) {
  DirectiveReader Reader(Text);
  Lexer Tokens({}, Dialect, Text.begin(), Text.begin(), Text.end());
  SmallVector<Word> Line;
  for (Token Next;;) {
    Tokens.LexFromRawLexer(Next);
    if ((Next.isAtStartOfLine() || Next.is(tok::eof)) && !Line.empty())
      Reader.read(std::exchange(Line, {}));
    if (Next.is(tok::eof))
      return Reader.finish();
    Line.push_back(
        {{Tokens.getBufferLocation() - Next.getLength(), Next.getLength()},
         Next.is(tok::raw_identifier)});
  }
}

} // namespace warplint
