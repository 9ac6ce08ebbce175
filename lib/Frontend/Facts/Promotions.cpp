// Finds float expressions that C's conversions compute in double precision.
//
// Such an expression ends where its value stops being a double: at a
// conversion, a comparison or a compound assignment. If a variable or a cast of
// type double takes part, its author meant it.

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/Parts.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

#include <set>

using namespace clang;

namespace warplint {
namespace {

bool isDouble(QualType Type) {
  return Type->isSpecificBuiltinType(BuiltinType::Double);
}

bool isFloat(QualType Type) {
  return Type->isRealFloatingType() && !isDouble(Type);
}

/// What one expression is made of.
struct Operands {
  void add(const Expr *Part) {
    Part = Part->IgnoreParens();
    if (!isDouble(Part->getType())) {
      HasFloat |= isFloat(Part->getType());
      return;
    }
    const auto *Binary = dyn_cast<BinaryOperator>(Part);
    const auto *Unary = dyn_cast<UnaryOperator>(Part);
    const auto *Call = dyn_cast<CallExpr>(Part);
    const auto *Name = dyn_cast<DeclRefExpr>(Part);
    if (isa<FloatingLiteral>(Part) ||
        (Name && Name->getType().isConstQualified() &&
         Name->isEvaluatable(Spans.context()))) {
      Causes.push_back(Part);
    } else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Part)) {
      add(Cast->getSubExpr());
    } else if (Unary && Unary->isArithmeticOp()) {
      add(Unary->getSubExpr());
    } else if (Binary &&
               (Binary->isAdditiveOp() || Binary->isMultiplicativeOp())) {
      add(Binary->getLHS());
      add(Binary->getRHS());
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Part)) {
      add(Choice->getTrueExpr());
      add(Choice->getFalseExpr());
    } else if (Call && isLibraryCall(*Call)) {
      const size_t Before = Causes.size();
      for (const Expr *Argument : Call->arguments())
        add(Argument);
      // With floats for its literals, the overload for floats is chosen.
      if (Causes.size() == Before)
        Causes.push_back(Call);
    } else {
      IsMeant = true;
    }
  }

  bool isLibraryCall(const CallExpr &Call) const {
    const FunctionDecl *Callee = Call.getDirectCallee();
    return Callee && Call.getNumArgs() != 0 &&
           (Callee->isImplicit() || !Spans.isUserFile(Callee->getLocation()));
  }

  const SourceSpans &Spans;
  std::vector<const Expr *> Causes;
  bool HasFloat = false;
  bool IsMeant = false;
};

/// Whether \p S takes doubles, and gives something else.
bool endsDoubles(const Stmt *S) {
  if (const auto *Cast = dyn_cast<CastExpr>(S))
    return isDouble(Cast->getSubExpr()->getType()) &&
           Cast->getType()->isArithmeticType() && !isDouble(Cast->getType());
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return Binary &&
         (Binary->isComparisonOp() || Binary->isCompoundAssignmentOp()) &&
         isDouble(Binary->getRHS()->getType()) && !isDouble(Binary->getType());
}

} // namespace

std::vector<PromotedExpr> findPromotions(FunctionList Functions,
                                         const SourceSpans &Spans) {
  std::vector<PromotedExpr> Found;
  std::set<Span> Seen;
  for (const FunctionDecl *Function : Functions)
    forEachStmt(Function, [&](const Stmt *S) {
      if (!endsDoubles(S))
        return;
      Operands Parts{Spans};
      Parts.HasFloat = isFloat(cast<Expr>(S)->getType());
      for (const Stmt *Child : S->children())
        Parts.add(cast<Expr>(Child));
      const SourceRange Whole = S->getSourceRange();
      if (Parts.IsMeant || !Parts.HasFloat || Parts.Causes.empty() ||
          (Parts.Causes[0]->getSourceRange() == Whole &&
           !isa<CallExpr>(Parts.Causes[0])) ||
          !Seen.insert(Spans.span(Whole)).second)
        return;
      const SourceRange Cause = Parts.Causes[0]->getSourceRange();
      PromotedExpr &Made =
          Found.emplace_back(Spans.span(Whole), Spans.text(Whole),
                             Spans.span(Cause), Spans.text(Cause));
      // A template may also be meant for doubles.
      if (!Function->isTemplateInstantiation() &&
          llvm::all_of(Parts.Causes, [](const Expr *Each) {
            return isa<FloatingLiteral>(Each) && Each->getExprLoc().isFileID();
          }))
        for (const Expr *Literal : Parts.Causes)
          Made.Literals.push_back(Spans.span(Literal->getSourceRange()));
    });
  return Found;
}

} // namespace warplint
