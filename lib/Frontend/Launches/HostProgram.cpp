// Indexes the user's functions and variables for the host interpreter.

#include "Launches/HostProgram.h"

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "AST/SystemCode.h"
#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint::host {
namespace {

bool hasIrregularJumps(const Stmt *Body) {
  llvm::DenseSet<const LabelDecl *> Ahead;
  const SmallVector<const Stmt *> Statements(Body->children());
  for (const Stmt *S : llvm::reverse(Statements)) {
    if (anyStmt(S, [&](const Stmt *Part) {
          const auto *Jump = dyn_cast<GotoStmt>(Part);
          return Jump ? !Ahead.contains(Jump->getLabel())
                      : isa<IndirectGotoStmt>(Part);
        }))
      return true;
    while (const auto *Label = dyn_cast_or_null<LabelStmt>(S)) {
      Ahead.insert(Label->getDecl());
      S = Label->getSubStmt();
    }
  }
  return false;
}

} // namespace

bool isTensorMap(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  return Record && Record->getName() == "CUtensorMap_st";
}

const FieldDecl *fieldNamed(QualType Type, StringRef Name) {
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    for (const FieldDecl *Field : Record->fields())
      if (Field->getName() == Name)
        return Field;
  return nullptr;
}

ArrayRef<CXXBaseSpecifier> basesOf(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  return {Class->bases_begin(), Class->bases_end()};
}

StringRef plainNameOf(const FunctionDecl *Function) {
  return Function && Function->getIdentifier() ? Function->getName() : "";
}

NamedApi namedApiOf(const FunctionDecl *Function) {
  if (!Function || Function->hasBody())
    return NamedApi::None;
  const StringRef Name = plainNameOf(Function);
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  using enum NamedApi;
  const NamedApi Known =
      llvm::StringSwitch<NamedApi>(Name)
          .Case("clCreateProgramWithSource", CreateProgram)
          .Cases({"clBuildProgram", "clCompileProgram"}, BuildProgram)
          .Case("clCreateBuffer", CreateBuffer)
          .Case("clSetKernelArg", SetArgument)
          .Case("clCreateKernel", CreateKernel)
          .Case("clEnqueueNDRangeKernel", Enqueue)
          .Case("clEnqueueTask", EnqueueTask)
          .Cases({"cuModuleGetFunction", "cuLibraryGetKernel",
                  "hipModuleGetFunction"},
                 GetFunction)
          .Cases({"cuLaunchKernel", "cuLaunchCooperativeKernel",
                  "hipModuleLaunchKernel", "hipModuleLaunchCooperativeKernel"},
                 LaunchFunction)
          .Cases({"nvrtcCompileProgram", "hiprtcCompileProgram"}, BuildProgram)
          .Default(None);
  return Known == None && Name.starts_with("cl") &&
                 Sources
                     .getFilename(
                         Sources.getExpansionLoc(Function->getLocation()))
                     .starts_with(OpenCLHeaders)
             ? Other
             : Known;
}

CallParts partsOf(const Stmt *S) {
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return {Call->getCallee(), SmallVector<const Expr *>(Call->arguments())};
  const auto *Broken = dyn_cast<RecoveryExpr>(S);
  if (!Broken || Broken->subExpressions().empty())
    return {};
  const ArrayRef<const Expr *> Parts = Broken->subExpressions();
  if (Parts[0]->getBeginLoc() != Broken->getBeginLoc())
    return {};
  return {Parts[0], SmallVector<const Expr *>(Parts.drop_front())};
}

LaunchForm launchFormOf(const Stmt *S) {
  if (isa<CUDAKernelCallExpr>(S))
    return LaunchForm::Chevrons;
  const CallParts Call = partsOf(S);
  if (!Call.Callee)
    return LaunchForm::None;
  const auto Named = functionsNamedBy(Call.Callee->IgnoreParenImpCasts());
  if (Named.empty() || !Named[0]->getIdentifier())
    return LaunchForm::None;
  if (Named[0]->hasAttr<CUDAGlobalAttr>())
    return LaunchForm::Chevrons;
  StringRef Name = Named[0]->getName();
  if (!Name.consume_front("cuda") && !Name.consume_front("hip"))
    return LaunchForm::None;
  Name.consume_back("_ptsz");
  // In what is left of a call, no argument is sure to be in its place.
  const size_t Count = isa<RecoveryExpr>(S) ? 0 : Call.Arguments.size();
  return llvm::StringSwitch<LaunchForm>(Name)
      .Cases({"LaunchKernel", "LaunchCooperativeKernel"},
             Count >= 4 ? LaunchForm::Array : LaunchForm::None)
      .Case("LaunchKernelGGL",
            Count >= 5 ? LaunchForm::Inline : LaunchForm::None)
      .Case("LaunchKernelEx",
            Count >= 2 ? LaunchForm::Config : LaunchForm::None)
      .Case("LaunchKernelExC",
            Count == 3 ? LaunchForm::ConfigAndArray : LaunchForm::None)
      .Case("GraphAddKernelNode",
            Count == 5 ? LaunchForm::GraphNode : LaunchForm::None)
      .Default(LaunchForm::None);
}

/// The expression that names the kernel of \p Launch, if there is one.
static const Expr *launchedKernel(const Stmt *Launch) {
  switch (launchFormOf(Launch)) {
  case LaunchForm::Chevrons:
    return partsOf(Launch).Callee;
  case LaunchForm::Array:
  case LaunchForm::Inline:
    return partsOf(Launch).Arguments[0];
  case LaunchForm::Config:
  case LaunchForm::ConfigAndArray:
    return partsOf(Launch).Arguments[1];
  default:
    return nullptr;
  }
}

Program::Program(ASTContext &Unit, const HostSummary &Others)
    : Attributes(Unit), Stores(Others.DeviceVariables), Units{&Unit} {
  index();
}

Program::Program(ArrayRef<ASTContext *> Units, std::set<std::string> Launchers)
    : Attributes(*Units.front()), Stores({}), Units(Units), IsLinked(true),
      ForeignLaunchers(std::move(Launchers)) {
  index();
}

bool Program::isUsers(const Decl &D) const {
  return spansOf(D.getASTContext()).isUserFile(D.getLocation());
}

bool Program::isObserved(const Stmt *S) const {
  const auto *Call = IsLinked ? dyn_cast<CallExpr>(S) : nullptr;
  return launchFormOf(S) != LaunchForm::None ||
         (Call &&
          (namedApiOf(Call->getDirectCallee()) >= NamedApi::CreateKernel ||
           isForeignLauncher(Call->getDirectCallee())));
}

void Program::index() {
  for (ASTContext *Unit : Units)
    Spans.try_emplace(Unit, *Unit);
  for (ASTContext *Unit : Units)
    for (const Decl *D :
         IsLinked ? userDeclarations(*Unit) : std::vector<Decl *>())
      addLinkNames(D);
  for (ASTContext *Unit : Units)
    for (const Decl *D : userDeclarations(*Unit))
      addDeclaration(D);
  size_t Next = 0;
  while (Next < Functions.size()) {
    FunctionSummary &Summary = *Functions[Next++];
    forEachStmt(Summary.Definition, [&](const Stmt *S) { note(S, Summary); });
  }
  for (const FunctionDecl *Function : Startup.Named)
    if (const auto Found = Summaries.find(Function); Found != Summaries.end())
      Found->second.HasUnseenCallers = true;
  orderLaunchers();
  Stores.finish();
  for (ASTContext *Unit : Units)
    if (!Launchers.empty() && Unit->getDiagnostics().hasErrorOccurred())
      findDroppedStmtRefs(*Unit);
}

void Program::addDeclaration(const Decl *D) {
  if (!D || !isUsers(*D))
    return;
  const auto AddAll = [&](const auto &Declarations) {
    for (const Decl *Inner : Declarations)
      addDeclaration(Inner);
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    addFunction(Function);
  } else if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(D)) {
    AddAll(Generic->specializations());
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D)) {
    if (Class->isCanonicalDecl())
      AddAll(Class->specializations());
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    // A friend class template would lead back here.
    if (const NamedDecl *Named = Friend->getFriendDecl();
        Named && Named->getAsFunction())
      addDeclaration(Named);
  } else if (const auto *Var = dyn_cast<VarDecl>(D)) {
    Declared.insert(keyOf(Var));
    if (!Var->isLocalVarDecl()) {
      Globals.push_back(Var);
      forEachStmt(Var->getInit(), [&](const Stmt *S) { note(S, Startup); });
    }
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D) &&
             !cast<DeclContext>(D)->isDependentContext()) {
    AddAll(cast<DeclContext>(D)->decls());
  }
}

void Program::addFunction(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function->getBody(Definition) || Definition->isDependentContext() ||
      !isUsers(*Definition))
    return;
  const auto [Entry, IsNew] =
      Summaries.try_emplace(Function->getCanonicalDecl());
  if (!IsNew)
    return;
  const auto *Method = dyn_cast<CXXMethodDecl>(Definition);
  Entry->second.Definition = Definition;
  Entry->second.HasUnseenCallers =
      (Method && Method->isVirtual()) || Definition->hasAttr<CUDAGlobalAttr>();
  Functions.push_back(&Entry->second);
  Declared.insert(Definition->param_begin(), Definition->param_end());
}

void Program::note(const Stmt *S, FunctionSummary &Summary) {
  ++Summary.NumNodes;
  if (isObserved(S))
    Summary.Launches.push_back(cast<Expr>(S));
  noteReads(S);
  Stores.note(S, isRead(S));
  if (IsLinked)
    noteLinks(S, Summary);
  else
    Attributes.note(S, launchedKernel(S));
  if (const auto *E = dyn_cast<Expr>(S); E && !E->getType().isNull()) {
    Summary.PointsToTensorMap |= isTensorMap(E->getType()->getPointeeType());
    if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
      noteMention(Ref->getDecl(), Summary);
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      noteMention(Member->getMemberDecl(), Summary);
  }
  for (const FunctionDecl *Function : functionsNamedBy(S)) {
    Summary.Named.push_back(Function);
    addFunction(Function);
  }
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S); Ref && !isRead(Ref))
    Changed.insert(keyOf(Ref->getDecl()));
  else if (const auto *Member = dyn_cast<MemberExpr>(S); Member && !isRead(S))
    Changed.insert(keyOf(Member->getMemberDecl()));
  else if (const auto *Declaration = dyn_cast<DeclStmt>(S))
    for (const Decl *D : Declaration->decls())
      addDeclaration(D);
  else if (isa<GotoStmt, IndirectGotoStmt>(S) && Summary.Definition)
    Summary.HasIrregularJumps =
        Summary.HasIrregularJumps ||
        hasIrregularJumps(Summary.Definition->getBody());
}

void Program::noteMention(const ValueDecl *Named,
                          const FunctionSummary &Summary) {
  const auto *Var = dyn_cast<VarDecl>(Named);
  const QualType Type = Named->getType();
  if (Var && Var->hasGlobalStorage() &&
      isTensorMap(Type->isPointerType() ? Type->getPointeeType() : Type))
    TensorMapUsers[Var->getCanonicalDecl()].insert(&Summary);
}

ArrayRef<const FunctionSummary *>
Program::usersOfTensorMap(const VarDecl *Var) const {
  const auto Found = TensorMapUsers.find(Var->getCanonicalDecl());
  if (Found == TensorMapUsers.end() || Found->second.contains(&Startup) ||
      !Declared.contains(Found->first) || Var->hasAttr<CUDADeviceAttr>() ||
      Var->hasAttr<CUDAConstantAttr>())
    return {};
  return Found->second.getArrayRef();
}

void Program::noteReads(const Stmt *S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S)) {
    const Expr *From = Cast->getSubExpr()->IgnoreParenImpCasts();
    const QualType To = Cast->getType();
    const auto *Address = dyn_cast<UnaryOperator>(From);
    if (Cast->getCastKind() == CK_LValueToRValue ||
        (Cast->isGLValue() && To.isConstQualified()))
      markRead(Cast->getSubExpr());
    else if (!To->isPointerType() || !To->getPointeeType().isConstQualified())
      return;
    else if (Address && Address->getOpcode() == UO_AddrOf)
      markRead(Address->getSubExpr());
    else if (From->getType()->isArrayType())
      markRead(From);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    // The mentions in its body tell what it does with a capture.
    for (const auto [Capture, Init] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Init && !Lambda->isInitCapture(&Capture))
        markRead(Init);
  } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(S)) {
    const QualType Element = Loop->getLoopVariable()->getType();
    if (Loop->getRangeInit() &&
        Loop->getRangeInit()->getType()->isArrayType() &&
        (!Element->isReferenceType() ||
         Element.getNonReferenceType().isConstQualified()))
      markRead(Loop->getRangeInit());
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S)) {
    if (!Size->isArgumentType())
      markRead(Size->getArgumentExpr());
  } else if (const auto *Discard = dyn_cast<CastExpr>(S)) {
    if (Discard->getCastKind() == CK_ToVoid)
      markRead(Discard->getSubExpr());
  } else if (launchFormOf(S) != LaunchForm::None) {
    // These are passed by value, also where an error left out the conversions.
    for (const Expr *Argument : partsOf(S).Arguments)
      if (!Argument->IgnoreParenImpCasts()->getType()->isArrayType())
        markRead(Argument);
  }
}

void Program::markRead(const Expr *Object) {
  Object = Object->IgnoreParens();
  if (!Object->isGLValue())
    return;
  Reads.insert(Object);
  if (const auto *Member = dyn_cast<MemberExpr>(Object)) {
    markRead(Member->getBase());
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object)) {
    markRead(Element->getBase()->IgnoreParenImpCasts());
  } else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Object)) {
    markRead(Cast->getSubExpr());
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Object)) {
    markRead(Choice->getTrueExpr());
    markRead(Choice->getFalseExpr());
  }
}

void Program::orderLaunchers() {
  llvm::DenseMap<const FunctionSummary *, std::vector<FunctionSummary *>>
      Callers;
  for (FunctionSummary *Caller : Functions)
    for (const FunctionDecl *Named : Caller->Named)
      if (const FunctionSummary *Callee = summary(Named))
        Callers[Callee].push_back(Caller);
  const auto Reach = [&](const auto &Self, FunctionSummary *Callee) -> void {
    if (std::exchange(Callee->ReachesLaunch, true))
      return;
    for (FunctionSummary *Caller : Callers.lookup(Callee))
      Self(Self, Caller);
    Launchers.push_back(Callee);
  };
  for (FunctionSummary *Summary : Functions)
    if (!Summary->Launches.empty())
      Reach(Reach, Summary);
  std::vector<FunctionSummary *> Users;
  llvm::copy_if(Functions, std::back_inserter(Users),
                std::mem_fn(&FunctionSummary::UsesNamedApi));
  while (!Users.empty()) {
    const FunctionSummary *Callee = Users.back();
    Users.pop_back();
    for (FunctionSummary *Caller : Callers.lookup(Callee))
      if (!std::exchange(Caller->UsesNamedApi, true))
        Users.push_back(Caller);
  }
}

const FunctionSummary *Program::summary(const FunctionDecl *Function) const {
  const auto Found = Summaries.find(link(Function));
  return Found == Summaries.end() ? nullptr : &Found->second;
}

bool Program::reachesLaunch(const FunctionDecl *Function) const {
  const FunctionSummary *Summary = summary(Function);
  return Summary && Summary->ReachesLaunch;
}

bool Program::mayLaunch(const Stmt *S) const {
  const auto [Known, IsNew] = MayLaunch.try_emplace(S);
  if (IsNew)
    Known->second = anyStmt(S, [&](const Stmt *Part) {
      const auto *Call = dyn_cast<CallExpr>(Part);
      return (Call && !Call->getDirectCallee()) || isObserved(Part) ||
             llvm::any_of(functionsNamedBy(Part), [&](const FunctionDecl *F) {
               return reachesLaunch(F);
             });
    });
  return Known->second;
}

bool Program::isFixed(const VarDecl *Var) const {
  const ASTContext &Context = Var->getASTContext();
  const QualType Type = Var->getType();
  if (Var->isInvalidDecl() || Type.isVolatileQualified())
    return false;
  // The runtime writes device variables through references to const.
  if (!Var->isConstexpr() && !Var->isUsableInConstantExpressions(Context) &&
      (Var->hasAttr<CUDAConstantAttr>() || Var->hasAttr<CUDADeviceAttr>()))
    return false;
  const Decl *Key = keyOf(Var);
  return Type.isConstant(Context) || Type.isConstQualified() ||
         (Declared.contains(Key) && !Changed.contains(Key));
}

} // namespace warplint::host
