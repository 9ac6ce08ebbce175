// The host interpreter's scalar expressions and lvalues.

#include "AST/SourceWalk.h"
#include "Launches/HostInterpreter.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace warplint::host {

/// `cudaDeviceProp::major`, or the attribute that stands for it.
static bool namesArchitecture(const ValueDecl &Named) {
  return Named.getIdentifier() &&
         (isa<FieldDecl>(Named)
              ? Named.getName() == "major"
              : Named.getName().ends_with("ComputeCapabilityMajor"));
}
namespace {

/// Clang makes `int` of a typedef that does not compile.
bool isBrokenType(QualType Type) {
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (Alias->getDecl()->isInvalidDecl())
      return true;
    Type = Alias->desugar();
  }
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl();
}

} // namespace

Value HostInterpreter::evaluate(const Expr *E) {
  if (!E || !isLive())
    return Unknown;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  ++Steps;
  if (Depth > MaxDepth || E->getType().isNull()) {
    forget(E);
    return Unknown;
  }
  E = E->IgnoreParens();
  if (const LaunchForm Form = launchFormOf(E); Form != LaunchForm::None) {
    launch(E, Form);
    return Unknown;
  }
  if (E->isTypeDependent() || E->containsErrors())
    return evaluateBroken(E);
  if (const auto *Literal = dyn_cast<StringLiteral>(E);
      Literal && Code.isLinked() && Literal->getCharByteWidth() == 1)
    return Pool.text(Literal->getString());
  if (E->isPRValue() && isAggregate(E->getType())) {
    const Value Object = Mem.allocate(E->getType());
    build(Object, E);
    return Object;
  }
  if (const SoleStores::Variable *Sole = Code.Stores.find(E);
      Sole && Code.isRead(E))
    return withSoleValue(*Sole, evaluateLive(E), E->getType());
  return evaluateLive(E);
}

Value HostInterpreter::rvalue(const Expr *E) {
  const Value V = evaluate(E);
  if (!E->isGLValue() || E->getType()->isFunctionType())
    return V;
  return E->getType()->isArrayType() ? Mem.firstElement(V, E->getType())
                                     : Mem.load(V, E->getType());
}

Value HostInterpreter::condition(const Expr *E) {
  return Math.truth(rvalue(E));
}

/// Any part may or may not run, and any object in it may change.
Value HostInterpreter::evaluateBroken(const Expr *E) {
  if (const Expr *Callee = partsOf(E).Callee) {
    const auto Named = functionsNamedBy(Callee->IgnoreParenImpCasts());
    if (Named.size() == 1 && !isa<CXXMethodDecl>(Named[0]) &&
        !Named[0]->isTemplated()) {
      const SmallVector<Argument> Arguments =
          isa<RecoveryExpr>(E) ? passRemains(partsOf(E).Arguments, Named[0])
                               : passAll(partsOf(E).Arguments, Named[0]);
      Top->Calling = E;
      Mem.escape(invoke(Named[0], Unknown, Arguments, Unknown));
      return Unknown;
    }
  }
  if (E->children().empty() || isa<LambdaExpr, StmtExpr>(E)) {
    forget(E);
    return Unknown;
  }
  Mem.EscapedFunctions.insert_range(functionsNamedBy(E));
  for (const Stmt *Part : E->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
      branch(Pool.newChoice(), [&] { Mem.escape(evaluate(Operand)); }, [] {});
  return Unknown;
}

Value HostInterpreter::evaluateLive(const Expr *E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    KnowsArchitecture |= namesArchitecture(*Name->getDecl());
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(Cast);
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return isa<EnumConstantDecl>(Ref->getDecl()) ? evaluateConstant(E)
                                                 : lookUp(Ref->getDecl());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(Unary);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return evaluateMember(Member);
  if (isa<CallExpr>(E))
    return call(E, Unknown);
  if (isa<CXXThisExpr>(E))
    return Top->This;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    const Value Base = evaluate(Element->getBase());
    return Mem.advance(Base, E->getType(), evaluate(Element->getIdx()));
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    const Value Condition = condition(Choice->getCond());
    Value Then = Unknown;
    Value Else = Unknown;
    branch(
        Condition, [&] { Then = evaluate(Choice->getTrueExpr()); },
        [&] { Else = evaluate(Choice->getFalseExpr()); });
    return Pool.under(Pool.select(Condition, Then, Else), Mem.Path);
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    const Value Object = Mem.allocate(E->getType());
    initialise(Object, E->getType(), Temporary->getSubExpr());
    return Object;
  }
  if (const auto *Constant = dyn_cast<ConstantExpr>(E);
      Constant && E->isPRValue())
    return evaluateConstant(E);
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return evaluate(Full->getSubExpr());
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return evaluate(Parameter->getReplacement());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() <= 1 && !E->getType()->isVectorType())
    return List->getNumInits() == 0 ? False : evaluate(List->getInit(0));
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXNullPtrLiteralExpr,
          GNUNullExpr>(E))
    return False;
  if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    // The value is not kept, so neither is an address in it.
    if (!E->getType()->isVoidType())
      forget(Block->getSubStmt()->body_back());
    execute(Block->getSubStmt());
    return Unknown;
  }
  if (isa<CXXThrowExpr>(E)) {
    forget(E);
    Mem.Path = False;
    return Unknown;
  }
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E))
    return isBrokenType(Size->getTypeOfArgument()) ? Unknown
                                                   : evaluateConstant(E);
  if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
    const QualType Type = New->getAllocatedType();
    if (Code.isLinked() && New->isArray() && Type->isCharType())
      return Mem.allocateText();
    if (Code.isLinked() && !New->isArray() && New->getNumPlacementArgs() == 0) {
      const Value Object = Mem.allocate(Type);
      initialise(Object, Type, New->getInitializer());
      return Object;
    }
    for (const Stmt *Part : New->children())
      Mem.escape(evaluate(cast_or_null<Expr>(Part)));
    return Unknown;
  }
  const Value Constant = evaluateConstant(E);
  if (Constant == Unknown)
    forget(E);
  return Constant;
}

Value HostInterpreter::evaluateConstant(const Expr *E) {
  Expr::EvalResult Result;
  if (!E->isPRValue() || E->isValueDependent() ||
      !E->EvaluateAsRValue(Result, *Top->Unit) || Result.HasSideEffects)
    return Unknown;
  if (Result.Val.isInt() && Result.Val.getInt().getBitWidth() <= 64) {
    const llvm::APSInt &Number = Result.Val.getInt();
    return Pool.integer(Number.isSigned() ? Number.getSExtValue()
                                          : Number.getZExtValue());
  }
  if (Result.Val.isFloat() && Context.getTypeSize(E->getType()) <= 64 &&
      Result.Val.getFloat().isFinite())
    return Pool.real(Result.Val.getFloat().convertToDouble());
  if (Result.Val.isLValue())
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(
            Result.Val.getLValueBase().dyn_cast<const ValueDecl *>()))
      return lookUp(Function);
  return Unknown;
}

Value HostInterpreter::lookUp(const ValueDecl *Named) {
  if (const auto *Function = dyn_cast<FunctionDecl>(Named))
    return Pool.function(Function->getCanonicalDecl());
  if (const auto Local = Top->Variables.find(Named);
      Local != Top->Variables.end())
    return Local->second;
  if (const auto *Binding = dyn_cast<BindingDecl>(Named)) {
    if (!Binding->getHoldingVar())
      return evaluate(Binding->getBinding());
    Mem.escape(Top->Variables.lookup(Binding->getDecomposedDecl()));
  }
  const auto *Var = dyn_cast<VarDecl>(Named);
  if (Var && Globals.contains(Code.link(Var)))
    return objectOf(Var);
  if (Var && !Code.usersOfTensorMap(Var).empty())
    return globalTensorMap(Var->getCanonicalDecl());
  return Var ? fixedVariable(Var) : Unknown;
}

/// A global, or a local of a function that is not running.
Value HostInterpreter::fixedVariable(const VarDecl *Var) {
  Var = Code.link(Var);
  const auto [Known, IsNew] = FixedVariables.try_emplace(Var, Unknown);
  if (!IsNew)
    return Known->second;
  const VarDecl *Definition = Var;
  const Expr *Init = Var->getAnyInitializer(Definition);
  if (!Init || isa<ParmVarDecl>(Var) || !Code.isFixed(Definition))
    return Unknown;

  Frame Apart{&Var->getASTContext()};
  const SaveAndRestore InFrame(Top, &Apart);
  const SaveAndRestore Always(Mem.Path, True);
  const QualType Type = Definition->getType();
  Value Object = Unknown;
  if (Type->isReferenceType()) {
    Object = evaluate(Init);
  } else {
    Object = Mem.allocate(Type);
    if (Object != Unknown)
      initialise(Object, Type, Init);
    Mem.freeze(Object);
  }
  // Code that has not run here may have written through its pointers.
  Mem.expose(Object);
  FixedVariables[Var] = Object;
  return Object;
}

Value HostInterpreter::evaluateMember(const MemberExpr *Member) {
  const Value Object = evaluate(Member->getBase());
  const ValueDecl *Named = Member->getMemberDecl();
  KnowsArchitecture |= namesArchitecture(*Named);
  if (const auto *Field = dyn_cast<FieldDecl>(Named)) {
    const std::optional<Value> Property = deviceProperty(*Field);
    return Property ? *Property : fieldOf(Object, Field);
  }
  if (isa<EnumConstantDecl>(Named))
    return evaluateConstant(Member);
  if (Named->isCXXInstanceMember())
    Mem.escape(Object);
  return lookUp(Named);
}

Value HostInterpreter::evaluateCast(const CastExpr *Cast) {
  const Expr *Operand = Cast->getSubExpr();
  QualType From = Operand->getType();
  const QualType To = Cast->getType();
  Value V = evaluate(Operand);
  if (const auto *Call = dyn_cast<CallExpr>(Operand->IgnoreParens());
      Call && Code.isLinked() && To->isPointerType() &&
      To->getPointeeType()->isCharType() &&
      llvm::is_contained({"malloc", "calloc"},
                         plainNameOf(Call->getDirectCallee())))
    return Mem.allocateText();
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    return Mem.load(V, From);
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_NullToPointer:
  // An address remembers its own type, which each access is checked against.
  case CK_BitCast:
  case CK_LValueBitCast:
    return V;
  case CK_ArrayToPointerDecay:
    return Mem.firstElement(V, From);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    if (From->isPointerType())
      From = From->getPointeeType();
    for (const CXXBaseSpecifier *Base : Cast->path())
      V = Mem.base(V, std::exchange(From, Base->getType()), Base->getType());
    return V;
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_FloatingToIntegral:
  case CK_PointerToBoolean:
    return Math.convert(V, From, To);
  case CK_ToVoid:
    return Unknown;
  default:
    Mem.escape(V);
    return Unknown;
  }
}

Value HostInterpreter::evaluateUnary(const UnaryOperator *Unary) {
  const Value V = evaluate(Unary->getSubExpr());
  const QualType Type = Unary->getSubExpr()->getType();
  if (Unary->isIncrementDecrementOp()) {
    const Value Old = Mem.load(V, Type);
    const Value Change = Pool.integer(Unary->isIncrementOp() ? 1 : -1);
    Mem.store(V, Type,
              Type->isPointerType()
                  ? Mem.advance(Old, Type->getPointeeType(), Change)
                  : Math.apply(BO_Add, Old,
                               Math.convert(Change, Context.IntTy, Type),
                               Type));
    // In C, no result is an lvalue.
    return Unary->isPostfix()   ? Old
           : Unary->isGLValue() ? V
                                : Mem.load(V, Type);
  }
  switch (Unary->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
    return V;
  case UO_Minus:
    return Math.apply(BO_Sub, False, V, Type);
  case UO_Not:
    return Math.apply(BO_Xor, V, Pool.integer(-1), Type);
  case UO_LNot:
    return Pool.negate(Math.truth(V));
  default:
    Mem.escape(V);
    return Unknown;
  }
}

Value HostInterpreter::evaluateBinary(const BinaryOperator *Binary) {
  const Expr *Left = Binary->getLHS();
  const Expr *Right = Binary->getRHS();
  BinaryOperatorKind Op = Binary->getOpcode();
  if (Binary->isLogicalOp()) {
    const Value First = condition(Left);
    const Value GoesOn = Op == BO_LAnd ? First : Pool.negate(First);
    Value Second = False;
    branch(GoesOn, [&] { Second = condition(Right); }, [] {});
    return Pool.select(GoesOn, Second, Op == BO_LAnd ? False : True);
  }
  const auto Apply = [&](Value A, Value B, QualType Type) {
    if (!BinaryOperator::isAdditiveOp(Op) || !Type->isPointerType())
      return Math.apply(Op, A, B, Type);
    if (Right->getType()->isPointerType())
      return Unknown;
    const Value Count =
        Op == BO_Add ? B : Math.apply(BO_Sub, False, B, Context.LongLongTy);
    return Mem.advance(A, Type->getPointeeType(), Count);
  };

  const QualType Type = Left->getType();
  if (Binary->isAssignmentOp()) {
    Value V = evaluate(Right);
    const Value Target = evaluate(Left);
    if (const auto *Update = dyn_cast<CompoundAssignOperator>(Binary)) {
      Op = BinaryOperator::getOpForCompoundAssignment(Op);
      const QualType Wide = Update->getComputationLHSType();
      const Value Old = Math.convert(Mem.load(Target, Type), Type, Wide);
      V = Math.convert(Apply(Old, V, Wide), Wide, Type);
    }
    Mem.store(Target, Type, V);
    return Binary->isGLValue() ? Target : V;
  }
  const Value A = evaluate(Left);
  const Value B = evaluate(Right);
  if (Op == BO_Comma)
    return B;
  if (Binary->isPtrMemOp() ||
      (Op == BO_Add && Right->getType()->isPointerType())) {
    Mem.escape(A);
    Mem.escape(B);
    return Unknown;
  }
  return Apply(A, B, Type);
}

} // namespace warplint::host
