// ptxas needs a register for each live word. It spends more on issuing loads
// early, but only up to the next count at which the SM would lose warps. It
// gives those up only if it would otherwise have to spill.

#include "Resources/RegisterModel.h"

#include "warplint/Hardware/Occupancy.h"

#include <cmath>

namespace warplint {
namespace {

/// ptxas raises any lower cap to this.
constexpr unsigned LeastCap = 24;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the name is being declared.
#define FITTED(Name, Value) constexpr double Name = (Value);
#include "Resources/RegisterModel.def"

/// ptxas counts each spill instruction, and a value is stored about this often.
constexpr unsigned StoresOfSpilledValue = 3;

/// A spill is sure if this share of the least that a kernel needs is too much.
constexpr double SureShare = 0.8;

/// Up to this many, ptxas has tricks that save a good share of the words.
constexpr double LightWords = 28;

double baseFor(const Target &GPU) {
  return GPU.Capability >= 100  ? BaseBlackwell
         : GPU.Capability >= 90 ? BaseHopper
         : GPU.Capability >= 80 ? BaseAmpere
                                : BaseUpToTuring;
}

/// The most registers that leave as many warps resident as \p Count does.
double stepAbove(const Target &GPU, double Count) {
  const unsigned Threads =
      GPU.MaxWarpsPerSM > 4 * GPU.MaxBlocksPerSM ? 256 : 128;
  const auto Whole = static_cast<unsigned>(std::ceil(Count));
  if (Whole >= GPU.MaxRegistersPerThread)
    return GPU.MaxRegistersPerThread;
  const unsigned Blocks = computeOccupancy(GPU, {Threads, Whole}).BlocksPerSM;
  return std::max(Whole, registersAllowing(GPU, Threads, std::max(Blocks, 1U)));
}

} // namespace

/// The kernel's own attributes overrule the flag.
RegisterCap capOf(const KernelDecl &Kernel, const Target &GPU,
                  std::optional<unsigned> Flag) {
  RegisterCap Cap{GPU.MaxRegistersPerThread, CapSource::Hardware};
  const auto Lower = [&](unsigned Count, CapSource Source) {
    if (Count != 0 && Count < Cap.Count)
      Cap = {std::max(Count, LeastCap), Source};
  };
  const auto Threads = static_cast<unsigned>(std::min<uint64_t>(
      Kernel.RequiredBlock ? Kernel.RequiredBlock->count()
                           : Kernel.MaxThreadsPerBlock.value_or(0),
      UINT32_MAX));
  if (Kernel.MaxRegisters) {
    Lower(*Kernel.MaxRegisters, CapSource::MaxRegisters);
  } else if (Threads != 0) {
    // A number of blocks that cannot fit is ignored.
    const unsigned Asked = std::max(Kernel.MinBlocksPerSM.value_or(1), 1U);
    const bool Fits = computeOccupancy(GPU, {Threads}).BlocksPerSM >= Asked;
    Lower(registersAllowing(GPU, Threads, Fits ? Asked : 1),
          CapSource::LaunchBounds);
  } else if (Flag) {
    Lower(*Flag, CapSource::Flag);
  }
  return Cap;
}

Allocation allocateRegisters(const Demand &Words, const KernelDecl &Kernel,
                             const Target &GPU, const RegisterCap &Cap) {
  Allocation Made{.Cap = Cap};
  const double Eager = std::max(Words.Scheduled - Words.Live, 0.0);
  const auto Needed = [&](double Live) {
    return baseFor(GPU) + (PerLiveWord * Live) +
           (PerDoubling * std::log2(Words.Instructions));
  };
  double Wanted = Needed(Words.Live) + (PerEagerWord * Eager);
  // Told how many blocks must fit, ptxas has no use for more.
  if (Kernel.MinBlocksPerSM.value_or(0) == 0)
    Wanted = std::min(Wanted, stepAbove(GPU, Needed(Words.Least) + StepMargin));
  // The fitted slope is below one, which very large kernels would show.
  Wanted = std::max({Wanted, Words.Least, Words.Floor});
  const auto Capped = [&](double Count) {
    return std::min(static_cast<unsigned>(std::lround(Count)), Made.Cap.Count);
  };
  const bool IsOld = GPU.Capability < 80;
  const double LowShare = IsOld ? LowUpToTuring : LowFromAmpere;
  const double HighShare = IsOld ? HighUpToTuring : HighFromAmpere;
  Made.Regs = {Capped(Wanted), Capped(Wanted * LowShare),
               Capped(Wanted * HighShare)};
  Made.Regs.Terms = {{"live", Words.Live},
                     {"least", Words.Least},
                     {"eager", std::round(Eager * 100) / 100},
                     {"instructions", Words.Instructions},
                     {"blocks", Kernel.MinBlocksPerSM.value_or(0)}};

  const double Least =
      std::max(Words.Least, SpillBase + (SpillPerWord * Words.Least) +
                                (SpillPerEager * std::sqrt(Eager)) +
                                (SpillPerHeavyWord *
                                 std::max(Words.Least - LightWords, 0.0)));
  Made.Cap.Wanted = std::lround(Wanted);
  if (Least > Made.Cap.Count) {
    Made.Cap.Wanted = std::max<unsigned>(Made.Cap.Wanted, std::ceil(Least));
    Made.Regs.Count = Made.Regs.High = Made.Cap.Count;
    Made.SpilledBytes = 4 * std::lround(std::ceil(Least - Made.Cap.Count));
    Made.SpillCodeBytes = StoresOfSpilledValue * Made.SpilledBytes;
    Made.Cap.SurelySpills = Least * SureShare > Made.Cap.Count;
  }
  return Made;
}

} // namespace warplint
