// `setmaxnreg.inc` waits until other warps of its block have given registers
// up. If the caps add up to more than the block has, it waits for ever.

#include "RegisterPool.h"

#include "Phrases.h"

#include "llvm/Support/MathExtras.h"

#include <bit>

namespace warplint {

void checkRegisterPool(Check &C) {
  const KernelProfile &Kernel = C.Kernel;
  if (!Kernel.Regs || Kernel.Launched->Source == LaunchSource::Assumed)
    return;
  const uint64_t NumWarps =
      llvm::divideCeil(Kernel.Launched->Block.count(), C.GPU.WarpLanes);
  // Registers are handed out in eights.
  const uint64_t AtLaunch = llvm::alignTo(Kernel.Regs->Count, 8);
  uint64_t Unchanged = NumWarps;
  uint64_t Total = 0;
  const RegisterRegion *Largest = nullptr;
  for (const RegisterRegion &Region : Kernel.Regions) {
    const unsigned Warps = std::popcount(Region.Warps);
    Unchanged -= Warps;
    Total += uint64_t{Warps} * Region.Cap * C.GPU.WarpLanes;
    if (Warps != 0 && (!Largest || Region.Cap > Largest->Cap))
      Largest = &Region;
  }
  const uint64_t Asked = Total;
  Total += Unchanged * AtLaunch * C.GPU.WarpLanes;
  const uint64_t Pool = NumWarps * AtLaunch * C.GPU.WarpLanes;
  if (!Largest || Total <= Pool)
    return;

  const bool ExceedsFile = Total > C.GPU.RegistersPerSM;
  Candidate &Found = C.report(
      Largest->Where,
      fmt::format(
          "`setmaxnreg` asks for {} registers in a block of `{}`, and {} {}",
          Total, Kernel.Name,
          ExceedsFile ? "an SM has" : "the block starts with",
          ExceedsFile ? C.GPU.RegistersPerSM : Pool));
  Found.Subject = Kernel.Name + " setmaxnreg";
  Found.Label = fmt::format(
      "{} wait here for {} registers a thread",
      counted(std::popcount(Largest->Warps), "warp", "warps"), Largest->Cap);
  for (const RegisterRegion &Region : Kernel.Regions)
    if (&Region != Largest && Region.Warps != 0)
      Found.note(
          fmt::format("{} for {}", Region.Cap,
                      counted(std::popcount(Region.Warps), "warp", "warps")),
          Region.Where);
  if (Unchanged != 0)
    Found.note(fmt::format("{} for {} with no `setmaxnreg`", AtLaunch,
                           counted(Unchanged, "warp", "warps")));
  // Unless the launch bounds name the blocks, ptxas chooses what a thread
  // starts with.
  if (Kernel.Regs->Source == RegisterSource::Estimate &&
      Asked <= C.GPU.RegistersPerSM &&
      !(ExceedsFile && C.Decl.MinBlocksPerSM)) {
    Found.note(fmt::format("assumes that ptxas starts each thread with {} "
                           "registers; --exact asks nvcc",
                           AtLaunch));
    Found.Level = Severity::Warning;
  }
  Found.advise(fmt::format(
      "lower the counts until they average at most {} over the block's warps",
      std::min<uint64_t>(Pool, C.GPU.RegistersPerSM) / C.GPU.WarpLanes /
          NumWarps));
}

} // namespace warplint
