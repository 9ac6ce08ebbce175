// partial-warp: the last warp of every block runs with lanes that hold no
// thread.

#include "Check.h"
#include "Phrases.h"

#include "llvm/Support/MathExtras.h"

namespace warplint {

void checkPartialWarp(Check &C) {
  const std::optional<Launch> &How = C.Kernel.Launched;
  if (!How || How->Source == LaunchSource::Assumed)
    return;
  const uint64_t Threads = How->Block.count();
  const uint64_t Slots = llvm::alignTo(Threads, C.GPU.WarpLanes);
  // A launch of one block is not about throughput.
  if (Slots == Threads || (How->Grid && How->Grid->count() == 1))
    return;
  const double Unused = static_cast<double>(Slots - Threads) / Slots;
  Candidate &Found = C.report(
      How->Source == LaunchSource::Config ? C.Kernel.Where
                                          : How->Where.value_or(C.Kernel.Where),
      fmt::format(
          "{}s of {} leave {} of the lanes of `{}` unused", C.Say.Block,
          counted(Threads, C.Say.Thread, std::string(C.Say.Thread) + "s"),
          percentage(Unused), C.Kernel.Name));
  Found.Subject = C.Kernel.Name;
  Found.RestsOnLaunch = false;
  Found.Label = fmt::format("the last warp has {} of {} lanes",
                            Threads % C.GPU.WarpLanes, C.GPU.WarpLanes);
  Found.advise(
      fmt::format("use a multiple of {}, such as {}", C.GPU.WarpLanes, Slots));
  // A program that picks among block sizes keeps the small ones for small data.
  const bool IsFallback =
      !How->Grid && Threads < C.GPU.WarpLanes &&
      llvm::any_of(
          C.Others,
          [&](const CheckedKernel &Other) {
            const std::optional<Launch> &Theirs = Other.Profile.Launched;
            return Other.Profile.Where == C.Kernel.Where && Theirs &&
                   Theirs->Source == LaunchSource::LaunchSite &&
                   Theirs->Block.count() % C.GPU.WarpLanes == 0;
          });
  if (C.Kernel.Load) {
    // Fewer warps would do the same work, and move the same data.
    Work Saved = C.Kernel.Load->PerWarp * Unused;
    Saved.L2Sectors = Saved.DramBytes = Saved.AtomicPasses = 0;
    Found.Saved = Saved;
  }
  C.preferThresholds(Found, {Threshold::UnusedLaneShare},
                     Unused >= C.threshold(Threshold::UnusedLaneShare));
  if (IsFallback)
    Found.lower();
}

} // namespace warplint
