#include "Check.h"

#include "Traffic.h"

namespace warplint {

Words wordsFor(Language Lang) {
  if (Lang == Language::OpenCL)
    return {"work-item", "work-group", "__local memory", "dimension 0",
            "dimension 1"};
  return {"thread", "block", "shared memory", "threadIdx.x", "threadIdx.y"};
}

Check::Check(const CheckedKernel &Subject, const KernelProfile &Kernel,
             const RuleInfo &Rule, const CheckOptions &Options)
    : Kernel(Kernel), Decl(*Subject.Decl), Facts(*Subject.Facts),
      GPU(Subject.GPU), Limits(Subject.Limits), Say(wordsFor(Kernel.Lang)),
      Rule(Rule), Options(Options) {
  if (Kernel.Load)
    Time.emplace(GPU, Kernel);
}

bool Check::isSet(Threshold Which) const {
  return Options.Thresholds.contains(
      allThresholds()[static_cast<size_t>(Which)].Name);
}

void Check::preferThresholds(Candidate &Made,
                             std::initializer_list<Threshold> Own,
                             bool IsCostly) const {
  Made.FollowsGain =
      llvm::none_of(Own, [&](Threshold Each) { return isSet(Each); });
  if (!Made.FollowsGain && !IsCostly)
    Made.lower();
}

double Check::threshold(Threshold Which) const {
  const ThresholdInfo &Info = allThresholds()[static_cast<size_t>(Which)];
  const auto Set = Options.Thresholds.find(Info.Name);
  return Set == Options.Thresholds.end() ? Info.Default : Set->second;
}

Candidate &Check::report(const Span &Where, std::string Message) {
  Candidate &Made = Found.emplace_back();
  Made.Rule = Rule.Name;
  Made.Level = Rule.Level;
  Made.Where = Where;
  Made.Message = std::move(Message);
  Made.Kernels = {Kernel.Id};
  Made.Cause = textOf(Where);
  Made.Occurrences = {{{Where}}};
  return Made;
}

Candidate &Check::report(const Access &At, std::string Message) {
  Candidate &Made = report(At.Where, std::move(Message));
  Made.Subject = At.Variable + " " + std::string(nameOf(At.Op));
  Made.Cost = excessOf(At);
  Made.Measure = At.factor().value_or(0);
  noteCallers(Made, At.InlinedAt);
  Made.Occurrences = {occurrenceOf(At)};
  Made.IsAboutAccess = true;
  // The launch gets a note of its own.
  if (At.Sureness == Certainty::Assumed)
    for (const std::string &Assumption : At.Assumptions)
      if (Assumption != guessedShapeAssumption(*Kernel.Launched))
        Made.note("assumes that " + Assumption);
  return Made;
}

Occurrence Check::occurrenceOf(const Access &At) const {
  Occurrence Made{
      {At.Where},
      fmt::format("{} {}", static_cast<int>(At.Op), textOf(At.Where))};
  llvm::append_range(Made.Places, At.InlinedAt);
  return Made;
}

void Check::noteCallers(Candidate &Made, llvm::ArrayRef<Span> InlinedAt) const {
  Made.InHelper = !InlinedAt.empty();
  llvm::append_range(Made.Occurrences.front().Places, InlinedAt);
  for (const Span &Call : InlinedAt)
    Made.note(&Call == &InlinedAt.back()
                  ? fmt::format("when called from here, in `{}`", Kernel.Name)
                  : "when called from here",
              Call);
}

const ConditionExpr *Check::conditionAt(const Span &Where) const {
  const auto It = llvm::find_if(Facts.Conditions, [&](const ConditionExpr &E) {
    return E.Where == Where;
  });
  return It == Facts.Conditions.end() ? nullptr : &*It;
}

std::string Check::textOf(const Span &Where) const {
  for (const AccessExpr &Expr : Facts.Accesses)
    if (Expr.Where == Where)
      return Expr.Text;
  // A store of several lines is placed at its `=`.
  for (const AccessExpr &Expr : Facts.Accesses)
    if (Expr.IsStore && Expr.Anchor.start() == Where)
      return Expr.Text;
  const ConditionExpr *Condition = conditionAt(Where);
  return Condition ? Condition->Text : "";
}

void Check::noteChain(Candidate &Made, const Span &Condition) const {
  const ConditionExpr *Expr = conditionAt(Condition);
  if (!Expr)
    return;
  for (const DependenceStep &Step : Expr->Chain)
    Made.note(&Step == &Expr->Chain.back()
                  ? fmt::format("`{}` comes from the {} ID here", Step.Name,
                                Say.Thread)
                  : fmt::format("`{}` is set here", Step.Name),
              Step.Where);
}

double Check::shareOfTraffic(double Excess) const {
  const double Total = trafficOf(Kernel);
  return Total > 0 ? Excess / Total : 0;
}

} // namespace warplint
