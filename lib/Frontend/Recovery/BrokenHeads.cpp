#include "Recovery/BrokenHeads.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {
namespace {

bool isWord(const Token &Next, StringRef Word) {
  return Next.is(tok::raw_identifier) && Next.getRawIdentifier() == Word;
}

bool resemblesKeyword(StringRef Word) {
  const std::string Bare = Word.trim('_').lower();
  return StringRef(Bare).edit_distance("global") <= 2 ||
         StringRef(Bare).edit_distance("kernel") <= 2;
}

/// The index after the brace that closes the first one.
size_t endOfBody(ArrayRef<Token> Tokens) {
  int Depth = 0;
  for (auto [Index, Next] : llvm::enumerate(Tokens))
    if (Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace); Depth == 0)
      return Index + 1;
  return Tokens.size();
}

} // namespace

std::optional<KernelTokens> kernelBehind(const ParseError &Error,
                                         const ParseLog &Log,
                                         const ASTContext &Context,
                                         bool IsWholeProgram) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Error.Id == diag::err_kern_call_not_global_function)
    return KernelTokens{
        Error.Loc, Error.Loc,
        StringRef(Error.Message).split('\'').second.rtrim('\'').str(),
        /*HasBody=*/true};
  // A stray semicolon parts a head from its body.
  if (Error.Id == diag::err_expected_unqualified_id ||
      Error.Id == diag::err_expected_either)
    for (const KernelTokens &Head : Log.Kernels)
      if (const std::optional<Token> Next =
              Lexer::findNextToken(Head.End, Sources, Context.getLangOpts());
          !Head.HasBody && Next && Next->is(tok::l_brace) &&
          Next->getLocation() == Error.Loc)
        return KernelTokens{Error.Loc, Error.Loc, Head.Name, /*HasBody=*/true};
  if (Error.Id != diag::err_unknown_typename || Error.Loc.isInvalid())
    return std::nullopt;
  const SourceLocation Start = Sources.getExpansionLoc(Error.Loc);
  const FileID File = Sources.getFileID(Start);
  const auto TokensIn = [&](SourceLocation From) {
    std::vector<Token> All;
    forEachRawToken(Context, {From, Sources.getLocForEndOfFile(File)},
                    [&](const Token &Next) { All.push_back(Next); });
    return All;
  };
  // Most such errors are about host types, so look at the line's start first.
  const StringRef Text =
      Sources.getBufferData(File).substr(Sources.getFileOffset(Start));
  const StringRef Head = Text.take_front(Text.find_first_of(";{}="));
  // A macro may stand for `void` too.
  const bool MayHoldVoid = StringRef(Error.Missing).contains("KERNEL");
  if (!(MayHoldVoid || Head.contains("void")) ||
      !Text.substr(Head.size()).starts_with("{"))
    return std::nullopt;

  const std::vector<Token> Tokens = TokensIn(Start);
  const auto Body = llvm::find_if(
      Tokens, [](const Token &Next) { return Next.is(tok::l_brace); });
  auto Void = std::find_if(Tokens.begin(), Body, [](const Token &Next) {
    return isWord(Next, "void");
  });
  if (MayHoldVoid && Body - Tokens.begin() > 2 && Tokens[2].is(tok::l_paren))
    Void = Tokens.begin();
  if (Body - Void < 3 || Void[1].isNot(tok::raw_identifier) ||
      Void[2].isNot(tok::l_paren))
    return std::nullopt;
  const auto Name = std::next(Void);
  const SourceLocation End =
      Body[endOfBody(ArrayRef(Tokens).drop_front(Body - Tokens.begin())) - 1]
          .getLocation();

  bool IsLaunched = false;
  bool IsCalled = false;
  const std::vector<Token> Whole = TokensIn(Sources.getLocForStartOfFile(File));
  for (auto [Use, After] : llvm::zip(Whole, llvm::drop_begin(Whole)))
    if (isWord(Use, Name->getRawIdentifier()) &&
        Use.getLocation() != Name->getLocation())
      (After.is(tok::lesslessless) ? IsLaunched : IsCalled) = true;
  const bool ReadsThreadId =
      llvm::any_of(Log.ThreadIdUses,
                   [&](SourceLocation Use) {
                     return Sources.isPointWithin(Sources.getExpansionLoc(Use),
                                                  Start, End);
                   }) ||
      (Context.getLangOpts().OpenCL && Log.Kernels.empty());
  if (!IsLaunched && !resemblesKeyword(Error.Missing) &&
      !(IsWholeProgram && ReadsThreadId && !IsCalled))
    return std::nullopt;
  return KernelTokens{Name->getLocation(), End, Name->getRawIdentifier().str(),
                      /*HasBody=*/true};
}

} // namespace warplint
