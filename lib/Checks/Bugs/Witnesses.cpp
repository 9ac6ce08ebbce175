#include "Bugs/Witnesses.h"

#include "Phrases.h"

namespace warplint {

static std::string indexIn(const Dim3 &Index, bool HasY, bool HasZ) {
  return HasZ   ? fmt::format("({}, {}, {})", Index.X, Index.Y, Index.Z)
         : HasY ? fmt::format("({}, {})", Index.X, Index.Y)
                : std::to_string(Index.X);
}

std::vector<Hazard> hazardsOf(const Check &C, std::string_view Rule) {
  const auto Lift = [&](Party &One) {
    while (!One.InlinedAt.empty() &&
           One.Where.File != One.InlinedAt.back().File &&
           !llvm::StringRef(C.textOf(One.Where)).contains('[')) {
      One.Where = One.InlinedAt.front();
      One.InlinedAt.erase(One.InlinedAt.begin());
    }
  };
  std::vector<Hazard> Own;
  for (const Hazard &Each : C.Kernel.Hazards) {
    if (ruleOf(Each.Is) != Rule)
      continue;
    Hazard &Copy = Own.emplace_back(Each);
    Lift(Copy.At);
    if (Copy.Other)
      Lift(*Copy.Other);
  }
  return Own;
}

std::string whoIs(const Check &C, const Hazard &Seen, const Party &One) {
  const Dim3 &Shape = C.Kernel.Launched->Block;
  std::string Who = fmt::format("{} {}", C.Say.Thread,
                                indexIn(One.Thread, Shape.Y > 1, Shape.Z > 1));
  const Dim3 &Own = Seen.At.Block;
  const Dim3 &Other = Seen.Other ? Seen.Other->Block : Own;
  if (Own != Dim3{0, 0, 0} || Other != Dim3{0, 0, 0})
    Who += fmt::format(
        " of {} {}", C.Say.Block,
        indexIn(One.Block, Own.Y + Other.Y != 0, Own.Z + Other.Z != 0));
  return Who;
}

std::string arrayOf(const Element &Touched) {
  return Touched.Variable.empty() ? "memory" : "`" + Touched.Variable + "`";
}

std::string nameOf(const Element &Touched) {
  if (Touched.Index)
    return fmt::format("`{}[{}]`", Touched.Row, *Touched.Index);
  return Touched.Row.empty() && !Touched.Variable.empty()
             ? "an element of " + arrayOf(Touched)
             : arrayOf(Touched);
}

std::string doesOf(AccessOp Op) { return std::string(verbOf(Op)) + "s"; }

Candidate &reportHazard(Check &C, const Hazard &Seen, std::string Message,
                        const std::string &Does) {
  Candidate &Found = C.report(Seen.At.Where, std::move(Message));
  const std::string Who = whoIs(C, Seen, Seen.At);
  Found.Subject = Seen.Touched.Variable;
  Found.Label = Who + " " + Does;
  Found.Shown = {.Steps = {{Who, Does, Seen.At.Where}}};
  C.noteCallers(Found, Seen.At.InlinedAt);
  for (const Premise &Each : Seen.Premises) {
    Found.note("assumes that " + Each.Phrase, Each.Where);
    Found.Level = std::min(Found.Level, Severity::Warning);
  }
  return Found;
}

void addOther(const Check &C, const Hazard &Seen, Candidate &Found, When Order,
              const std::string &Does, std::string Between) {
  const Party &Other = *Seen.Other;
  const std::string Who = whoIs(C, Seen, Other);
  std::vector<BugWitness::Step> &Steps = Found.Shown->Steps;
  Steps.insert(Order == When::Before ? Steps.begin() : Steps.end(),
               {Who, Does, Other.Where});
  std::vector<Note> Added{
      {Who + " " + Does + (Between.empty() ? "" : ", " + Between),
       Other.Where}};
  if (!Other.InlinedAt.empty() && Other.InlinedAt != Seen.At.InlinedAt)
    Added.push_back({fmt::format("that of {} is in this call", Who),
                     Other.InlinedAt.back()});
  Found.Notes.insert(Found.Notes.begin(), Added.begin(), Added.end());
  Found.Shown->Between = std::move(Between);
}

void drawCells(Candidate &Found, std::string Caption, int64_t Touched,
               llvm::function_ref<bool(int64_t)> IsValid, int64_t Step) {
  constexpr int64_t Reach = 3;
  Found.Shown->Caption = std::move(Caption);
  for (int64_t Index = Touched - (Reach * Step);
       Index <= Touched + (Reach * Step); Index += Step)
    if (Index >= std::min<int64_t>(Touched, 0))
      Found.Shown->Cells.push_back(
          {std::to_string(Index), IsValid(Index), Index == Touched});
}

void drawElement(Candidate &Found, const Element &Touched) {
  if (Touched.Index)
    drawCells(Found, Touched.Row, *Touched.Index, [&](int64_t Index) {
      return Index >= 0 && Index < Touched.Extent.value_or(INT64_MAX);
    });
}

} // namespace warplint
