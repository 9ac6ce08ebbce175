// index-overflow: an offset that may need 64 bits passes through 32.

#include "Bugs/Witnesses.h"
#include "warplint/Core/RuleNames.h"

#include <set>

namespace warplint {

void checkIndexOverflow(Check &C) {
  using enum Hazard::Kind;
  std::set<std::tuple<Span, Hazard::Kind, std::string>> Reported;
  for (const Hazard &Seen : hazardsOf(C, rules::IndexOverflow)) {
    // The products of one offset are one mistake.
    const Span &Where = Seen.At.Where;
    if (!Reported
             .emplace(Span::at(Where.File, Where.Line, 0), Seen.Is,
                      Seen.Touched.Variable)
             .second)
      continue;
    const std::string Into =
        Seen.Touched.Variable.empty() ? "" : " for " + arrayOf(Seen.Touched);
    const std::string_view Type =
        Seen.Limit == INT32_MAX ? "signed" : "unsigned";
    Candidate &Found =
        Seen.Is == Overflow
            ? reportHazard(C, Seen, "this offset does not fit in 32 bits",
                           fmt::format("gets {}, and 32 {} bits end at {}",
                                       Seen.Value, Type, Seen.Limit))
        : Seen.Is == Narrowed
            ? reportHazard(
                  C, Seen,
                  fmt::format("this 64-bit offset is cut to 32 bits{}", Into),
                  "multiplies in 64 bits, and keeps 32")
            : reportHazard(C, Seen,
                           fmt::format("this product is widened{} only after "
                                       "it may have wrapped",
                                       Into),
                           "multiplies in 32 bits");
    if (Seen.Is != Overflow) {
      Found.Shown->Steps.front().Who = fmt::format("every {}", C.Say.Thread);
      Found.Label = Found.Shown->Steps.front().Who + " " +
                    Found.Shown->Steps.front().Does;
      Found.RestsOnLaunch = false;
      Found.note(
          fmt::format("assumes that the offset can pass {}", Seen.Limit));
    }
    if (Seen.Is == WidenedLateHarmlessly)
      Found.lower();
    Found.advise(Seen.Is == Narrowed
                     ? "keep the offset in a 64-bit variable"
                     : "cast one factor to a 64-bit type before multiplying, "
                       "and keep the result in one");
  }
}

} // namespace warplint
