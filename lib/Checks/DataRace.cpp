// data-race: two threads touch one address, one of them writing, and nothing
// orders them.

#include "Bugs/Witnesses.h"
#include "warplint/Core/RuleNames.h"

namespace warplint {

namespace {

using Kind = Hazard::Kind;

/// Which of several races at one place is told.
int priorityOf(const Hazard &Race) {
  const int Reach = Race.Is == Kind::LaneRace   ? 0
                    : Race.Is == Kind::WarpRace ? 2
                                                : 1;
  return (2 * Reach) + (Race.Premises.empty() ? 1 : 0);
}

/// One missing barrier makes a race of every access after it.
bool hasSameCause(const Hazard &A, const Hazard &B) {
  const auto SameLine = [](const Party &One, const Party &Other) {
    return One.Where.File == Other.Where.File &&
           One.Where.Line == Other.Where.Line;
  };
  const auto GapOf = [](const Hazard &Race) {
    return std::tie(Race.Is, Race.Barrier, Race.At.Op, Race.Other->Op);
  };
  const bool SameGap =
      A.Is != Kind::BlockRace && A.At.Op != A.Other->Op && GapOf(A) == GapOf(B);
  return A.Touched.Variable == B.Touched.Variable &&
         (SameLine(A.At, B.At) || ((SameLine(*A.Other, *B.Other) || SameGap) &&
                                   A.CrossesIterations == B.CrossesIterations));
}

std::string headline(const Check &C, const Hazard &Race) {
  const std::string Array = arrayOf(Race.Touched);
  if (Race.Is == Kind::BlockRace)
    return fmt::format("{}s race on {}", C.Say.Block, Array);
  if (Race.Is == Kind::LaneRace)
    return fmt::format("the lanes of a warp race on {}", Array);
  return fmt::format("{}s race on {}", C.Say.Thread, Array);
}

std::string describeGap(const Check &C, const Hazard &Race) {
  const bool IsOpenCL = C.Kernel.Lang == Language::OpenCL;
  if (Race.Is == Kind::StoreRace)
    return "at the same time and with another value";
  if (Race.Is == Kind::BlockRace)
    return fmt::format("and nothing orders two {}s", C.Say.Block);
  return fmt::format("{}with no {} between",
                     Race.CrossesIterations ? "in an earlier iteration, " : "",
                     Race.Is == Kind::FenceRace ? "fence for this memory"
                     : Race.Is == Kind::LaneRace && !IsOpenCL ? "`__syncwarp`"
                                                              : "barrier");
}

void addRemedy(const Check &C, const Hazard &Race, Candidate &Found) {
  if (Race.Is == Kind::FenceRace) {
    Found.note(fmt::format("this barrier does not order {}",
                           Race.Memory == Space::Shared ? "`__local` memory"
                                                        : "`__global` memory"),
               Race.Barrier);
    Found.note(
        "assumes that the device orders only the memory that a fence names");
    Found.Level = Severity::Warning;
    return Found.advise(
        fmt::format("add `CLK_{}_MEM_FENCE` to the barrier's flags",
                    Race.Memory == Space::Shared ? "LOCAL" : "GLOBAL"));
  }
  if (Race.Is == Kind::BlockRace)
    return Found.advise(fmt::format("use an atomic, give each {} a place of "
                                    "its own, or write to a second buffer",
                                    C.Say.Block));
  if (Race.Is == Kind::StoreRace ||
      (Race.At.Where == Race.Other->Where && !Race.CrossesIterations &&
       Race.At.InlinedAt == Race.Other->InlinedAt))
    return Found.advise(
        fmt::format("use an atomic, or let one {} write it", C.Say.Thread));
  if (Race.Is == Kind::LaneRace) {
    Found.note("assumes that the lanes do not run in lock step, which NVIDIA's "
               "GPUs no longer promise");
    Found.Level = Severity::Warning;
  }
  Found.Race = Race;
}

} // namespace

void checkDataRace(Check &C) {
  std::vector<Hazard> Races = hazardsOf(C, rules::DataRace);
  llvm::sort(Races, [](const Hazard &A, const Hazard &B) {
    return std::tuple(-priorityOf(A), A.At.Where, A.Other->Where,
                      A.At.InlinedAt, A.Touched.Variable) <
           std::tuple(-priorityOf(B), B.At.Where, B.Other->Where,
                      B.At.InlinedAt, B.Touched.Variable);
  });
  std::vector<const Hazard *> Told;
  for (const Hazard &Race : Races) {
    if (llvm::any_of(Told, [&](const Hazard *Other) {
          return hasSameCause(*Other, Race);
        }))
      continue;
    Told.push_back(&Race);
    const std::string Element = nameOf(Race.Touched);
    Candidate &Found = reportHazard(C, Race, headline(C, Race),
                                    doesOf(Race.At.Op) + " " + Element);
    Found.Cost = priorityOf(Race);
    addOther(C, Race, Found, When::Before, doesOf(Race.Other->Op) + " it",
             describeGap(C, Race));
    Found.Shown->Steps.front().Does = doesOf(Race.Other->Op) + " " + Element;
    drawElement(Found, Race.Touched);
    addRemedy(C, Race, Found);
  }
}

} // namespace warplint
