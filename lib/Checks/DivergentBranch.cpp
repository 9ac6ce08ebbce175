// divergent-branch: only a split that is known to happen, throughout the block,
// or that leaves one thread to do the work of many.

#include "Check.h"
#include "Phrases.h"

namespace warplint {

static bool pays(const Check &C, const Branch &B) {
  return C.Time &&
         C.Time->speedup(B.Detail.Excess) >= C.threshold(Threshold::Speedup);
}

/// Whether it picks one lane of each tile, as the store after a reduction does.
static bool picksTileLeaders(const LaneSplit &Split) {
  constexpr unsigned LeastTile = 4;
  const uint64_t Taken = Split.Taken & Split.Active;
  return std::popcount(Taken) * LeastTile <= std::popcount(Split.Active) * 1U &&
         (Taken & (Taken >> 1)) == 0;
}

void checkDivergentBranch(Check &C) {
  constexpr double ManyAccesses = 16;
  for (const Branch &B : C.Kernel.Branches) {
    if (!B.Split || B.Detail.SplitInstructions == 0)
      continue;
    const bool IsAlone = B.Detail.PicksLeader &&
                         B.Detail.LeaderAccesses >= ManyAccesses && pays(C, B);
    if (!IsAlone && (B.Kind < BranchKind::Divergent || B.Detail.PicksLeader ||
                     (picksTileLeaders(*B.Split) && !pays(C, B))))
      continue;
    const uint64_t Taken = B.Split->Taken & B.Split->Active;
    const std::string Text = C.textOf(B.Where);
    Candidate &Found = C.report(
        B.Where,
        fmt::format(
            "{} {}",
            Text.empty() || Text.size() > 60 ? "this branch"
                                             : "the branch on `" + Text + "`",
            IsAlone ? fmt::format("leaves one {} to do the work of many",
                                  C.Say.Thread)
                    : "splits the lanes of a warp"));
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
        IsAlone
            ? fmt::format("give each {} a part of it, and combine their "
                          "results with shuffles or in {}",
                          C.Say.Thread, C.Say.SharedMemory)
            : fmt::format("give each case to whole warps, or to the first {}s "
                          "of the {}",
                          C.Say.Thread, C.Say.Block));
    Found.Saved = B.Detail.Excess;
    C.preferThresholds(
        Found, {Threshold::IdleShare, Threshold::SplitInstructions},
        B.Detail.IdleShare >= C.threshold(Threshold::IdleShare) &&
            B.Detail.SplitInstructions >=
                C.threshold(Threshold::SplitInstructions));
  }
}

} // namespace warplint
