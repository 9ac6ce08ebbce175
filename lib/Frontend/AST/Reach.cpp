// What each kernel needs of the rest of the file.

#include "AST/Reach.h"

#include "AST/Kernels.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

Decl *definitionOf(Decl *D) {
  Decl *Definition = nullptr;
  if (auto *Function = dyn_cast<FunctionDecl>(D))
    Definition = Function->getDefinition();
  else if (auto *Variable = dyn_cast<VarDecl>(D))
    Definition = Variable->getInitializingDeclaration();
  else if (auto *Tag = dyn_cast<TagDecl>(D))
    Definition = Tag->getDefinition();
  return Definition ? Definition : D;
}

bool holdsFunctionPointer(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const RecordDecl *Record = Element->getAsRecordDecl();
  return Element->isFunctionPointerType() ||
         (Record && !Record->isInvalidDecl() &&
          llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
            return holdsFunctionPointer(Field->getType());
          }));
}

/// Finds the direct needs of one declaration.
class NeedFinder : public DynamicRecursiveASTVisitor {
public:
  NeedFinder() { ShouldVisitImplicitCode = true; }

  Reach::Node find(Decl &D) {
    VisitDecl(&D);
    if (auto *Function = dyn_cast<FunctionDecl>(&D))
      searchFunction(*Function);
    else if (auto *Variable = dyn_cast<VarDecl>(&D))
      searchVariable(*Variable);
    else if (auto *Record = dyn_cast<RecordDecl>(&D))
      searchRecord(*Record);
    else if (auto *Alias = dyn_cast<TypedefNameDecl>(&D))
      searchType(Alias->getTypeSourceInfo());
    if (CallsPointer)
      needFunctionTables(*D.getTranslationUnitDecl());
    return {Needs.takeVector(), Hole};
  }

  /// Local classes and lambdas are nodes of their own, if they are used.
  bool TraverseDecl(Decl *D) override {
    return !isa_and_present<VarDecl, BindingDecl, TypedefNameDecl>(D) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool TraverseLambdaExpr(LambdaExpr *Lambda) override {
    for (Expr *Capture : Lambda->capture_inits())
      TraverseStmt(Capture);
    return VisitExpr(Lambda);
  }

  bool VisitDecl(Decl *D) override {
    if (D->isInvalidDecl())
      noteHole(D->getLocation());
    if (const auto *Value = dyn_cast<ValueDecl>(D))
      needType(Value->getType());
    return true;
  }

  bool VisitExpr(Expr *E) override {
    if (isa<RecoveryExpr>(E) || (E->containsErrors() && E->isValueDependent()))
      noteHole(E->getExprLoc());
    needType(E->getType());
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override { return need(E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    return need(E->getMemberDecl());
  }
  bool VisitCallExpr(CallExpr *E) override {
    if (!E->getDirectCallee() &&
        E->getCallee()->getType()->isFunctionPointerType())
      CallsPointer = true;
    return true;
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return need(E->getConstructor());
  }
  bool VisitCXXInheritedCtorInitExpr(CXXInheritedCtorInitExpr *E) override {
    return need(E->getConstructor());
  }
  bool VisitCXXNewExpr(CXXNewExpr *E) override {
    return need(E->getOperatorNew()) && need(E->getOperatorDelete());
  }
  bool VisitCXXDeleteExpr(CXXDeleteExpr *E) override {
    needType(E->getDestroyedType());
    return need(E->getOperatorDelete());
  }
  bool VisitInitListExpr(InitListExpr *E) override {
    return TraverseStmt(E->getArrayFiller());
  }
  bool VisitTypedefType(TypedefType *T) override { return need(T->getDecl()); }
  bool VisitUsingType(UsingType *T) override {
    return need(T->getDecl()->getTargetDecl());
  }
  bool VisitTagType(TagType *T) override { return need(T->getDecl()); }

private:
  void noteHole(SourceLocation Loc) {
    if (Hole.isInvalid())
      Hole = Loc;
  }

  bool need(Decl *D) {
    if (!D || D->isTemplated())
      return true;
    if (D->isInvalidDecl())
      Needs.insert(D);
    if (isa<EnumConstantDecl>(D))
      D = cast<Decl>(D->getDeclContext());
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (Variable
            ? Variable->hasGlobalStorage() ||
                  Variable->getType().getAddressSpace() == LangAS::opencl_local
            : isa<FunctionDecl, TagDecl, TypedefNameDecl>(D))
      Needs.insert(definitionOf(D));
    return true;
  }

  /// What lies behind a pointer counts only once it is looked at.
  void needType(QualType Type) {
    if (!Type.isNull())
      need(Type->getBaseElementTypeUnsafe()->getAsTagDecl());
  }

  /// The host gets the address of a device function from a device variable,
  /// which no kernel need name.
  void needFunctionTables(const DeclContext &Scope) {
    for (Decl *D : Scope.decls()) {
      auto *Variable = dyn_cast<VarDecl>(D);
      if (auto *Template = dyn_cast<VarTemplateDecl>(D))
        for (VarDecl *Instance : Template->specializations())
          needIfFunctionTable(*Instance);
      else if (Variable)
        needIfFunctionTable(*Variable);
      else if (isa<NamespaceDecl, LinkageSpecDecl>(D))
        needFunctionTables(*cast<DeclContext>(D));
    }
  }

  void needIfFunctionTable(VarDecl &Variable) {
    if ((Variable.hasAttr<CUDADeviceAttr>() ||
         Variable.hasAttr<CUDAConstantAttr>()) &&
        Variable.hasInit() && holdsFunctionPointer(Variable.getType()))
      need(&Variable);
  }

  void searchType(const TypeSourceInfo *Type) {
    if (Type)
      TraverseTypeLoc(Type->getTypeLoc());
  }

  void searchFunction(FunctionDecl &Function) {
    if (!isDeviceFunction(Function))
      return;
    needType(Function.getReturnType());
    for (ParmVarDecl *Parameter : Function.parameters()) {
      VisitDecl(Parameter);
      searchType(Parameter->getTypeSourceInfo());
    }
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (CXXCtorInitializer *Initializer : Constructor->inits())
        TraverseStmt(Initializer->getInit());
    if (auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
      need(const_cast<FunctionDecl *>(Destructor->getOperatorDelete()));
    // A lambda's conversion to a pointer has calls that no body spells.
    if (auto *Method = dyn_cast<CXXMethodDecl>(&Function);
        Method && Method->getParent()->isLambda() &&
        isa<CXXConversionDecl>(Method))
      need(Method->getParent()->getLambdaCallOperator());
    TraverseStmt(Function.getBody());
  }

  void searchVariable(VarDecl &Variable) {
    searchType(Variable.getTypeSourceInfo());
    TraverseStmt(Variable.getInit());
  }

  void searchRecord(RecordDecl &Record) {
    for (FieldDecl *Field : Record.fields()) {
      VisitDecl(Field);
      if (!Field->getType()->isPointerType())
        searchType(Field->getTypeSourceInfo());
    }
    auto *Class = dyn_cast<CXXRecordDecl>(&Record);
    if (!Class || !Class->hasDefinition())
      return;
    for (const CXXBaseSpecifier &Base : Class->bases())
      needType(Base.getType());
    for (CXXMethodDecl *Method : Class->methods())
      if ((Method->isVirtual() || isa<CXXDestructorDecl>(Method)) &&
          isDeviceFunction(*Method))
        need(Method);
  }

  llvm::SetVector<Decl *, std::vector<Decl *>> Needs;
  SourceLocation Hole;
  bool CallsPointer = false;
};

} // namespace

const Reach::Node &Reach::nodeFor(Decl &D) {
  const auto [Known, IsNew] = Nodes.try_emplace(&D);
  if (IsNew)
    Known->second = NeedFinder().find(D);
  return Known->second;
}

std::vector<Decl *> Reach::from(Decl &Root) {
  llvm::SetVector<Decl *, std::vector<Decl *>> Reached;
  Reached.insert(&Root);
  for (size_t I = 0; I < Reached.size(); ++I)
    Reached.insert_range(nodeFor(*Reached[I]).Needs);
  return Reached.takeVector();
}

} // namespace warplint
