// Plain walks over a function's statements, and over a file's raw tokens.

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {

bool anyStmt(const Stmt *Root, llvm::function_ref<bool(const Stmt *)> Test) {
  // Generated code has expressions too deep for recursion.
  SmallVector<const Stmt *, 32> Pending{Root};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    if (Test(S))
      return true;
    const size_t First = Pending.size();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      llvm::append_range(Pending, Lambda->capture_inits());
    else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
      Pending.push_back(Opaque->getSourceExpr());
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(S))
      Pending.push_back(Argument->getExpr());
    else if (const auto *Init = dyn_cast<CXXDefaultInitExpr>(S))
      Pending.push_back(Init->getExpr());
    else
      llvm::append_range(Pending, S->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
  return false;
}

void forEachStmt(const Stmt *Root, StmtCallback Visit) {
  anyStmt(Root, [&](const Stmt *S) {
    Visit(S);
    return false;
  });
}

void forEachStmt(const FunctionDecl *Function, StmtCallback Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      forEachStmt(Init->getInit(), Visit);
  forEachStmt(Function->getBody(), Visit);
}

SmallVector<const FunctionDecl *> bodiesOf(const LambdaExpr *Lambda) {
  const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator();
  if (!Generic)
    return {Lambda->getCallOperator()};
  return SmallVector<const FunctionDecl *>(Generic->specializations());
}

SmallVector<const FunctionDecl *, 1> functionsNamedBy(const Stmt *S) {
  SmallVector<const FunctionDecl *, 1> Named;
  const auto Add = [&](const NamedDecl *D) {
    if (const FunctionDecl *Function = D->getUnderlyingDecl()->getAsFunction())
      Named.push_back(Function->getCanonicalDecl());
  };
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    Add(Ref->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(S))
    Add(Member->getMemberDecl());
  else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
    Add(Construct->getConstructor());
  else if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    llvm::for_each(bodiesOf(Lambda), Add);
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(S))
    llvm::for_each(Overloads->decls(), Add);
  return Named;
}

void forEachRawToken(const ASTContext &Context, SourceRange Range,
                     llvm::function_ref<void(const Token &)> Visit) {
  if (Range.isInvalid())
    return;
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Expanded = Sources.getExpansionRange(Range);
  const auto [File, Offset] = Sources.getDecomposedLoc(Expanded.getBegin());
  const std::optional<StringRef> Text = Sources.getBufferDataOrNone(File);
  if (!Text)
    return;
  const bool EndsHere = Sources.getFileID(Expanded.getEnd()) == File;
  Lexer Lex(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text->begin(), Text->begin() + Offset, Text->end());
  Token Next;
  for (Lex.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lex.LexFromRawLexer(Next)) {
    if (EndsHere && Expanded.getEnd() < Next.getLocation())
      return;
    Visit(Next);
  }
}

} // namespace warplint
