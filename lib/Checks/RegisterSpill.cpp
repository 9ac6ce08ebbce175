// register-spill: the kernel needs more registers than it may have, so values
// go to local memory and back.

#include "Phrases.h"
#include "RegisterNotes.h"

namespace warplint {
namespace {

std::string describeCap(const Check &C, const RegisterCap &Cap) {
  switch (Cap.Source) {
  case CapSource::Hardware:
    return fmt::format("a {} has at most {} registers", C.Say.Thread,
                       Cap.Count);
  case CapSource::LaunchBounds:
    return fmt::format("{} {} registers for each {}",
                       C.Decl.RequiredBlock ? "the required size leaves"
                                            : "the launch bounds leave",
                       Cap.Count, C.Say.Thread);
  case CapSource::MaxRegisters:
    return fmt::format("`__maxnreg__` allows {} registers", Cap.Count);
  case CapSource::SetMaxNReg:
    return fmt::format("`setmaxnreg` allows {} registers", Cap.Count);
  case CapSource::Flag:
    break;
  }
  return fmt::format("-maxrregcount allows {} registers", Cap.Count);
}

/// What lifting the cap would do to occupancy.
std::string priceOfLifting(const Check &C, const RegisterCap &Cap) {
  BlockResources Block = *resourcesOf(C.Kernel);
  const double Now = computeOccupancy(C.GPU, Block).Fraction;
  Block.RegistersPerThread = std::min(Cap.Wanted, C.GPU.MaxRegistersPerThread);
  const double Then = computeOccupancy(C.GPU, Block).Fraction;
  const std::string Lift = fmt::format("lift the cap to about {} registers",
                                       Block.RegistersPerThread);
  if (Then == 0)
    return fmt::format("{} and use {}s of at most {} {}s", Lift, C.Say.Block,
                       threadsAllowedBy(C.GPU, Block.RegistersPerThread),
                       C.Say.Thread);
  if (Then == Now)
    return fmt::format("{}, which keeps the occupancy at {}", Lift,
                       percentage(Now));
  return fmt::format("{}, which lowers the occupancy from {} to {}", Lift,
                     percentage(Now), percentage(Then));
}

} // namespace

void checkRegisterSpill(Check &C) {
  const KernelProfile &Kernel = C.Kernel;
  const uint64_t Spilled = Kernel.SpillStoreBytes.value_or(0);
  if (Spilled == 0 || !resourcesOf(Kernel))
    return;
  const std::optional<RegisterCap> &Cap = Kernel.Cap;
  const bool IsEstimate = Kernel.Regs->Source == RegisterSource::Estimate;
  const bool IsSure = !IsEstimate || (Cap && Cap->SurelySpills);
  const bool ByAttribute = Cap && (Cap->Source == CapSource::LaunchBounds ||
                                   Cap->Source == CapSource::MaxRegisters);

  const bool ByRegion = Cap && Cap->Source == CapSource::SetMaxNReg;
  Span Where =
      ByAttribute ? C.Decl.AttributeWhere.value_or(Kernel.Where) : Kernel.Where;
  for (const RegisterRegion &Region : Kernel.Regions)
    if (ByRegion && Region.Cap == Cap->Count)
      Where = Region.Where;

  Candidate &Found = C.report(
      Where, fmt::format("`{}` {} {}{} bytes of registers for each {}",
                         Kernel.Name, IsSure ? "spills" : "may spill",
                         IsEstimate ? "about " : "", Spilled, C.Say.Thread));
  Found.Subject = Kernel.Name;
  Found.RestsOnLaunch = false;
  Found.Measure = Found.Cost = static_cast<double>(Spilled);
  if (Cap)
    Found.Label = describeCap(C, *Cap);
  notePressure(C, Found);
  noteEstimate(C, Found);
  if (ByRegion && Cap->Wanted > Cap->Count &&
      Cap->Wanted <= C.GPU.MaxRegistersPerThread)
    Found.advise(fmt::format(
        "raise this count to about {}, and lower that of another warpgroup",
        Cap->Wanted));
  else if (Cap && !ByRegion && Cap->Source != CapSource::Hardware &&
           Cap->Wanted > Cap->Count)
    Found.advise(priceOfLifting(C, *Cap));
  Found.advise(fmt::format("keep fewer values live at once: give each {} less "
                           "work, or unroll less",
                           C.Say.Thread));
  // Near the cap, each register that the estimate is off by is more spilled.
  constexpr double BytesInDoubt = 12;
  const double InDoubt = IsSure ? 0 : BytesInDoubt;
  // More may be spilled than the estimate says, so a small gain is enough.
  constexpr double PriceOfDoubt = 0.85;
  Found.Price = IsSure ? 1 : PriceOfDoubt;
  if (Kernel.Load)
    Found.Saved = Kernel.Load->Spills;
  C.preferThresholds(Found, {Threshold::SpillBytes},
                     Found.Measure + InDoubt >=
                         C.threshold(Threshold::SpillBytes));
}

} // namespace warplint
