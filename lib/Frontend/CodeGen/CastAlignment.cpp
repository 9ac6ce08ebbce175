// Makes an access through a cast as aligned as the type that it is cast to.
//
// For `*(float4 *)&tile[i]`, nvcc trusts the cast and moves 16 bytes at once.
// Clang looks through the cast to the declaration of `tile`, and finds 4. It
// does not look through a unary plus, so we give it `*(float4 *)+&tile[i]`, and
// for `(float4 &)x` we give it `(float4 &)*+&x`.

#include "CodeGen/CastAlignment.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

struct CastFinder : DynamicRecursiveASTVisitor {
  bool VisitCastExpr(CastExpr *Cast) override {
    if (!Cast->isInstantiationDependent())
      Casts.insert(Cast);
    return true;
  }

  /// Instantiations of one template may share an expression.
  llvm::SetVector<CastExpr *> Casts;
};

bool raisesAlignment(const ASTContext &Context, QualType From, QualType To) {
  const auto BitsOf = [&](QualType Type) {
    return Type.isNull() || Type->isIncompleteType() || Type->isFunctionType()
               ? 0
               : Context.getTypeAlign(Type);
  };
  return BitsOf(To) > BitsOf(From);
}

/// An operand for \p Cast that hides its declaration, or null if none is
/// needed.
Expr *hiddenOperand(const ASTContext &Context, CastExpr &Cast) {
  Expr *Operand = Cast.getSubExpr();
  const QualType From = Operand->getType();
  const QualType To = Cast.getType();
  const auto Apply = [&](UnaryOperatorKind Operator, Expr *E, QualType Type) {
    return UnaryOperator::Create(Context, E, Operator, Type,
                                 Operator == UO_Deref ? VK_LValue : VK_PRValue,
                                 OK_Ordinary, Operand->getExprLoc(),
                                 /*CanOverflow=*/false, FPOptionsOverride());
  };
  if (isa<ExplicitCastExpr>(Cast) && Cast.isPRValue() &&
      From->isPointerType() && To->isPointerType() &&
      raisesAlignment(Context, From->getPointeeType(), To->getPointeeType()))
    return Apply(UO_Plus, Operand, From);
  if (Cast.getCastKind() == CK_LValueBitCast &&
      Operand->isOrdinaryOrBitFieldObject() && !Operand->refersToBitField() &&
      raisesAlignment(Context, From, To)) {
    const QualType Pointer = Context.getPointerType(To);
    return Apply(UO_Deref,
                 Apply(UO_Plus, Apply(UO_AddrOf, Operand, Pointer), Pointer),
                 To);
  }
  return nullptr;
}

} // namespace

CastAlignment::CastAlignment(ArrayRef<Decl *> Decls) {
  CastFinder Finder;
  for (Decl *D : Decls)
    if (isa<FunctionDecl>(D))
      Finder.TraverseStmt(D->getBody());
  for (CastExpr *Cast : Finder.Casts)
    if (Expr *Operand = hiddenOperand(Decls.front()->getASTContext(), *Cast)) {
      Changed.emplace_back(Cast, Cast->getSubExpr());
      Cast->setSubExpr(Operand);
    }
}

CastAlignment::~CastAlignment() {
  for (const auto &[Cast, Operand] : Changed)
    Cast->setSubExpr(Operand);
}

} // namespace warplint
