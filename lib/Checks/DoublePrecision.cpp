// double-precision: `0.3 * x` is a product of doubles, whatever `x` is.

#include "Check.h"

namespace warplint {

void checkDoublePrecision(Check &C) {
  if (!C.Kernel.Load)
    return;
  // An inner expression comes later, and takes its own operations.
  const std::vector<PromotedExpr> &All = C.Facts.Promotions;
  std::map<const PromotedExpr *, DoubleWork> Sums;
  for (const DoubleWork &Each : C.Kernel.Load->Doubles) {
    const auto Own =
        std::find_if(All.rbegin(), All.rend(), [&](const PromotedExpr &Expr) {
          return Expr.Where.containsStartOf(Each.Where);
        });
    if (Own == All.rend())
      continue;
    Sums[&*Own].Saved += Each.Saved;
    Sums[&*Own].Converts |= Each.Converts;
  }

  for (const auto &[Expr, Sum] : Sums) {
    // With no conversion it is a template's instantiation for doubles.
    if (!Sum.Converts || Sum.Saved.Fp64 == 0)
      continue;
    Candidate &Found = C.report(
        Expr->Cause,
        fmt::format("`{}` turns float arithmetic into double precision",
                    Expr->CauseText));
    Found.Cause = Expr->Text;
    Found.RestsOnLaunch = false;
    Found.Label = "this is a double";
    Found.Cost = Sum.Saved.Fp64;
    Found.Saved = Sum.Saved;
    const Rates &Card = C.Time->rates();
    Found.note(fmt::format("the {} does double precision at 1/{:g} of the rate "
                           "of single, and each conversion is slow too",
                           Card.CardName, Card.PerSM.Fp32 / Card.PerSM.Fp64));
    if (Expr->Literals.empty()) {
      Found.advise("use float constants and functions, or cast each constant "
                   "to the type of the data");
      continue;
    }
    Fix &Remedy = Found.Fixes.emplace_back(
        "add `f` to each literal; the result is then rounded differently");
    for (const Span &Literal : Expr->Literals)
      Remedy.Edits.push_back(
          {Span::at(Literal.File, Literal.EndLine, Literal.EndColumn), "f"});
  }
}

} // namespace warplint
