// low-occupancy: few warps fit on an SM. That matters only where they wait for
// latency: the fastest matrix kernels spend their occupancy on registers and
// tiles.

#include "Phrases.h"
#include "RegisterNotes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warplint {
namespace {

std::string describeLimiter(const Check &C, const BlockResources &Block,
                            Limiter Which) {
  switch (Which) {
  case Limiter::Registers:
    return fmt::format("{} a {}", describeCount(*C.Kernel.Regs), C.Say.Thread);
  case Limiter::Shared:
    return fmt::format("{} bytes of {} a {}", Block.SharedBytes,
                       C.Say.SharedMemory, C.Say.Block);
  case Limiter::Blocks:
    return fmt::format("the limit of {} {}s", C.GPU.MaxBlocksPerSM,
                       C.Say.Block);
  case Limiter::Warps:
    break;
  }
  return fmt::format("{}s of {} {}s", C.Say.Block, Block.Threads, C.Say.Thread);
}

void adviseSteps(const Check &C, const BlockResources &Block,
                 Candidate &Found) {
  if (const auto Step = registerSteps(C.GPU, Block).Gain)
    Found.advise(fmt::format(
        "{} fewer gives {}",
        counted(static_cast<double>(Block.RegistersPerThread - Step->Amount),
                "register", "registers"),
        percentage(Step->Result.Fraction)));
  if (const auto Step = sharedSteps(C.GPU, Block).Gain)
    Found.advise(fmt::format(
        "{} less {} gives {}", inBytes(Block.SharedBytes - Step->Amount),
        C.Say.SharedMemory, percentage(Step->Result.Fraction)));
  // A larger block would most likely need larger tiles too.
  const BestBlockSizes Best = bestBlockSizes(C.GPU, Block);
  if (Best.Fraction > C.Kernel.Occupied->Fraction)
    Found.advise(fmt::format(
        "{}s of {} {}s give {}{}", C.Say.Block, Best.Threads.front(),
        C.Say.Thread, percentage(Best.Fraction),
        Block.SharedBytes == 0
            ? ""
            : fmt::format(", if they need no more {}", C.Say.SharedMemory)));
}

} // namespace

void checkLowOccupancy(Check &C) {
  const KernelProfile &Kernel = C.Kernel;
  const std::optional<BlockResources> Block = resourcesOf(Kernel);
  if (!Block || !Kernel.Occupied || Kernel.Occupied->BlocksPerSM == 0)
    return;
  const Occupancy &Occupied = *Kernel.Occupied;
  const auto Most =
      static_cast<unsigned>(Occupied.BlocksPerSM / Occupied.Fraction);
  const double Gain = C.Time ? C.Time->speedupWithResident(Most) : 1;
  const bool Waits = Kernel.Time &&
                     Kernel.Time->LimitedBy == Resource::Latency &&
                     Gain >= C.threshold(Threshold::Speedup);
  const bool IsLow = Occupied.Fraction < C.threshold(Threshold::Occupancy);
  if (!IsLow &&
      (!Waits || !C.Time->runsLong() || C.isSet(Threshold::Occupancy)))
    return;
  const std::optional<Dim3> &Grid = Kernel.Launched->Grid;
  const std::optional<Waves> Passes =
      computeWaves(C.GPU, Occupied.BlocksPerSM, Grid ? Grid->count() : 0);
  // Room for more blocks is of no use to a grid that has no more.
  if (Grid && Grid->count() <=
                  uint64_t{Occupied.BlocksPerSM} * C.GPU.NumSMs.value_or(1))
    return;

  std::vector<std::string> Limiters;
  Limiters.reserve(Occupied.LimitedBy.size());
  for (Limiter Which : Occupied.LimitedBy)
    Limiters.push_back(describeLimiter(C, *Block, Which));
  Candidate &Found = C.report(
      Kernel.Where, fmt::format("`{}` reaches {} occupancy, limited by {}",
                                Kernel.Name, percentage(Occupied.Fraction),
                                fmt::join(Limiters, " and by ")));
  Found.Subject = Kernel.Name;
  Found.Measure = Found.Cost = 1 - Occupied.Fraction;
  Found.Label = fmt::format("{} of {} warps are resident", Occupied.WarpsPerSM,
                            C.GPU.MaxWarpsPerSM);
  if (llvm::is_contained(Occupied.LimitedBy, Limiter::Registers)) {
    notePressure(C, Found);
    noteEstimate(C, Found);
  }
  if (Passes)
    Found.note(fmt::format(
        "the grid takes {} waves on the {}, and the last is {} full",
        Passes->Count, C.GPU.CardName,
        percentage(static_cast<double>(Passes->BlocksInLast) /
                   static_cast<double>(Passes->BlocksPerWave))));
  adviseSteps(C, *Block, Found);
  Found.Speedup = Gain;
  // A program that tries several block sizes knows of the better ones.
  const bool HasBetterLaunch =
      llvm::any_of(C.Others, [&](const CheckedKernel &Other) {
        const KernelProfile &Theirs = Other.Profile;
        return Theirs.Mangled == Kernel.Mangled && Theirs.Arch == Kernel.Arch &&
               Theirs.Occupied && Theirs.Occupied->Fraction > Occupied.Fraction;
      });
  if (!Waits || HasBetterLaunch ||
      Kernel.Launched->Source == LaunchSource::Assumed)
    Found.lower();
}

} // namespace warplint
