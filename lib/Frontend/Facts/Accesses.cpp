// Finds the expressions that touch memory, each with the position that Clang's
// code generator gives its instruction: a load is at the expression that it
// reads, a store is at the operator, and all that happens inside a library
// function is at the call.

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/Parts.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

#include <map>
#include <set>
#include <tuple>

using namespace clang;

namespace warplint {
namespace {

/// Drops what changes neither the object nor the position of its load.
const Expr *stripped(const Expr *E) {
  for (;;) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    if (!Cast || Cast->getCastKind() == CK_LValueToRValue)
      return E;
    E = Cast->getSubExpr();
  }
}

/// "cloud.x" or "p->data"; empty unless \p E is a variable and its fields.
std::string fieldPath(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return Ref->getNameInfo().getAsString();
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (!Member)
    return {};
  std::string Name = Member->getMemberNameInfo().getAsString();
  if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return Name;
  std::string Base = fieldPath(Member->getBase());
  if (Base.empty() || Name.empty())
    return Base;
  return Base + (Member->isArrow() ? "->" : ".") + Name;
}

/// The array, pointer or variable that \p E reaches memory through.
std::string rootName(const Expr *E) {
  bool IsIndexed = E->getType()->isPointerType() && E->isPRValue();
  for (;;) {
    E = E->IgnoreParenCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      const Expr *Base = Member->getBase()->IgnoreParenImpCasts();
      if (std::string Path = fieldPath(E);
          !Path.empty() && (IsIndexed || isa<CXXThisExpr>(Base)))
        return Path;
      IsIndexed = Member->isArrow();
      E = Base;
      continue;
    }
    IsIndexed = true;
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E))
      E = Lanes->getBase();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr();
    else if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      E = Binary->getRHS()->getType()->isPointerType() ? Binary->getRHS()
                                                       : Binary->getLHS();
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
      E = Operator->getArg(0);
    else if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E);
             Method && Method->getImplicitObjectArgument())
      E = Method->getImplicitObjectArgument();
    else
      return fieldPath(E);
  }
}

/// Whether \p E is a local variable, a temporary, or a field of one.
bool isPlainLocal(const Expr *E) {
  E = stripped(E);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return !Member->isArrow() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           isPlainLocal(Member->getBase());
  if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E))
    return !Lanes->isArrow() && isPlainLocal(Lanes->getBase());
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E)) {
    const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
    return Ref->isNonOdrUse() == NOUR_Constant ||
           (Var && Var->hasLocalStorage() &&
            !Var->getType()->isReferenceType() &&
            Var->getType().getAddressSpace() != LangAS::opencl_local);
  }
  return E->isPRValue() ||
         isa<MaterializeTemporaryExpr, CompoundLiteralExpr, StringLiteral>(E);
}

/// An argument through which a callee can reach memory.
struct Operand {
  /// The object, or else a pointer to it.
  const Expr *Target;
  bool IsConst;
};

std::optional<Operand> operandOf(const Expr *Argument) {
  const QualType Type = Argument->getType();
  if (Argument->isGLValue())
    return Operand{stripped(Argument), Type.isConstQualified()};
  if (Type->isImageType())
    return Operand{Argument, false};
  if (!Type->isPointerType())
    return std::nullopt;
  const bool IsConst = Type->getPointeeType().isConstQualified();
  const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
  if (Address && Address->getOpcode() == UO_AddrOf)
    return Operand{stripped(Address->getSubExpr()), IsConst};
  return Operand{Argument, IsConst};
}

class AccessFinder {
public:
  explicit AccessFinder(const SourceSpans &Spans) : Spans(Spans) {}

  void visit(const Stmt *S) {
    if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          Cast->getCastKind() == CK_LValueToRValueBitCast)
        addLoad(Cast->getSubExpr());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(S)) {
      if (Binary->isAssignmentOp())
        addAssignment(Binary);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(S)) {
      if (Unary->isIncrementDecrementOp())
        for (const bool IsStore : {false, true})
          addObject(Unary->getExprLoc(), IsStore, Unary->getSubExpr());
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      addCall(Call);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      if (isOpaque(Construct->getConstructor()))
        addOperands(Construct, Construct->getExprLoc(),
                    {Construct->getArgs(), Construct->getNumArgs()});
    } else if (const auto *Atomic = dyn_cast<AtomicExpr>(S)) {
      addOperands(Atomic, Atomic->getExprLoc(), Atomic->getPtr());
    } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(S)) {
      addAssembly(Assembly);
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
      llvm::for_each(Declaration->decls(),
                     [&](const Decl *D) { addArrayInitialiser(D); });
    }
  }

  std::vector<AccessExpr> take() {
    std::vector<AccessExpr> Sorted;
    for (auto &[Anchor, Access] : Accesses)
      Sorted.push_back(std::move(Access));
    return Sorted;
  }

private:
  /// Whether the callee's instructions have no position in the user's files.
  bool isOpaque(const FunctionDecl *Callee) const {
    const FunctionDecl *Definition = nullptr;
    return !Callee || Callee->isDefaulted() || !Callee->hasBody(Definition) ||
           !Spans.isUserFile(Definition->getLocation());
  }

  void add(SourceLocation Anchor, bool IsStore, SourceRange Range,
           std::string Variable, unsigned Bytes = 0, StringRef Callee = "") {
    if (Spans.isUserFile(Anchor) &&
        Seen.emplace(Anchor, IsStore, Range.getBegin(), Range.getEnd()).second)
      Accesses.emplace(Spans.at(Anchor),
                       AccessExpr{Spans.at(Anchor), IsStore, Spans.span(Range),
                                  Spans.text(Range), std::move(Variable), Bytes,
                                  Callee.str()});
  }

  void addObject(SourceLocation Anchor, bool IsStore, const Expr *Object) {
    Object = stripped(Object);
    if (!isPlainLocal(Object))
      add(Anchor, IsStore, Object->getSourceRange(), rootName(Object),
          bytesOf(Object->getType()));
  }

  /// 0 if the type has no size.
  unsigned bytesOf(QualType Type) const {
    if (Type->isDependentType() || Type->isPlaceholderType() ||
        !Type->isObjectType() || Type->containsErrors())
      return 0;
    if (const RecordDecl *Record = Type->getAsRecordDecl();
        Record && Record->isInvalidDecl())
      return 0;
    return Spans.context()
        .getTypeSizeInCharsIfKnown(Type)
        .value_or(CharUnits())
        .getQuantity();
  }

  void addLoad(const Expr *Object) {
    Object = stripped(Object);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Object)) {
      addLoad(Choice->getTrueExpr());
      addLoad(Choice->getFalseExpr());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(Object);
               Binary && !Binary->isPtrMemOp()) {
      if (Binary->isCommaOp())
        addLoad(Binary->getRHS());
    } else {
      addObject(Object->getExprLoc(), false, Object);
    }
  }

  void addAssignment(const BinaryOperator *Assign) {
    const Expr *Target = Assign->getLHS();
    // Part of a vector or of a word is written by changing the whole.
    if (Assign->isCompoundAssignmentOp() ||
        !Target->isOrdinaryOrBitFieldObject() || Target->refersToBitField())
      addObject(Assign->getExprLoc(), false, Target);
    addObject(Assign->getExprLoc(), true, Target);
    // In C, the right-hand side writes a struct straight to its target.
    if (Target->getType()->isRecordType())
      addObject(Assign->getRHS()->IgnoreParenImpCasts()->getExprLoc(), true,
                Target);
  }

  void addCall(const CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    SmallVector<const Expr *> Arguments(Call->arguments());
    // C copies a struct argument as part of the call.
    for (const Expr *Argument : Arguments)
      if (const auto *Copy = dyn_cast<ImplicitCastExpr>(Argument);
          Copy && Copy->getType()->isRecordType() && Copy->isPRValue())
        addObject(Call->getExprLoc(), false, Copy->getSubExpr());
    if (!isOpaque(Callee))
      return;
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Call))
      if (const Expr *Object = Method->getImplicitObjectArgument())
        Arguments.insert(Arguments.begin(), Object);

    // A texture or surface is named by an integer.
    const StringRef Name =
        Callee && Callee->getIdentifier() ? Callee->getName() : "";
    if ((Name.starts_with("tex") || Name.starts_with("surf")) &&
        !Arguments.empty()) {
      const bool NamedSecond =
          Arguments.size() > 1 &&
          (Name.ends_with("write") || Arguments[0]->getType()->isPointerType());
      add(Call->getExprLoc(), Name.ends_with("write"), Call->getSourceRange(),
          rootName(Arguments[NamedSecond ? 1 : 0]));
      return;
    }
    // A barrier touches no memory, but findings point at it too.
    if (Name.starts_with("__sync") || Name.ends_with("barrier") ||
        Name == "sync" || (Name.starts_with("__") && Name.ends_with("_sync"))) {
      add(Call->getExprLoc(), false, Call->getSourceRange(), "");
      return;
    }
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
    if (Operator && Operator->getOperator() == OO_Equal) {
      addObject(Call->getExprLoc(), false, Arguments[1]);
      addObject(Call->getExprLoc(), true, Arguments[0]);
      return;
    }
    addOperands(Call, Call->getExprLoc(), Arguments, Name);
  }

  /// Adds a load and a store for \p Whole, narrowed to an operand if only one
  /// can be meant.
  void addOperands(const Stmt *Whole, SourceLocation Anchor,
                   ArrayRef<const Expr *> Arguments, StringRef Callee = "") {
    SmallVector<const Expr *> Read;
    SmallVector<const Expr *> Written;
    bool HasHandle = false;
    for (const Expr *Argument : Arguments) {
      const std::optional<Operand> Found = operandOf(Argument);
      if (!Found)
        continue;
      if (Found->Target->isPRValue() || !isPlainLocal(Found->Target))
        (Found->IsConst ? Read : Written).push_back(Found->Target);
      else
        HasHandle |= Found->Target->getType()->isRecordType();
    }
    // An object such as a block-wide reducer may hold a pointer.
    if (Read.empty() && Written.empty() && !(HasHandle && isa<CallExpr>(Whole)))
      return;
    if (Read.empty() || isa<CXXOperatorCallExpr>(Whole))
      Read.append(Written);
    for (const bool IsStore : {false, true}) {
      const ArrayRef<const Expr *> Targets = IsStore ? Written : Read;
      if (IsStore && Targets.empty() && !HasHandle)
        continue;
      const bool IsEvident = Targets.size() == 1 && Targets[0]->isGLValue();
      add(Anchor, IsStore, (IsEvident ? Targets[0] : Whole)->getSourceRange(),
          Targets.size() == 1 ? rootName(Targets[0]) : "",
          IsEvident && !isa<CallExpr>(Whole) ? bytesOf(Targets[0]->getType())
                                             : 0,
          Callee);
    }
  }

  void addAssembly(const GCCAsmStmt *Assembly) {
    std::string Variable;
    for (const Expr *Input : Assembly->inputs())
      if (Variable.empty() && Input->getType()->isPointerType())
        Variable = rootName(Input);
    for (const bool IsStore : {false, true})
      add(Assembly->getAsmLoc(), IsStore, Assembly->getSourceRange(), Variable);
    for (const Expr *Output : Assembly->outputs())
      addObject(Assembly->getAsmLoc(), true, Output);
  }

  /// Constants are copied at the name; other values are stored at the brace.
  void addArrayInitialiser(const Decl *D) {
    const auto *Var = dyn_cast<VarDecl>(D);
    if (!Var || !Var->getInit() || !Var->getType()->isArrayType())
      return;
    for (const SourceLocation Anchor :
         {Var->getLocation(), Var->getInit()->getExprLoc()})
      add(Anchor, true, Var->getLocation(), Var->getNameAsString());
  }

  const SourceSpans &Spans;
  /// Instantiations of one template repeat its positions.
  std::set<std::tuple<SourceLocation, bool, SourceLocation, SourceLocation>>
      Seen;
  std::multimap<Span, AccessExpr> Accesses;
};

} // namespace

std::vector<AccessExpr> findAccesses(FunctionList Functions,
                                     const SourceSpans &Spans) {
  AccessFinder Finder(Spans);
  for (const FunctionDecl *Function : Functions)
    forEachStmt(Function, [&](const Stmt *S) { Finder.visit(S); });
  return Finder.take();
}

} // namespace warplint
