// How the host interpreter builds structs, arrays and closures.

#include "Launches/HostInterpreter.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace warplint::host {

/// As in `{}` and `{0}`.
static bool isZero(const InitListExpr *List) {
  return !anyStmt(List, [](const Stmt *Part) {
    const auto *Literal = dyn_cast<IntegerLiteral>(Part);
    return Literal ? !Literal->getValue().isZero()
                   : !isa<InitListExpr, ImplicitValueInitExpr, CastExpr>(Part);
  });
}

bool HostInterpreter::isAggregate(QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

Value HostInterpreter::fieldOf(Value Object, const FieldDecl *Field) {
  const Value Address = Mem.field(Object, Field);
  return Field->getType()->isReferenceType()
             ? Mem.load(Address, Field->getType())
             : Address;
}

void HostInterpreter::initialise(Value Object, QualType Type,
                                 const Expr *Init) {
  if (!Init)
    return;
  if (Init->isTypeDependent() || Init->containsErrors())
    Mem.escape(evaluate(Init));
  else if (isAggregate(Type))
    build(Object, Init);
  else
    Mem.store(Object, Type, evaluate(Init));
}

void HostInterpreter::build(Value Object, const Expr *Init) {
  if (!isLive())
    return;
  ++Steps;
  Init = Init->IgnoreParens();
  const QualType Type = Init->getType();
  if (isa<StringLiteral>(Init) && Code.isLinked()) {
    Mem.storeText(Object, evaluate(Init));
  } else if (Init->isGLValue()) {
    Mem.copy(Object, evaluate(Init), Type);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    construct(Object, Construct);
  } else if (const auto *List = dyn_cast<InitListExpr>(Init)) {
    if (List->isSemanticForm() && List->isTransparent())
      return build(Object, List->getInit(0));
    if (const FieldDecl *Member = List->getInitializedFieldInUnion();
        Member && List->getNumInits() == 1)
      return initialise(Mem.field(Object, Member), Member->getType(),
                        List->getInit(0));
    if (isTensorMap(Type))
      return Mem.store(Object, Type, isZero(List) ? False : Unknown);
    if (const Expr *Filler = List->getArrayFiller();
        isa_and_nonnull<ImplicitValueInitExpr>(Filler))
      Mem.zero(Object, Type);
    buildFromList(Object, Type, List->inits());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(Init)) {
    buildFromList(Object, Type, Parens->getInitExprs());
  } else if (isa<ImplicitValueInitExpr>(Init)) {
    Mem.zero(Object, Type);
  } else if (isa<CallExpr>(Init)) {
    call(Init, Object);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Init)) {
    buildClosure(Object, Lambda);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Init)) {
    branch(
        condition(Choice->getCond()),
        [&] { build(Object, Choice->getTrueExpr()); },
        [&] { build(Object, Choice->getFalseExpr()); });
  } else if (const auto *View = dyn_cast<CXXStdInitializerListExpr>(Init)) {
    // A pointer to the elements, then their number.
    const QualType ArrayType = View->getSubExpr()->getType();
    const Value First =
        Mem.firstElement(evaluate(View->getSubExpr()), ArrayType);
    const ConstantArrayType *Array = Context.getAsConstantArrayType(ArrayType);
    for (const FieldDecl *Field : Type->getAsRecordDecl()->fields())
      if (Field->getFieldIndex() == 0)
        Mem.store(Mem.field(Object, Field), Field->getType(), First);
      else if (Array && Field->getType()->isIntegerType())
        Mem.store(Mem.field(Object, Field), Field->getType(),
                  Pool.integer(Array->getZExtSize()));
  } else if (const auto *Cast = dyn_cast<CastExpr>(Init);
             Cast && Context.hasSameUnqualifiedType(
                         Type, Cast->getSubExpr()->getType())) {
    build(Object, Cast->getSubExpr());
  } else if (const auto *Full = dyn_cast<FullExpr>(Init)) {
    build(Object, Full->getSubExpr());
  } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Init)) {
    build(Object, Bound->getSubExpr());
    if (!Code.isLinked())
      Mem.expose(Object);
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Init)) {
    build(Object, Literal->getInitializer());
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Init)) {
    build(Object, Default->getExpr());
  } else if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(Init)) {
    build(Object, Member->getExpr());
  } else if (const auto *Assignment = dyn_cast<BinaryOperator>(Init);
             Assignment && Assignment->getOpcode() == BO_Assign) {
    // Of a struct, in C.
    build(Object, Assignment->getRHS());
    Mem.copy(evaluate(Assignment->getLHS()), Object, Type);
  } else {
    forget(Init);
  }
}

void HostInterpreter::buildFromList(Value Object, QualType Type,
                                    ArrayRef<const Expr *> Inits) {
  if (Mem.numCells(Type) == 0) {
    for (const Expr *Init : Inits)
      if (Init && !isa<IntegerLiteral, FloatingLiteral>(Init->IgnoreImpCasts()))
        Mem.escape(evaluate(Init));
    return;
  }
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const QualType Element = Array->getElementType();
    const Value First = Mem.firstElement(Object, Type);
    for (const auto [Index, Init] : llvm::enumerate(Inits))
      initialise(Mem.advance(First, Element, Pool.integer(Index)), Element,
                 Init);
    return;
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isUnion())
    return;
  for (const CXXBaseSpecifier &Base : basesOf(Type))
    if (!Inits.empty())
      initialise(Mem.base(Object, Type, Base.getType()), Base.getType(),
                 Inits.consume_front());
  for (const FieldDecl *Field : Record->fields()) {
    if (Inits.empty() || Field->isUnnamedBitField())
      continue;
    const Expr *Init = Inits.consume_front();
    // In a field's own initialiser, `this` is the new object.
    const llvm::SaveAndRestore Inside(
        Top->This,
        isa_and_nonnull<CXXDefaultInitExpr>(Init) ? Object : Top->This);
    initialise(Mem.field(Object, Field), Field->getType(), Init);
  }
}

void HostInterpreter::buildClosure(Value Object, const LambdaExpr *Lambda) {
  Value Bodies = Unknown;
  for (const FunctionDecl *Body : functionsNamedBy(Lambda))
    if (Code.reachesLaunch(Body))
      Bodies = Pool.select(Bodies == Unknown ? True : Pool.newChoice(),
                           Pool.function(Body), Bodies);
  Mem.bindClosure(Object, Lambda->getType(), Bodies);
  for (const auto [Field, Init] :
       llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
    initialise(Mem.field(Object, Field), Field->getType(), Init);
}

void HostInterpreter::bindCaptures(const CXXRecordDecl *Closure) {
  const Value Object = std::exchange(Top->This, Unknown);
  for (const auto [Field, Capture] :
       llvm::zip(Closure->fields(), Closure->captures())) {
    // With no closure, a capture that never changes is known by its
    // initialiser.
    if (Object == Unknown)
      return;
    const Value Address = fieldOf(Object, Field);
    if (Capture.capturesVariable())
      Top->Variables[Capture.getCapturedVar()] = Address;
    else if (Capture.capturesThis())
      Top->This = Field->getType()->isPointerType()
                      ? Mem.load(Address, Field->getType())
                      : Address;
  }
}

void HostInterpreter::construct(Value Object,
                                const CXXConstructExpr *Construct) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const QualType Type = Construct->getType();
  if (Construct->requiresZeroInitialization())
    Mem.zero(Object, Type);
  if (Constructor->isTrivial()) {
    if (Construct->getNumArgs() == 1)
      Mem.copy(Object, evaluate(Construct->getArg(0)), Type);
    else
      forEachTensorMap(Object, Type, 0,
                       [&](Value Map, QualType MapType, uint64_t) {
                         Mem.store(Map, MapType, False);
                       });
    return;
  }
  const SmallVector<Argument> Arguments =
      passAll({Construct->getArgs(), Construct->getNumArgs()}, Constructor);
  Top->Calling = Construct;
  if (!Type->isArrayType())
    invoke(Constructor, Object, Arguments, Unknown);
  else
    callUnknown(Constructor, Unknown, Arguments);
}

void HostInterpreter::initialiseMembers(const CXXConstructorDecl *Constructor) {
  const QualType Type = Context.getCanonicalTagType(Constructor->getParent());
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    if (const FieldDecl *Field = Init->getMember()) {
      initialise(Mem.field(Top->This, Field), Field->getType(),
                 Init->getInit());
    } else if (Init->isDelegatingInitializer()) {
      initialise(Top->This, Type, Init->getInit());
    } else if (Init->isBaseInitializer()) {
      const QualType Base(Init->getBaseClass(), 0);
      if (Mem.numCells(Base) != 0)
        initialise(Mem.base(Top->This, Type, Base), Base, Init->getInit());
      else
        forget(Init->getInit());
    } else {
      forget(Init->getInit());
    }
  }
}

} // namespace warplint::host
