// A kernel's source, with each line's accesses, branches and live registers
// beside it. Of the functions that it calls, only the lines with figures are
// shown.

#include "Html/Parts.h"

#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace warplint::html {
namespace {

/// One figure beside a line.
struct Chip {
  std::string Subject;
  std::string Figure;
  std::string Tone;
  std::string Tip;
  bool IsAssumed = false;
};

struct Row {
  std::vector<Chip> Chips;
  std::optional<unsigned> Registers;

  /// An unrolled loop or a helper would otherwise say one thing many times.
  void add(const Chip &New) {
    if (llvm::none_of(Chips, [&](const Chip &Old) {
          return std::tie(Old.Subject, Old.Figure, Old.IsAssumed) ==
                 std::tie(New.Subject, New.Figure, New.IsAssumed);
        }))
      Chips.push_back(New);
  }
};

/// Only a finding makes a figure alarming: how bad one is, is the checks' call.
std::string toneAt(const Span &Where,
                   llvm::ArrayRef<const Finding *> Findings) {
  Severity Level = Severity::Note;
  for (const Finding *Found : Findings)
    if (Found->Where == Where || llvm::any_of(Found->Notes, [&](const Note &N) {
          return N.Where == Where;
        }))
      Level = std::max(Level, Found->Level);
  return Level == Severity::Note ? "plain" : std::string(nameOf(Level));
}

Chip describe(const Access &A, Vocabulary Words,
              llvm::ArrayRef<const Finding *> Findings) {
  Chip Out{.Subject = fmt::format("{} {}", nameOf(A.Instruction),
                                  A.Variable.empty() ? nameSpace(A, Words)
                                                     : A.Variable),
           .Figure = std::string(A.Sureness == Certainty::DataDependent
                                     ? nameOf(A.Sureness)
                                     : "no figure"),
           .Tone = "plain",
           .Tip = fmt::format("{} memory", nameSpace(A, Words)),
           .IsAssumed = A.Sureness == Certainty::Assumed};
  if (A.WidthBytes != 0)
    Out.Tip += fmt::format(", {} a lane{}", counted(A.WidthBytes, "byte"),
                           A.Group ? " once merged" : "");
  if (isBulk(A.Instruction)) {
    Out.Figure = describeBulkSize(A);
    Out.Tip +=
        A.Op == AccessOp::Load ? ", read as a whole" : ", written as a whole";
  } else if (A.factor()) {
    Out.Figure = describeCost(A.Memory, *A.Transactions, *A.Ideal);
    Out.Tone = *A.factor() <= 1 ? "good" : toneAt(A.Where, Findings);
    Out.Tip += fmt::format("; transactions per request: {}, ideal {}",
                           figure(*A.Transactions), figure(*A.Ideal));
  }
  if (A.Executions)
    Out.Tip += "; requests per warp: " + figure(*A.Executions);
  Out.Tip += fmt::format("; {}", nameOf(A.Sureness));
  if (!A.Assumptions.empty())
    Out.Tip += ": " + llvm::join(A.Assumptions, "; ");
  return Out;
}

Chip describe(const Branch &B, llvm::ArrayRef<const Finding *> Findings) {
  constexpr const char *Meanings[] = {
      "never splits a warp", "cuts the threads at one point",
      "splits warps throughout", "loaded data decides it",
      "could not be followed"};
  static_assert(std::size(Meanings) == std::size(Names<BranchKind>::List));
  return {"branch", std::string(nameOf(B.Kind)),
          B.Kind == BranchKind::Divergent ? toneAt(B.Where, Findings) : "plain",
          Meanings[static_cast<int>(B.Kind)]};
}

/// The kernel's own lines come first, then those of its file, then the rest.
struct Place {
  int Group = 0;
  std::string File;
  unsigned Line = 0;

  auto operator<=>(const Place &) const = default;
};

std::map<Place, Row> collectRows(const KernelProfile &Kernel,
                                 llvm::ArrayRef<const Finding *> Findings,
                                 CodeDrawer &Code) {
  const std::pair<unsigned, unsigned> Body = Code.extentOf(Kernel.Where);
  std::map<Place, Row> Rows;
  auto RowAt = [&](const Span &Where) -> Row & {
    const bool IsHome = Where.File == Kernel.Where.File;
    const bool InBody = Where.Line >= Body.first && Where.Line <= Body.second;
    return Rows[{IsHome ? !InBody : 2, Where.File, Where.Line}];
  };
  for (uint64_t Line = Body.first; Line <= Body.second; ++Line)
    RowAt(Span::at(Kernel.Where.File, Line, 1));
  for (const Access &A : Kernel.Accesses) {
    const Chip Figure = describe(A, Vocabulary::of(Kernel.Lang), Findings);
    RowAt(A.Where).add(Figure);
    // A costly access shows at the kernel's own call too.
    if (!A.InlinedAt.empty() && A.factor() > 1.0)
      RowAt(A.InlinedAt.back()).add(Figure);
  }
  for (const Branch &B : Kernel.Branches)
    if (B.Kind != BranchKind::Uniform)
      RowAt(B.Where).add(describe(B, Findings));
  for (const RegisterRegion &Region : Kernel.Regions)
    RowAt(Region.Where)
        .add({"setmaxnreg", counted(Region.Cap, "register"), "plain",
              describeRegion(Region)});
  if (Kernel.Pressure)
    for (const LinePressure &Each : Kernel.Pressure->Lines)
      RowAt(Each.Where).Registers = Each.Count;
  return Rows;
}

} // namespace

std::string drawListing(const KernelProfile &Kernel,
                        llvm::ArrayRef<const Finding *> Findings,
                        CodeDrawer &Code) {
  const std::map<Place, Row> Rows = collectRows(Kernel, Findings, Code);
  std::vector<Underline> Underlines;
  for (const Finding *Found : Findings)
    Underlines.push_back({Found->Where, Found->Level});
  unsigned MostRegisters = 0;
  for (const auto &[At, Each] : Rows)
    MostRegisters = std::max(MostRegisters, Each.Registers.value_or(0));

  Array Lines;
  const Place *Previous = nullptr;
  bool LacksSource = false;
  for (const auto &[At, Each] : Rows) {
    Array Chips;
    for (const Chip &C : Each.Chips)
      Chips.push_back(Object{{"subject", text(C.Subject)},
                             {"figure", text(C.Figure)},
                             {"tone", C.Tone},
                             {"tip", text(C.Tip)},
                             {"assumed", C.IsAssumed}});
    const bool IsNewFile =
        Previous && (At.File != Previous->File || At.Group != Previous->Group);
    LacksSource |= At.Line != 0 && !Code.has(At.File, At.Line);
    Lines.push_back(Object{
        {"file", text(IsNewFile ? At.File : "")},
        {"gap", Previous && !IsNewFile && At.Line != Previous->Line + 1},
        {"line", At.Line == 0 ? "?" : std::to_string(At.Line)},
        {"code", Code.draw(At.File, At.Line, Underlines)},
        {"chips", std::move(Chips)},
        {"registers", text(Each.Registers ? figure(*Each.Registers) : "")},
        {"share", number(100.0 * Each.Registers.value_or(0) /
                         std::max(MostRegisters, 1U))}});
    Previous = &At;
  }
  return fill("Listing", Object{{"home", text(Kernel.Where.File)},
                                {"hasPressure", MostRegisters != 0},
                                {"lacksSource", LacksSource},
                                {"lines", std::move(Lines)}});
}

} // namespace warplint::html
