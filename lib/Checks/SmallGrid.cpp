// small-grid: SMs that have no block, or too few to hide latency, for much of a
// kernel's time.

#include "Check.h"
#include "Phrases.h"
#include "warplint/Hardware/Terms.h"

#include <cmath>

namespace warplint {

void checkSmallGrid(Check &C) {
  const KernelProfile &Kernel = C.Kernel;
  if (!C.Time || !C.Time->runsLong())
    return;
  const double Gain = C.Time->speedupIfSpread();
  constexpr double LeastGain = 1.1;
  if (Gain < std::min(LeastGain, C.threshold(Threshold::Speedup)))
    return;

  const Launch &How = *Kernel.Launched;
  const Rates &Card = C.Time->rates();
  const double Blocks = How.Grid->count();
  const double Wave = Card.NumSMs * residentBlocks(Kernel);
  const std::string Plural = std::string(C.Say.Block) + "s";
  const std::string Grid = counted(Blocks, C.Say.Block, Plural);
  const std::string_view Unit = termsOf(C.GPU).SM;
  Candidate &Found = C.report(
      How.Source == LaunchSource::Config ? Kernel.Where
                                         : How.Where.value_or(Kernel.Where),
      Blocks < Card.NumSMs
          ? fmt::format("with {}, `{}` leaves {} of {} {}s idle", Grid,
                        Kernel.Name, Card.NumSMs - Blocks, Card.NumSMs, Unit)
      : Blocks < Wave
          ? fmt::format("with {}, `{}` fills only {} of the GPU", Grid,
                        Kernel.Name, percentage(Blocks / Wave))
          : fmt::format("with {}, the last wave of `{}` is only {} full", Grid,
                        Kernel.Name,
                        percentage(std::fmod(Blocks, Wave) / Wave)));
  Found.Subject = Kernel.Name;
  Found.RestsOnLaunch = false;
  Found.Speedup = Gain;
  Found.Label =
      fmt::format("the {} holds {} {} at once", Card.CardName, Wave, Plural);
  Found.advise(Blocks < Wave
                   ? fmt::format("cut the work into {} {} or more; split a "
                                 "long loop across them if need be",
                                 Wave, Plural)
                   : fmt::format("use smaller {}, or a multiple of {} of them",
                                 Plural, Wave));
}

} // namespace warplint
