// out-of-bounds: an access outside its array, row or buffer.

#include "Bugs/Witnesses.h"
#include "Phrases.h"
#include "warplint/Core/RuleNames.h"

#include <set>

namespace warplint {

static void explainSize(const Check &C, const Hazard &Seen, Candidate &Found) {
  const Launch &How = *C.Kernel.Launched;
  const std::string Array = arrayOf(Seen.Touched);
  if (!Seen.IsSizedByLaunch) {
    Found.note(
        Seen.Touched.Extent && Seen.Touched.Row == Seen.Touched.Variable
            ? fmt::format("{} has {}", Array,
                          counted(*Seen.Touched.Extent, "element", "elements"))
            : fmt::format("{} has {}", Array, inBytes(Seen.Limit)));
    return Found.advise(
        "check the index first, or size the array for all that use it");
  }
  if (Seen.Value < 0)
    return Found.advise("check the index first");
  if (Seen.Memory != Space::Shared) {
    Found.note(fmt::format("the host allocates {} for {}", inBytes(Seen.Limit),
                           Array));
    return Found.advise(fmt::format(
        "let the {}s beyond the end skip the access, as with `if (i < n)`",
        C.Say.Thread));
  }
  Found.note(fmt::format("the launch gives {} of dynamic {}",
                         inBytes(Seen.Limit), C.Say.SharedMemory),
             How.Source == LaunchSource::LaunchSite ? How.Where : std::nullopt);
  Found.advise(
      "give the launch the size that the kernel uses, counted in bytes");
}

void checkOutOfBounds(Check &C) {
  std::set<std::pair<unsigned, std::string>> Told;
  for (const Hazard &Seen : hazardsOf(C, rules::OutOfBounds)) {
    const bool IsRow = Seen.Is == Hazard::Kind::RowOverrun;
    // An array that is too small is so at every access, and a helper that is
    // given a bad index passes it on.
    const unsigned Line =
        Seen.IsSizedByLaunch && Seen.Memory == Space::Shared ? 0
        : Seen.At.InlinedAt.empty() ? Seen.At.Where.Line
                                    : Seen.At.InlinedAt.front().Line;
    if (!Told.emplace(Line, Seen.Touched.Variable).second)
      continue;
    const bool IsBefore = IsRow ? Seen.Touched.Index < 0 : Seen.Value < 0;
    Candidate &Found = reportHazard(
        C, Seen,
        fmt::format("{} {} of {}{}", gerundOf(Seen.At.Op),
                    IsBefore ? "before the start" : "past the end",
                    IsRow ? "a row of " : "", arrayOf(Seen.Touched)),
        doesOf(Seen.At.Op) + " " + nameOf(Seen.Touched));
    drawElement(Found, Seen.Touched);
    if (!IsRow) {
      explainSize(C, Seen, Found);
      continue;
    }
    Found.note(fmt::format("a row has {} elements; assumes that the index is "
                           "not meant to reach another row",
                           *Seen.Touched.Extent));
    Found.Level = Severity::Warning;
    Found.advise(
        "check the index first, or see whether two indices are swapped");
  }
}

} // namespace warplint
