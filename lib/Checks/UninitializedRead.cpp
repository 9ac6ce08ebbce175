// uninitialized-read: a result depends on memory that no thread has written.

#include "Bugs/Witnesses.h"
#include "warplint/Core/RuleNames.h"

#include <set>

namespace warplint {

void checkUninitializedRead(Check &C) {
  std::set<std::string> Told;
  for (const Hazard &Seen : hazardsOf(C, rules::UninitializedRead)) {
    if (!Told.insert(Seen.Touched.Variable).second)
      continue;
    const bool HasName = !Seen.Touched.Variable.empty();
    Candidate &Found = reportHazard(
        C, Seen,
        fmt::format("{} is read before it is written",
                    HasName ? arrayOf(Seen.Touched) : "a variable"),
        fmt::format("reads {}, which {} written",
                    HasName ? nameOf(Seen.Touched) : "a value",
                    Seen.Memory == Space::Shared
                        ? fmt::format("no {} has", C.Say.Thread)
                        : "it has not"));
    addOther(C, Seen, Found, When::After, "stores a result that depends on it",
             "");
    drawElement(Found, Seen.Touched);
    Found.advise(Seen.Memory == Space::Shared
                     ? fmt::format("write every element that is read, with a "
                                   "barrier after; {} does not start as zeros",
                                   C.Say.SharedMemory)
                     : "give it a value on every path that leads here");
  }
}

} // namespace warplint
