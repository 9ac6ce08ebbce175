// Joins the functions and globals of several files into one program.

#include "Launches/HostProgram.h"

#include "Launches/LinkNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint::host {

void Program::addLinkNames(const Decl *D) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (const Decl *Inner : cast<DeclContext>(D)->decls())
      addLinkNames(Inner);
    return;
  }
  const auto *Named = dyn_cast<NamedDecl>(D);
  if (!isa<FunctionDecl, VarDecl>(D) || D->isTemplated() ||
      !Named->isExternallyVisible())
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    if (const LinkName Name = linkNameOf(*Function);
        Function->doesThisDeclarationHaveABody())
      Exported.emplace(Name.Name,
                       std::pair(Name, Function->getCanonicalDecl()));
  } else if (const auto *Var = cast<VarDecl>(D);
             Var->isThisDeclarationADefinition()) {
    const VarDecl *&First = ExportedGlobals[Var->getQualifiedNameAsString()];
    if (!First || (Var->hasInit() && !First->hasInit()))
      First = Var;
  }
}

const FunctionDecl *Program::link(const FunctionDecl *Function) const {
  Function = Function->getCanonicalDecl();
  if (!IsLinked || Function->hasBody() || !isUsers(*Function))
    return Function;
  const auto [Known, IsNew] = Linked.try_emplace(Function, Function);
  if (!IsNew)
    return Known->second;
  const LinkName Wanted = linkNameOf(*Function);
  for (const auto &[Name, Entry] :
       llvm::make_range(Exported.equal_range(Wanted.Name)))
    if (Entry.first.matches(Wanted))
      return Known->second = Entry.second;
  return Function;
}

const VarDecl *Program::link(const VarDecl *Var) const {
  if (IsLinked && Var->hasGlobalStorage() && !Var->isStaticLocal() &&
      Var->isExternallyVisible())
    if (const auto Found =
            ExportedGlobals.find(Var->getQualifiedNameAsString());
        Found != ExportedGlobals.end())
      Var = Found->second;
  return Var->getCanonicalDecl();
}

const Decl *Program::keyOf(const Decl *D) const {
  const auto *Var = dyn_cast<VarDecl>(D);
  return Var ? link(Var) : D->getCanonicalDecl();
}

bool Program::isForeignLauncher(const FunctionDecl *Function) const {
  return Function && !ForeignLaunchers.empty() && !Function->hasBody() &&
         !Function->hasAttr<CUDAGlobalAttr>() &&
         ForeignLaunchers.contains(plainNameOf(Function).str()) &&
         isUsers(*Function);
}

void Program::noteLinks(const Stmt *S, FunctionSummary &Summary) {
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    Callees.insert(Call->getCallee()->IgnoreParenImpCasts());
    Summary.UsesNamedApi |=
        namedApiOf(Call->getDirectCallee()) != NamedApi::None;
  }
  const auto *Ref = dyn_cast<DeclRefExpr>(S);
  if (!Ref)
    return;
  if (const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
      Var && Var->isFileVarDecl())
    Summary.Globals[link(Var)] |= !isRead(Ref);
  if (const auto *Function = dyn_cast<FunctionDecl>(Ref->getDecl());
      isForeignLauncher(Function) && !Callees.contains(Ref))
    EscapedLaunchers.push_back(Function->getCanonicalDecl());
}

std::vector<const VarDecl *> Program::changedGlobals() const {
  llvm::SetVector<const VarDecl *, std::vector<const VarDecl *>> Found;
  for (const VarDecl *Var : Globals)
    if (IsLinked && !isFixed(link(Var)) && !Var->isInvalidDecl() &&
        !Var->hasAttr<CUDADeviceAttr>() && !Var->hasAttr<CUDAConstantAttr>())
      Found.insert(link(Var));
  return Found.takeVector();
}

const llvm::MapVector<const VarDecl *, bool> &
Program::globalsReachedBy(const FunctionSummary &Function) const {
  const auto [Entry, IsNew] = Reached.try_emplace(&Function);
  llvm::SetVector<const FunctionSummary *> All;
  if (IsNew)
    All.insert(&Function);
  for (size_t Next = 0; Next < All.size(); ++Next) {
    for (const auto &[Var, IsChanged] : All[Next]->Globals)
      Entry->second[Var] |= IsChanged;
    for (const FunctionDecl *Named : All[Next]->Named)
      if (const FunctionSummary *Callee = summary(Named))
        All.insert(Callee);
  }
  return Entry->second;
}

} // namespace warplint::host
