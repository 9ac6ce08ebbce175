// Which calls the host interpreter follows, and what the others may do.

#include "Launches/HostInterpreter.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace warplint::host {
namespace {

constexpr size_t MaxCallDepth = 24;
constexpr unsigned MaxRecursion = 3;
/// A function that launches nothing is followed only if it is this small.
constexpr unsigned MaxHelperNodes = 1200;

bool isNumber(QualType Type) {
  return Type->isIntegralOrEnumerationType() || Type->isRealFloatingType();
}

/// Whether a library function only computes a value, as `dim3`'s constructor
/// and `std::array`'s subscript do.
bool isPlainLibraryCode(const FunctionDecl *Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
    return (Method->isConstexpr() || Method->isDefaulted()) &&
           Method->getParent()->hasTrivialDestructor();
  return Function->isConstexpr() ||
         (Function->getIdentifier() &&
          Function->getName().starts_with("make_") &&
          Function->getReturnType().isTriviallyCopyableType(
              Function->getASTContext()));
}

} // namespace

RunResult HostInterpreter::run(const FunctionSummary &Function,
                               const LaunchSite *Call) {
  allocateGlobals(Function.Definition->isMain());
  enter(Function.Definition, Unknown,
        Call ? argumentsOf(*Call, Function.Definition)
             : SmallVector<Argument>(),
        Unknown);
  return finish();
}

RunResult HostInterpreter::runAlone(const FunctionSummary &Function,
                                    const Expr *Launch) {
  // The launch may be dead code, for values that these variables never have.
  forEachStmt(Function.Definition, [&](const Stmt *S) {
    const auto *If = dyn_cast<IfStmt>(S);
    const auto *Switch = dyn_cast<SwitchStmt>(S);
    if ((!If && !Switch) ||
        !anyStmt(S, [&](const Stmt *Part) { return Part == Launch; }))
      return;
    forEachStmt(If ? If->getCond() : Switch->getCond(), [&](const Stmt *Part) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(Part))
        FixedVariables[cast<ValueDecl>(Ref->getDecl()->getCanonicalDecl())] =
            Unknown;
    });
  });
  allocateGlobals(/*AtStart=*/false);
  Frame Empty{&Function.Definition->getASTContext()};
  const llvm::SaveAndRestore InFrame(Top, &Empty);
  evaluate(Launch);
  return finish();
}

RunResult HostInterpreter::finish() {
  Found.Escaped = std::move(Mem.EscapedFunctions);
  Found.IsComplete = !isExhausted();

  return std::move(Found);
}

/// Also converts, since Clang does not in a call that has an error.
HostInterpreter::Argument HostInterpreter::pass(const Expr *E, QualType Type) {
  const QualType Given = E->getType();
  const QualType Wanted = Type.getNonReferenceType();
  const bool IsValid = !E->containsErrors() && !E->isTypeDependent();
  const bool IsSame = IsValid && Context.hasSameUnqualifiedType(Given, Wanted);
  if (IsSame && E->isGLValue() && Type->isReferenceType())
    return {Type, evaluate(E)};

  const Value Object = Mem.allocate(Wanted);
  const CXXRecordDecl *Record = Wanted->getAsCXXRecordDecl();
  if (IsSame && E->isGLValue()) {
    Mem.copy(Object, evaluate(E), Wanted);
  } else if (IsSame) {
    initialise(Object, Wanted, E);
  } else if (IsValid && isNumber(Given) && isNumber(Wanted)) {
    Mem.store(Object, Wanted, Math.convert(rvalue(E), Given, Wanted));
  } else if (IsValid && isNumber(Given) && Record && Record->getIdentifier() &&
             Record->getName() == "dim3") {
    Value Extent = Math.convert(rvalue(E), Given, Context.UnsignedIntTy);
    for (const FieldDecl *Field : Record->fields())
      Mem.store(Mem.field(Object, Field), Field->getType(),
                std::exchange(Extent, True));
  } else if (IsValid && Wanted->isPointerType() && !Given->isRecordType()) {
    Mem.store(Object, Wanted, rvalue(E));
  } else {
    Mem.escape(evaluate(E));
  }
  return {Type, Object};
}

SmallVector<HostInterpreter::Argument>
HostInterpreter::passAll(ArrayRef<const Expr *> List,
                         const FunctionDecl *Callee) {
  SmallVector<Argument> Arguments;
  for (const auto [Index, E] : llvm::enumerate(List))
    if (Callee && Index < Callee->getNumParams())
      Arguments.push_back(pass(E, Callee->getParamDecl(Index)->getType()));
    else
      Arguments.push_back(
          pass(E, E->isGLValue() ? Context.getLValueReferenceType(E->getType())
                                 : E->getType()));
  return Arguments;
}

/// The arguments that did not parse are missing, which misplaces the rest.
SmallVector<HostInterpreter::Argument>
HostInterpreter::passRemains(ArrayRef<const Expr *> List,
                             const FunctionDecl *Callee) {
  if (Callee && List.size() == Callee->getNumParams())
    return passAll(List, Callee);
  for (const Expr *E : List)
    Mem.escape(evaluate(E));
  return {};
}

Value HostInterpreter::call(const Expr *E, Value Slot) {
  const auto *Call = cast<CallExpr>(E);
  const FunctionDecl *Direct = Call->getDirectCallee();
  ArrayRef<const Expr *> List(Call->getArgs(), Call->getNumArgs());
  if (Direct && Direct->isConstexpr() && isNumber(E->getType()))
    if (const Value Constant = evaluateConstant(E); Constant != Unknown)
      return Constant;

  if (allocateTensorMaps(Call))
    return Unknown;

  const Expr *Object = nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Direct);
  if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(Call))
    Object = Method ? MemberCall->getImplicitObjectArgument() : nullptr;
  else if (Method && isa<CXXOperatorCallExpr>(Call) &&
           !Method->isExplicitObjectMemberFunction())
    Object = List.consume_front();
  if (Object) {
    const Value This = evaluate(Object);
    const SmallVector<Argument> Arguments = passAll(List, Method);
    Top->Calling = E;
    if (Method->isTrivial() && Arguments.size() == 1) {
      Mem.copy(This, Arguments[0].Address,
               Context.getCanonicalTagType(Method->getParent()));
      return This;
    }
    if (!Method->isVirtual() ||
        Method->getDevirtualizedMethod(Object, false) == Method)
      return invoke(Method, This, Arguments, Slot);
    callUnknown(Method, This, Arguments);
    return Unknown;
  }

  const Value Callee = evaluate(Call->getCallee());
  const SmallVector<Argument> Arguments = passAll(List, Direct);
  Value Result = Unknown;
  for (const Value Leaf : Pool.leaves(Callee)) {
    Top->Calling = E;
    const Value Chosen = Pool.where(Callee, Leaf);
    branch(
        Chosen,
        [&] {
          const FunctionDecl *Function = Pool.scalar(Leaf).Callee;
          Result = Pool.select(
              Chosen, invoke(Function, Unknown, Arguments, Slot), Result);
        },
        [] {});
  }
  return Result;
}

Value HostInterpreter::invoke(const FunctionDecl *Callee, Value This,
                              ArrayRef<Argument> Arguments, Value Slot) {
  if (!Callee || !Code.summary(Callee))
    if (const std::optional<Value> Status = callTensorMapApi(Callee, Arguments))
      return *Status;
  if (Code.isForeignLauncher(Callee)) {
    recordCall(Callee, Arguments);
    callUnknown(Callee, This, Arguments);
    return Unknown;
  }
  if (Callee && !Code.summary(Callee)) {
    if (const std::optional<Value> Status = queryDevice(Callee, Arguments))
      return *Status;
    if (Code.isLinked()) {
      if (const std::optional<Value> Result = callNamedApi(Callee, Arguments))
        return *Result;
      if (const std::optional<Value> Result =
              callStandardLibrary(Callee, This, Arguments, Slot))
        return *Result;
    }
    if (allocateBuffer(Callee, Arguments))
      return Unknown;
    if (const std::optional<Value> Result = callLibrary(Callee, Arguments))
      return *Result;
  }
  const FunctionDecl *Definition = nullptr;
  if (const FunctionSummary *Summary = Callee ? Code.summary(Callee) : nullptr)
    Callee = Summary->Definition;
  if (Callee && Callee->getBody(Definition) &&
      shouldFollow(Definition, This, Arguments))
    return enter(Definition, This, Arguments, Slot);
  callUnknown(Callee, This, Arguments);
  return Unknown;
}

std::optional<Value>
HostInterpreter::callLibrary(const FunctionDecl *Callee,
                             ArrayRef<Argument> Arguments) {
  if (!Callee->getIdentifier() || isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  const StringRef Name = Callee->getName();
  if (Callee->isInStdNamespace() && Arguments.size() == 1 &&
      (Name == "move" || Name == "forward" || Name == "as_const"))
    return Arguments[0].Address;
  if (Name == "memset" && Arguments.size() == 3 &&
      Mem.load(Arguments[1].Address, Arguments[1].Type) == False &&
      Mem.clear(Mem.load(Arguments[0].Address, Arguments[0].Type),
                Mem.load(Arguments[2].Address, Arguments[2].Type)))
    return Mem.load(Arguments[0].Address, Arguments[0].Type);
  if (Name == "__builtin_expect" && !Arguments.empty())
    return Mem.load(Arguments[0].Address, Arguments[0].Type);

  const QualType Type = Callee->getReturnType().getNonReferenceType();
  SmallVector<Value> Numbers;
  for (const Argument &Next : Arguments) {
    const QualType Given = Next.Type.getNonReferenceType();
    if (!isNumber(Type) || !isNumber(Given))
      return std::nullopt;
    Numbers.push_back(Math.convert(Mem.load(Next.Address, Given), Given, Type));
  }
  const std::optional<Value> Result = Math.callMath(Name, Numbers, Type);
  if (!Result || !Callee->getReturnType()->isReferenceType())
    return Result;
  const Value Object = Mem.allocate(Type);
  Mem.store(Object, Type, *Result);
  return Object;
}

bool HostInterpreter::shouldFollow(const FunctionDecl *Definition, Value This,
                                   ArrayRef<Argument> Arguments) {
  if (Stack.size() >= MaxCallDepth || Depth > MaxDepth / 2 ||
      llvm::count(Stack, Definition) >= MaxRecursion ||
      Definition->isDependentContext() || Definition->isNoReturn())
    return false;
  const FunctionSummary *Summary = Code.summary(Definition);
  if (!Summary)
    return isPlainLibraryCode(Definition);
  if (Summary->ReachesLaunch || Summary->PointsToTensorMap ||
      Summary->UsesNamedApi)
    return true;

  bool CanChangeCaller = Pool.scalar(This).Is == Scalar::Address;
  for (const Argument &Next : Arguments) {
    const bool IsPointer = Next.Type->isPointerType();
    if (!IsPointer && !Next.Type->isReferenceType())
      continue;
    for (const Value Leaf : Pool.leaves(
             IsPointer ? Mem.load(Next.Address, Next.Type) : Next.Address)) {
      const Scalar Target = Pool.scalar(Leaf);
      // It may launch the kernel, or call the launcher, that it is handed.
      if (Target.Callee && Code.reachesLaunch(Target.Callee))
        return true;
      CanChangeCaller |= Target.Is == Scalar::Address;
    }
  }
  // It takes one path, however many it has.
  const bool IsTable =
      !Arguments.empty() && llvm::all_of(Arguments, [&](const Argument &Each) {
        return Each.Type->isIntegralOrEnumerationType() &&
               Pool.asInteger(valueOf(Each));
      });
  const QualType Result = Definition->getReturnType();
  CanChangeCaller |=
      llvm::is_contained(llvm::make_second_range(Summary->Globals), true);
  const bool HasUsefulResult =
      (Code.isLinked() && Result->isPointerType()) ||
      Result->isFunctionPointerType() || Result->isVoidPointerType() ||
      (!Result->isPointerType() && Mem.numCells(Result) != 0);
  return (CanChangeCaller || HasUsefulResult) &&
         (Summary->NumNodes <= MaxHelperNodes || IsTable) &&
         Steps < MaxSteps / 2 && NumPlainLoops < 2;
}

Value HostInterpreter::enter(const FunctionDecl *Definition, Value This,
                             ArrayRef<Argument> Arguments, Value Slot) {
  Frame Callee(&Definition->getASTContext(), Top);
  Callee.Summary = Code.summary(Definition);
  Callee.ReturnType = Definition->getReturnType();
  Callee.This = This;
  Callee.Result = Slot;
  const llvm::SaveAndRestore InFrame(Top, &Callee);
  Callee.IsRoot = Stack.empty() && Depth == 0;
  Stack.push_back(Definition);
  Found.Entered.insert(Definition->getCanonicalDecl());
  const bool IsIrregular = Callee.Summary && Callee.Summary->HasIrregularJumps;
  if (IsIrregular)
    Mem.escape(This);

  for (const auto [Index, Parameter] :
       llvm::enumerate(Definition->parameters()))
    if (Index < Arguments.size())
      bind(Parameter, Arguments[Index].Address);
    else
      bind(Parameter, Parameter->getType()->isReferenceType()
                          ? Unknown
                          : Mem.allocate(Parameter->getType()));
  for (size_t I = Definition->getNumParams(); I < Arguments.size(); ++I)
    Mem.expose(Arguments[I].Address);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    initialiseMembers(Constructor);
  else if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition);
           Method && Method->getParent()->isLambda())
    bindCaptures(Method->getParent());

  const auto *Block = dyn_cast<CompoundStmt>(Definition->getBody());
  if (Callee.IsRoot && Block) {
    // What follows the last launch cannot matter.
    ArrayRef<Stmt *> Needed(Block->body_begin(), Block->body_end());
    while (!Needed.empty() && !Code.mayLaunch(Needed.back()))
      Needed.consume_back();
    if (IsIrregular)
      passDroppedStmtRefs(Block->getEndLoc());
    for (const Stmt *S : Needed)
      execute(S);
  } else {
    execute(Definition->getBody());
  }
  Stack.pop_back();
  // A path that runs off the end may have lost a broken `return`.
  const Value Result = Pool.select(Mem.Path, Unknown, Callee.Result);
  Mem.Path = Pool.either(Mem.Path, Callee.Returned);
  if (!IsIrregular)
    return Pool.under(Result, Mem.Path);
  Mem.escape(Callee.Result);
  return Unknown;
}

void HostInterpreter::callUnknown(const FunctionDecl *Callee, Value This,
                                  ArrayRef<Argument> Arguments) {
  const auto Lend = [&](Value Address, bool IsConst) {
    if (IsConst)
      Mem.expose(Address);
    else
      Mem.escape(Address);
  };
  noteOpenedFiles(Arguments);
  forgetGlobalsOf(Callee);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  Lend(This, Method && Method->isConst());
  for (const auto &[Type, Address] : Arguments)
    if (Type->isPointerType())
      Lend(Mem.load(Address, Type), Type->getPointeeType().isConstQualified());
    else
      Lend(Address, Type.getNonReferenceType().isConstQualified());
  if (!Callee)
    return;
  Mem.EscapedFunctions.insert(Callee->getCanonicalDecl());
  if (Callee->isNoReturn())
    Mem.Path = False;
}

} // namespace warplint::host
