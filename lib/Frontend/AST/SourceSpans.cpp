// Clang's source locations, to the spans and text that outlive the AST.

#include "AST/SourceSpans.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {

SourceSpans::SourceSpans(ASTContext &Context)
    : Context(Context), Sources(Context.getSourceManager()),
      Options(Context.getLangOpts()) {}

const std::string &SourceSpans::fileName(SourceLocation Loc) const {
  const FileID File = Sources.getFileID(Sources.getFileLoc(Loc));
  auto [Known, IsNew] = FileNames.try_emplace(File);
  if (!IsNew || File.isInvalid())
    return Known->second;
  if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
    llvm::SmallString<256> Path = Entry->getName();
    Sources.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Known->second = Path.str();
  }
  return Known->second;
}

bool SourceSpans::isUserFile(SourceLocation Loc) const {
  return Loc.isValid() &&
         !Sources.isInSystemHeader(Sources.getExpansionLoc(Loc)) &&
         !fileName(Loc).empty();
}

Span SourceSpans::at(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  return Span::at(fileName(Loc), Sources.getLineNumber(File, Offset),
                  Sources.getColumnNumber(File, Offset));
}

CharSourceRange SourceSpans::exactRange(SourceRange Tokens) const {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Tokens),
                                  Sources, Options);
}

CharSourceRange SourceSpans::fileRange(SourceRange Tokens) const {
  if (Tokens.getBegin().isInvalid())
    return {};
  if (CharSourceRange Exact = exactRange(Tokens); Exact.isValid())
    return Exact;
  if (Tokens.getEnd().isValid()) {
    const SourceRange Whole = Sources.getExpansionRange(Tokens).getAsRange();
    if (CharSourceRange Expanded = exactRange(Whole); Expanded.isValid())
      return Expanded;
  }
  return exactRange(Sources.getExpansionLoc(Tokens.getBegin()));
}

Span SourceSpans::between(CharSourceRange Chars) const {
  Span Result = at(Chars.getBegin());
  const Span End = at(Chars.getEnd());
  Result.EndLine = End.Line;
  Result.EndColumn = End.Column;
  return Result;
}

Span SourceSpans::span(SourceRange Tokens) const {
  return between(fileRange(Tokens));
}

std::optional<Span> SourceSpans::exactSpan(SourceRange Tokens) const {
  const CharSourceRange Chars = exactRange(Tokens);
  if (Chars.isInvalid())
    return std::nullopt;
  return between(Chars);
}

std::string SourceSpans::text(SourceRange Tokens) const {
  const CharSourceRange Chars = fileRange(Tokens);
  if (Chars.isInvalid())
    return {};
  // The lexer needs a buffer that ends in a null byte.
  const std::string Source =
      Lexer::getSourceText(Chars, Sources, Options).str();
  Lexer Lex(Chars.getBegin(), Options, Source.data(), Source.data(),
            Source.data() + Source.size());
  std::string Text;
  Token Next;
  for (Lex.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lex.LexFromRawLexer(Next)) {
    if (!Text.empty() && (Next.hasLeadingSpace() || Next.isAtStartOfLine()))
      Text += ' ';
    Text += Lexer::getSpelling(Next, Sources, Options);
  }
  return Text;
}

} // namespace warplint
