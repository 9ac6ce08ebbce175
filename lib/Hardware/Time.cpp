// A kernel takes about as long as its busiest resource. Resources that are
// nearly as busy overlap only in part, so the time is the 4-norm of them all:
// two that are equal take 19% longer than one.
//
// Latency counts as a resource: each wave of blocks lasts at least as long as
// its longest warp would alone. So few resident warps, and loads that wait for
// each other, both show up there.

#include "warplint/Hardware/Time.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace warplint {
namespace {

constexpr double LaunchMicroseconds = 3;
/// From here on a launch is no toy.
constexpr double LongMicroseconds = 20;
/// The most that one SM takes from the L2 cache in a cycle.
constexpr double PortBytes = 64;

double combine(const ByResource &Busy) {
  // In shares of the largest, so that nested trip counts do not overflow.
  const double Most = std::max(Busy[Busy.largest()], 1.0);
  double Sum = 0;
  for (double Each : Busy.Values)
    Sum += std::pow(Each / Most, 4);
  return Most * std::pow(Sum, 0.25);
}

} // namespace

unsigned residentBlocks(const KernelProfile &Kernel) {
  return std::max(Kernel.Occupied ? Kernel.Occupied->BlocksPerSM : 0, 1U);
}

double blocksToFill(const Rates &Card, unsigned BlocksPerSM) {
  constexpr double Waves = 16;
  return Waves * Card.NumSMs * BlocksPerSM;
}

TimeModel::TimeModel(const Target &GPU, const KernelProfile &Kernel)
    : Load(*Kernel.Load), Card(ratesOf(GPU)), WarpLanes(GPU.WarpLanes),
      WarpsPerBlock(
          llvm::divideCeil(Kernel.Launched->Block.count(), GPU.WarpLanes)) {
  const unsigned Resident = residentBlocks(Kernel);
  Filled = {blocksToFill(Card, Resident), static_cast<double>(Resident)};
  if (const std::optional<Dim3> &Grid = Kernel.Launched->Grid)
    Own = {std::max(1.0, 1.0 * Grid->X * Grid->Y * Grid->Z),
           Filled.BlocksPerSM};
  IsTimed =
      Own && Load.IsCounted && Kernel.Launched->Source != LaunchSource::Assumed;
}

ByResource TimeModel::busyCycles(const Work &PerWarp,
                                 const Schedule &Run) const {
  const SMRates &SM = Card.PerSM;
  const Work All = PerWarp * (WarpsPerBlock * Run.Blocks);
  // What the SM with the most blocks does.
  const Work One =
      PerWarp * (WarpsPerBlock * std::ceil(Run.Blocks / Card.NumSMs));
  const double Waves = std::ceil(Run.Blocks / Card.NumSMs / Run.BlocksPerSM);

  ByResource Busy;
  using enum Resource;
  Busy[Issue] =
      WarpLanes * std::max({One.Instructions / SM.Issue, One.Fp32 / SM.Fp32,
                            One.Integer / SM.Integer});
  Busy[Fp64] = WarpLanes * One.Fp64 / SM.Fp64;
  Busy[Special] = WarpLanes * One.Special / SM.Special;
  Busy[Tensor] = SM.TensorFlops == 0 ? 0 : One.TensorFlops / SM.TensorFlops;
  Busy[L1] = One.Wavefronts / SM.Wavefronts;
  Busy[L2] = SectorBytes * std::max(All.L2Sectors / Card.NumSMs / SM.L2Bytes,
                                    One.L2Sectors / PortBytes);
  Busy[Dram] = All.DramBytes / Card.dramBytesPerCycle();
  Busy[Atomic] = All.AtomicPasses * cycles::AtomicPass;
  Busy[Constant] = One.ConstantReads * cycles::ConstantRead;
  Busy[Latency] =
      Waves * (PerWarp.ChainCycles + PerWarp.L2Waits * cycles::L2Hit +
               PerWarp.DramWaits * cycles::Dram);
  Busy[Launch] = One.BlockStarts * cycles::BlockStart;
  // Savings are estimates, and may add up to more than there is.
  for (double &Each : Busy.Values)
    Each = std::max(Each, 0.0);
  return Busy;
}

double TimeModel::cycles(const Work &PerWarp, const Schedule &Run) const {
  return combine(busyCycles(PerWarp, Run)) +
         (LaunchMicroseconds * Card.Megahertz);
}

bool TimeModel::runsLong() const {
  return IsTimed &&
         cycles(Load.PerWarp, *Own) >= LongMicroseconds * Card.Megahertz;
}

TimeEstimate TimeModel::estimate() const {
  constexpr int Digits = 3;
  const Work &PerWarp = Load.PerWarp;
  const Work PerBlock = PerWarp * WarpsPerBlock;
  const auto Hundredths = [](double Share) {
    return std::round(100 * Share) / 100;
  };
  ByResource Busy = busyCycles(PerWarp, Filled);
  double Total = combine(Busy);
  TimeEstimate Made{
      .SharedShare = Hundredths(Load.SharedWavefronts /
                                std::max(PerWarp.Wavefronts, 1e-9)),
      .PerBlock = {roundToDigits(Total / Card.Megahertz / Filled.Blocks,
                                 Digits),
                   roundToDigits(PerBlock.DramBytes, Digits),
                   roundToDigits(PerBlock.Flops, Digits)},
      .Card = std::string(Card.CardName),
      .Assumptions = Load.Assumptions};
  if (IsTimed) {
    Busy = busyCycles(PerWarp, *Own);
    Busy[Resource::Launch] += LaunchMicroseconds * Card.Megahertz;
    Total = cycles(PerWarp, *Own);
    Made.Microseconds = roundToDigits(Total / Card.Megahertz, Digits);
    Made.DramBytes = roundToDigits(PerBlock.DramBytes * Own->Blocks, Digits);
    Made.Flops = roundToDigits(PerBlock.Flops * Own->Blocks, Digits);
  } else {
    Made.Assumptions.emplace_back("the grid fills the card");
  }
  if (Card.Presumed)
    Made.Assumptions.emplace_back(
        "the card's published rates hold, which is presumed and not measured");
  Made.LimitedBy = Busy.largest();
  for (size_t I = 0; I < Busy.Values.size(); ++I)
    Made.Utilisation.Values[I] = Hundredths(Busy.Values[I] / Total);
  return Made;
}

double TimeModel::speedup(const Work &After, const Work &Before) const {
  const Work Slow = Load.PerWarp - Before;
  const Work Fast = Load.PerWarp - After;
  ByResource Was = busyCycles(Slow, Filled);
  ByResource Is = busyCycles(Fast, Filled);
  double Gain = combine(Was) / combine(Is);
  if (IsTimed)
    Gain = std::max(Gain, cycles(Slow, *Own) / cycles(Fast, *Own));
  if (runsLong() || (Own && Own->Blocks >= Card.NumSMs * Own->BlocksPerSM))
    return Gain;
  // The blocks of a toy launch may also be given more to do, which hides their
  // starts and their latency. That is no way to grow for one that streams data.
  for (ByResource *Busy : {&Was, &Is}) {
    (*Busy)[Resource::Latency] = (*Busy)[Resource::Launch] = 0;
    (*Busy)[Resource::Dram] *= Load.SpansGrid ? 1 : 0;
  }
  return Was.largest() == Resource::Dram
             ? Gain
             : std::max(Gain, combine(Was) / std::max(combine(Is), 1.0));
}

double TimeModel::speedupWithResident(unsigned BlocksPerSM) const {
  const Schedule &Now = Own ? *Own : Filled;
  return cycles(Load.PerWarp, Now) /
         cycles(Load.PerWarp, {Now.Blocks, static_cast<double>(BlocksPerSM)});
}

double TimeModel::speedupIfSpread() const {
  const double Wave = Card.NumSMs * Own->BlocksPerSM;
  const double Blocks = std::ceil(Own->Blocks / Wave) * Wave;
  Work Spread = Load.PerWarp * (Own->Blocks / Blocks);
  Spread.BlockStarts = Load.PerWarp.BlockStarts;
  return cycles(Load.PerWarp, *Own) /
         cycles(Spread, {Blocks, Own->BlocksPerSM});
}

} // namespace warplint
