// Clang leaves some broken statements out of the AST. Only their text shows
// what they may change: names that no node of the AST accounts for.

#include "Launches/HostProgram.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace warplint::host {
namespace {

/// Follows the directives in a function's text, to tell where `#if 0` or a
/// macro that was never defined has surely left text out.
class Exclusions {
public:
  explicit Exclusions(ASTContext &Context) : Context(Context) {}

  /// Whether \p Next, the token after the last one, may have been compiled.
  bool admit(const Token &Next) {
    if (Next.isAtStartOfLine()) {
      finishDirective();
      InDirective = Next.is(tok::hash);
    } else if (InDirective && !Next.isOneOf(tok::l_paren, tok::r_paren)) {
      Words.push_back(Next.is(tok::raw_identifier) ? Next.getRawIdentifier()
                      : Next.isLiteral()
                          ? StringRef(Next.getLiteralData(), Next.getLength())
                          : "?");
    }
    return !llvm::is_contained(Open, State::Out);
  }

private:
  enum class State { Out, In, Unsure };

  void finishDirective() {
    if (Words.empty())
      return;
    llvm::erase(Words, "defined");
    const StringRef Keyword = Words.empty() ? "" : Words[0];
    const bool IsFalse =
        Words.size() == 2 &&
        (Words[1] == "0" ||
         (isValidAsciiIdentifier(Words[1]) && Words[1] != "true" &&
          !Context.Idents.get(Words[1]).hadMacroDefinition()));
    if (Keyword.starts_with("if"))
      Open.push_back(!IsFalse              ? State::Unsure
                     : Keyword == "ifndef" ? State::In
                                           : State::Out);
    else if (!Open.empty() && Keyword.starts_with("el"))
      Open.back() = Open.back() == State::In ? State::Out : State::Unsure;
    else if (!Open.empty() && Keyword == "endif")
      Open.pop_back();
    Words.clear();
  }

  ASTContext &Context;
  SmallVector<State> Open;
  SmallVector<StringRef> Words;
  bool InDirective = false;
};

} // namespace

void Program::findDroppedStmtRefs(ASTContext &Context) {
  const auto Own =
      llvm::make_filter_range(Functions, [&](const FunctionSummary *Summary) {
        return &Summary->Definition->getASTContext() == &Context;
      });
  const SourceManager &Sources = Context.getSourceManager();
  llvm::DenseSet<SourceLocation> Explained;
  const auto Explain = [&](const Stmt *S) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declaration->decls())
        Explained.insert(Sources.getSpellingLoc(D->getLocation()));
    else if (isa<DeclRefExpr, MemberExpr>(S))
      Explained.insert(Sources.getSpellingLoc(cast<Expr>(S)->getExprLoc()));
  };
  for (const FunctionSummary *Summary : Own) {
    forEachStmt(Summary->Definition, Explain);
    for (const ParmVarDecl *Parameter : Summary->Definition->parameters())
      Explained.insert(Sources.getSpellingLoc(Parameter->getLocation()));
  }
  llvm::StringMap<SmallVector<const VarDecl *, 1>> GlobalsByName;
  for (const VarDecl *Var : Globals)
    if (Var->getIdentifier() && &Var->getASTContext() == &Context)
      GlobalsByName[Var->getName()].push_back(Var);

  for (FunctionSummary *Summary : Own) {
    const FunctionDecl *Function = Summary->Definition;
    llvm::StringMap<SmallVector<const ValueDecl *, 1>> Visible;
    const auto Add = [&](const Decl *D) {
      const auto *Var = dyn_cast<VarDecl>(D);
      if (Var && Var->getIdentifier() &&
          !llvm::is_contained(Visible[Var->getName()], Var))
        Visible[Var->getName()].push_back(Var);
    };
    llvm::for_each(Function->parameters(), Add);
    forEachStmt(Function, [&](const Stmt *S) {
      if (const auto *Declaration = dyn_cast<DeclStmt>(S))
        llvm::for_each(Declaration->decls(), Add);
    });
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);

    Exclusions Directives(Context);
    bool IsMember = false;
    bool InLaunch = false;
    bool InAssertion = false;
    forEachRawToken(
        Context, Function->getBody()->getSourceRange(), [&](const Token &Next) {
          if (!Directives.admit(Next))
            return;
          InLaunch = Next.is(tok::lesslessless) ||
                     (InLaunch &&
                      !Next.isOneOf(tok::greatergreatergreater, tok::semi));
          // With NDEBUG an assertion leaves no node, and it changes nothing.
          InAssertion = Next.is(tok::raw_identifier)
                            ? InAssertion || Next.getRawIdentifier() == "assert"
                            : InAssertion && Next.isNot(tok::semi);
          if (std::exchange(IsMember, Next.isOneOf(tok::period, tok::arrow)) ||
              InLaunch || InAssertion || Next.isNot(tok::raw_identifier) ||
              Explained.contains(Next.getLocation()))
            return;
          const StringRef Name = Next.getRawIdentifier();
          for (const VarDecl *Var : GlobalsByName.lookup(Name)) {
            Changed.insert(keyOf(Var));
            noteMention(Var, Startup);
            if (IsLinked) {
              Summary->Globals[link(Var)] = true;
              Summary->DroppedRefs.emplace_back(Next.getLocation(), Var);
            }
          }
          if (Name.contains("NonPortableClusterSize"))
            Attributes.allowAllNonPortable();
          for (const ValueDecl *Var : Visible.lookup(Name)) {
            Changed.insert(Var->getCanonicalDecl());
            noteMention(Var, Startup);
            Summary->DroppedRefs.emplace_back(Next.getLocation(), Var);
          }
          if (Method &&
              Method->getParent()->hasMemberName(&Context.Idents.get(Name)))
            Summary->DroppedRefs.emplace_back(Next.getLocation(), nullptr);
        });
  }
}

} // namespace warplint::host
