#include "Parse/Prefix.h"

#include "Setup/SourceFiles.h"
#include "warplint/Support/SourceText.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {
namespace {

constexpr llvm::StringLiteral SharedName = "/warplint-preamble.cu";
/// Each prefix holds its own text, so a generated file could have too many.
constexpr size_t MostPrefixes = 128;

/// A precompiled header forgets what some other pragmas do.
constexpr llvm::StringLiteral PlainPragmas[] = {
    "once", "warning", "comment", "nv_diag_suppress", "diag_suppress"};
constexpr llvm::StringLiteral PlainKeywords[] = {
    "include", "define", "undef", "if",    "ifdef",  "ifndef",
    "elif",    "else",   "endif", "error", "warning"};

struct DirectiveText {
  unsigned Offset = 0;
  /// From the `#` to the end of the last token.
  StringRef Whole;
  StringRef Keyword;
  StringRef FirstOperand;

  bool isPlain() const {
    return Keyword == "pragma" ? llvm::is_contained(PlainPragmas, FirstOperand)
                               : llvm::is_contained(PlainKeywords, Keyword);
  }

  bool isLiteralInclude() const {
    return Keyword == "include" && !Whole.contains('\n') &&
           (FirstOperand == "<" || FirstOperand.starts_with("\""));
  }
};

/// \p Text must be followed by a null byte.
std::vector<DirectiveText> leadingDirectives(StringRef Text) {
  LangOptions Language;
  Language.LineComment = Language.CPlusPlus = Language.CPlusPlus11 = true;
  Language.CPlusPlus14 = Language.RawStringLiterals = true;
  Lexer Lex(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  Token Next;
  const auto Advance = [&] {
    Lex.LexFromRawLexer(Next);
    return StringRef(Lex.getBufferLocation() - Next.getLength(),
                     Next.getLength());
  };
  std::vector<DirectiveText> Found;
  for (StringRef Word = Advance(); Next.is(tok::hash);) {
    SmallVector<StringRef> Words;
    do {
      Words.push_back(Word);
      Word = Advance();
    } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
    const char *Begin = Words.front().begin();
    const StringRef Whole(Begin, Words.back().end() - Begin);
    Words.resize(3);
    Found.push_back({static_cast<unsigned>(Begin - Text.begin()), Whole,
                     Words[1], Words[2]});
  }
  return Found;
}

int depthChange(const DirectiveText &Each) {
  return Each.Keyword.starts_with("if") - (Each.Keyword == "endif");
}

/// -1 if the first two are an include guard, which then counts as no `#if`.
int startingDepth(ArrayRef<DirectiveText> All) {
  if (All.size() < 2 || All[0].Keyword != "ifndef" ||
      All[1].Keyword != "define" || All[0].FirstOperand != All[1].FirstOperand)
    return 0;
  // A default for a macro ends among the directives, and a guard after them.
  int Depth = 0;
  for (const DirectiveText &Each : All) {
    Depth += depthChange(Each);
    if (Depth == 0 || (Depth == 1 && Each.Keyword.starts_with("el")))
      return 0;
  }
  return -1;
}

} // namespace

unsigned Prefix::offsetInFile(unsigned Offset) const {
  const StringRef Before = StringRef(Text).take_front(Offset);
  const size_t Line = Before.count('\n');
  if (Line >= LineOffsets.size())
    return std::min(Offset, NumBytes);
  return LineOffsets[Line] + (Before.size() - (Before.rfind('\n') + 1));
}

std::vector<StringRef> leadingIncludes(StringRef Text) {
  std::vector<StringRef> Names;
  const std::vector<DirectiveText> Directives =
      leadingDirectives(withoutByteOrderMark(Text));
  int Depth = startingDepth(Directives);
  for (const DirectiveText &Each : Directives) {
    Depth += depthChange(Each);
    if (Depth == 0 && Each.isLiteralInclude())
      Names.push_back(Each.Whole.split(Each.Keyword).second.trim(" \t<>\""));
  }
  return Names;
}

std::vector<Prefix> prefixesOf(const std::string &Path, StringRef Text) {
  // The parser's buffer has none.
  Text = withoutByteOrderMark(Text);
  Prefix Shared{.Path = (BuiltinRoot + SharedName).str()};
  std::vector<Prefix> All = {Shared};
  bool CanShare = true;
  bool HasNewInclude = false;
  const std::vector<DirectiveText> Directives = leadingDirectives(Text);
  int Depth = startingDepth(Directives);
  for (const DirectiveText &Each : Directives) {
    Depth += depthChange(Each);
    if (!Each.isPlain() || Depth < 0 || All.size() == MostPrefixes)
      break;
    CanShare &= Each.isLiteralInclude();
    HasNewInclude |= Each.Keyword == "include";
    if (Depth > 0 || !std::exchange(HasNewInclude, false))
      continue;
    const unsigned End = Each.Offset + Each.Whole.size();
    if (!CanShare) {
      All.push_back({.Path = Path,
                     .Text = (Text.take_front(End) + "\n").str(),
                     .NumBytes = End,
                     .HasOnlyAngledIncludes = false});
      continue;
    }
    Shared.Text += (Each.Whole + "\n").str();
    Shared.NumBytes = End;
    Shared.LineOffsets.push_back(Each.Offset);
    if (Each.FirstOperand != "<") {
      Shared.HasOnlyAngledIncludes = false;
      Shared.Path = (llvm::sys::path::parent_path(Path) + SharedName).str();
    }
    All.push_back(Shared);
  }
  return All;
}

} // namespace warplint
