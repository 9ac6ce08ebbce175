// async-hazard: a copy, an mbarrier, a named barrier or `wgmma` is misused.

#include "Bugs/Witnesses.h"
#include "warplint/Core/RuleNames.h"

#include <set>

namespace warplint {

namespace {

using Kind = Hazard::Kind;

void reportCopy(Check &C, const Hazard &Seen) {
  const bool IsSource = Seen.Other->Op == AccessOp::Load;
  const std::string Element = nameOf(Seen.Touched);
  Candidate &Found = reportHazard(
      C, Seen,
      fmt::format("{} is {} while a copy {} it is in flight",
                  arrayOf(Seen.Touched),
                  Seen.At.Op == AccessOp::Load ? "read" : "written",
                  IsSource ? "from" : "into"),
      doesOf(Seen.At.Op) + " " + Element);
  addOther(
      C, Seen, Found, When::Before,
      fmt::format("starts a copy {} {}", IsSource ? "from" : "into", Element),
      "with no wait for it between");
  drawElement(Found, Seen.Touched);
  Found.advise(fmt::format("commit the copy and wait for its group, or for its "
                           "mbarrier; other {}s then need a barrier too",
                           C.Say.Thread));
}

void reportMbarrier(Check &C, const Hazard &Seen) {
  const bool HasBytes = Seen.Is == Kind::WrongBytes;
  Candidate &Found =
      Seen.Is == Kind::ExtraArrivals
          ? reportHazard(
                C, Seen, "more arrive at this mbarrier than it counts",
                fmt::format("makes arrival {} of one phase", Seen.Value))
          : reportHazard(
                C, Seen, "this wait for an mbarrier never ends",
                HasBytes ? fmt::format("waits, and {} bytes arrive", Seen.Value)
                         : fmt::format("waits, and {} of {} arrivals come",
                                       Seen.Value, Seen.Limit));
  if (Seen.Other)
    addOther(C, Seen, Found, When::Before,
             HasBytes ? fmt::format("has it expect {} bytes", Seen.Limit)
                      : fmt::format("sets its count to {}", Seen.Limit),
             "");
  Found.advise(
      HasBytes ? "expect exactly the bytes that the copies of one phase bring"
      : Seen.Value == 0 ? "see whether the wait names the right phase, and "
                          "whether anything arrives"
                        : "count exactly the arrivals of one phase");
}

void reportNamedBarrier(Check &C, const Hazard &Seen) {
  Candidate &Found =
      Seen.Limit % C.GPU.WarpLanes != 0
          ? reportHazard(
                C, Seen,
                "this barrier's count is not a multiple of the warp's size",
                fmt::format("asks for {} threads, and whole warps arrive",
                            Seen.Limit))
          : reportHazard(C, Seen,
                         "this barrier waits for more threads than come",
                         fmt::format("waits for {} threads, and {} arrive",
                                     Seen.Limit, Seen.Value));
  Found.advise("count the threads of all the warps that use this barrier's id");
}

/// These are found with no thread in mind.
void reportWgmma(Check &C, const Hazard &Seen) {
  const bool LacksFence = Seen.Is == Kind::MissingFence;
  Candidate &Found =
      LacksFence
          ? reportHazard(C, Seen, "no `wgmma.fence` comes before this `wgmma`",
                         "starts it on registers that were not fenced")
          : reportHazard(
                C, Seen,
                "an accumulator is used while its `wgmma` is in flight",
                "uses the accumulator");
  Found.RestsOnLaunch = false;
  if (!LacksFence)
    addOther(C, Seen, Found, When::Before, "starts the `wgmma`",
             "with no wait for it between");
  Found.advise(LacksFence ? "put `wgmma.fence.sync.aligned` before the first "
                            "`wgmma`, and after every change of its registers"
                          : "first run `wgmma.commit_group`, and a "
                            "`wgmma.wait_group` that covers that group");
}

} // namespace

void checkAsyncHazard(Check &C) {
  std::set<std::pair<Span, bool>> Copies;
  for (const Hazard &Seen : hazardsOf(C, rules::AsyncHazard)) {
    if (Seen.Is >= Kind::MissingFence)
      reportWgmma(C, Seen);
    else if (Seen.Is == Kind::NamedBarrierCount)
      reportNamedBarrier(C, Seen);
    else if (Seen.Is != Kind::CopyInFlight)
      reportMbarrier(C, Seen);
    else if (Copies
                 .emplace(Seen.Other->InlinedAt.empty()
                              ? Seen.Other->Where
                              : Seen.Other->InlinedAt.back(),
                          Seen.Premises.empty())
                 .second)
      reportCopy(C, Seen);
  }
}

} // namespace warplint
