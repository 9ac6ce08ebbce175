// The text is lexed raw, and not by the preprocessor, so that a header gives
// the same answer whether it was parsed, precompiled or is an unsaved buffer.

#include "Results/NoLint.h"

#include "warplint/Support/SourceText.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;

constexpr StringRef Keyword = "NOLINT";

class Scanner {
public:
  Scanner(StringRef Bytes, const std::string &Path)
      : Text(Bytes.str()), Path(Path) {}

  std::vector<NoLint> scan() {
    clang::LangOptions Dialect;
    Dialect.LineComment = Dialect.RawStringLiterals = true;
    Dialect.CPlusPlus = Dialect.CPlusPlus11 = Dialect.CPlusPlus14 = true;
    const StringRef Bytes = Text.bytes();
    clang::Lexer Tokens({}, Dialect, Bytes.begin(), Bytes.begin(), Bytes.end());
    Tokens.SetCommentRetentionState(true);
    bool AfterHash = false;
    for (clang::Token Next;
         Tokens.LexFromRawLexer(Next), Next.isNot(clang::tok::eof);
         AfterHash = Next.is(clang::tok::hash)) {
      const StringRef Spelling(Tokens.getBufferLocation() - Next.getLength(),
                               Next.getLength());
      if (Next.is(clang::tok::comment))
        readComment(Spelling);
      else if (AfterHash)
        IfDepth += llvm::is_contained({"if", "ifdef", "ifndef"}, Spelling) -
                   (Spelling == "endif");
    }
    return std::move(Found);
  }

private:
  Span placeOf(StringRef Part) const {
    const size_t At = Part.data() - Text.bytes().data();
    return Text.spanOf(Path, {At, At + Part.size()});
  }

  void readComment(StringRef Comment) {
    for (size_t At = Comment.find(Keyword); At != StringRef::npos;
         At = Comment.find(Keyword, At + 1)) {
      const StringRef Rest =
          Comment.slice(At, Comment.find_first_of("\r\n", At));
      const StringRef Word = Rest.take_while(llvm::isAlpha);
      const size_t Close = Rest.find(')');
      const bool HasList = Rest.drop_front(Word.size()).starts_with("(") &&
                           Close != StringRef::npos;
      NoLint Read{.Where = placeOf(HasList ? Rest.take_front(Close + 1) : Word),
                  .Conditional = IfDepth > 0};
      const StringRef List = HasList ? Rest.slice(Word.size() + 1, Close) : "*";
      for (StringRef Name : llvm::split(List, ','))
        Read.Rules.push_back(Name.trim().str());
      add(Word.drop_front(Keyword.size()), std::move(Read));
    }
  }

  void add(StringRef Kind, NoLint Read) {
    const unsigned Line = Read.Where.Line;
    if (Kind.empty() || Kind == "NEXTLINE") {
      Read.FirstLine = Read.LastLine = Line + !Kind.empty();
    } else if (Kind == "BEGIN") {
      Read.Missing = "NOLINTEND";
    } else if (Kind == "END") {
      for (NoLint &Open : llvm::reverse(Found)) {
        if (Open.Missing != "NOLINTEND" || Open.Rules != Read.Rules)
          continue;
        Open.Missing = "";
        Open.FirstLine = Open.Where.Line;
        Open.LastLine = Line;
        return;
      }
      Read.Missing = "NOLINTBEGIN";
    } else {
      return;
    }
    Found.push_back(std::move(Read));
  }

  const SourceText Text;
  const std::string &Path;
  int IfDepth = 0;
  std::vector<NoLint> Found;
};

} // namespace

std::vector<NoLint> readNoLints(StringRef Text, const std::string &Path) {
  if (!Text.contains(Keyword))
    return {};
  return Scanner(Text, Path).scan();
}

} // namespace warplint
