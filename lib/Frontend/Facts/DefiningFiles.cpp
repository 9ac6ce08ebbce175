#include "Facts/DefiningFiles.h"

#include "AST/SourceSpans.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {

class DefiningFiles::Reader : public DynamicRecursiveASTVisitor {
public:
  Reader(const SourceSpans &Spans, Mentions &Found)
      : Spans(Spans), Found(Found) {}

  bool VisitStmt(Stmt *S) override {
    if (S->children().empty() || isa<BinaryOperator>(S))
      addMacros(isa<Expr>(S) ? cast<Expr>(S)->getExprLoc() : S->getBeginLoc());
    return true;
  }
  bool VisitTypeLoc(TypeLoc Name) override {
    addMacros(Name.getBeginLoc());
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    return follow(Name->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *Name) override {
    return follow(Name->getMemberDecl());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) override {
    return follow(Name.getDecl());
  }
  bool VisitTagTypeLoc(TagTypeLoc Name) override {
    return follow(Name.getDecl()->getDefinitionOrSelf());
  }

private:
  void addFile(SourceLocation Loc) {
    if (Spans.isUserFile(Loc))
      Found.Files.insert(Spans.fileName(Loc));
  }

  /// Where each macro is defined that has a part in the token at \p Loc.
  void addMacros(SourceLocation Loc) {
    const SourceManager &Sources = Spans.context().getSourceManager();
    for (; Loc.isMacroID(); Loc = Sources.getImmediateMacroCallerLoc(Loc))
      addFile(Sources.getSpellingLoc(Loc));
  }

  bool follow(const Decl *Named) {
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    if (Function)
      Named = Function->getDefinition();
    if (!Named || !Spans.isUserFile(Named->getLocation()) ||
        (!Function && Named->getParentFunctionOrMethod()))
      return true;
    if (!Function || Function->getReturnType()->isIntegerType() ||
        Function->getReturnType()->isPointerOrReferenceType())
      addFile(Named->getLocation());
    Found.Declarations.insert(Named);
    return true;
  }

  const SourceSpans &Spans;
  Mentions &Found;
};

std::set<std::string> DefiningFiles::of(const FunctionDecl &Kernel) {
  std::set<std::string> Files;
  llvm::SetVector<const Decl *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const auto [Entry, IsNew] = Read.try_emplace(Reached[Next]);
    if (IsNew)
      Reader(Spans, Entry->second)
          .TraverseDecl(const_cast<Decl *>(Reached[Next]));
    Files.insert(Entry->second.Files.begin(), Entry->second.Files.end());
    Reached.insert_range(Entry->second.Declarations);
  }
  return Files;
}

} // namespace warplint
