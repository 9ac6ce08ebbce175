// divergent-branch: only a split that is known to happen, throughout the block,
// and that leaves lanes idle for a real part of the kernel.

#include "Check.h"
#include "Phrases.h"

namespace warplint {

void checkDivergentBranch(Check &C) {
  for (const Branch &B : C.Kernel.Branches) {
    if (B.Kind < BranchKind::Divergent || !B.Split || B.Detail.PicksLeader)
      continue;
    const uint64_t Taken = B.Split->Taken & B.Split->Active;
    const std::string Text = C.textOf(B.Where);
    Candidate &Found =
        C.report(B.Where, fmt::format("{} splits the lanes of a warp",
                                      Text.empty() || Text.size() > 60
                                          ? "this branch"
                                          : "the branch on `" + Text + "`"));
    Found.Cost = B.Detail.SplitInstructions;
    Found.Label = fmt::format("{} of {} lanes go one way", std::popcount(Taken),
                              std::popcount(B.Split->Active));
    C.noteChain(Found, B.Where);
    C.noteCallers(Found, B.InlinedAt);
    Found.note(describeSplit(*B.Split));
    Found.note(
        fmt::format("waiting lanes take up about {:.0f}% of the kernel's "
                    "lane slots",
                    100 * B.Detail.IdleShare));
    Found.advise(
        fmt::format("give each case to whole warps, or to the first {}s "
                    "of the {}",
                    C.Say.Thread, C.Say.Block));
    if (B.Detail.IdleShare < C.threshold(Threshold::IdleShare) ||
        B.Detail.SplitInstructions < C.threshold(Threshold::SplitInstructions))
      Found.lower();
  }
}

} // namespace warplint
