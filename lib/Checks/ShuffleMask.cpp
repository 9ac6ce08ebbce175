// shuffle-mask: a warp call involves a lane that its mask leaves out.

#include "Bugs/Witnesses.h"
#include "Phrases.h"
#include "warplint/Core/RuleNames.h"

namespace warplint {

void checkShuffleMask(Check &C) {
  for (const Hazard &Seen : hazardsOf(C, rules::ShuffleMask)) {
    const auto Mask = static_cast<uint64_t>(Seen.Limit);
    const bool IsCaller = Seen.Is == Hazard::Kind::OutsideMask;
    Candidate &Found =
        IsCaller
            ? reportHazard(
                  C, Seen,
                  "some lanes make this call though its mask leaves them out",
                  fmt::format("is lane {}, and calls with the mask {:#x}",
                              Seen.Value, Mask))
            : reportHazard(C, Seen,
                           "this shuffle reads a lane that takes no part",
                           fmt::format("reads lane {}, and only {} take part",
                                       Seen.Value, listLanes(Mask)));
    drawCells(Found, "lane", Seen.Value, [&](int64_t Lane) {
      return Lane < 64 && (Mask >> Lane & 1) != 0;
    });
    if (IsCaller) {
      Found.advise(
          "name every lane that calls, or keep the others away with a branch");
      continue;
    }
    addOther(C, Seen, Found, When::After, "stores a result that depends on it",
             "");
    Found.note("assumes that the undefined value is not harmless, as 0 would "
               "be in a sum");
    Found.Level = Severity::Warning;
    Found.advise("let all lanes take part with a neutral value, or ignore what "
                 "comes from beyond the last");
  }
}

} // namespace warplint
