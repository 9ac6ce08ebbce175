#include "warplint/Core/Time.h"

#include <algorithm>
#include <cmath>

namespace warplint {

static constexpr double Work::*Quantities[] = {
    &Work::Instructions, &Work::Fp32,         &Work::Integer,
    &Work::Fp64,         &Work::Special,      &Work::TensorFlops,
    &Work::Flops,        &Work::Wavefronts,   &Work::L2Sectors,
    &Work::DramBytes,    &Work::AtomicPasses, &Work::ConstantReads,
    &Work::BlockStarts,  &Work::ChainCycles,  &Work::L2Waits,
    &Work::DramWaits};
static_assert(std::size(Quantities) * sizeof(double) == sizeof(Work));

Resource ByResource::largest() const {
  return static_cast<Resource>(std::ranges::max_element(Values) -
                               Values.begin());
}

Work &Work::operator+=(const Work &Other) {
  for (double Work::*Each : Quantities)
    this->*Each += Other.*Each;
  return *this;
}

Work Work::operator*(double Factor) const {
  Work Scaled = *this;
  for (double Work::*Each : Quantities)
    Scaled.*Each *= Factor;
  return Scaled;
}

Work Work::latency() const {
  return {
      .ChainCycles = ChainCycles, .L2Waits = L2Waits, .DramWaits = DramWaits};
}

std::string_view TimeEstimate::nameOfLimiter() const {
  static constexpr std::string_view Phrases[] = {"instruction issue",
                                                 "double precision",
                                                 "special functions",
                                                 "the tensor cores",
                                                 "the L1 cache",
                                                 "the L2 cache",
                                                 "DRAM",
                                                 "atomics",
                                                 "constant memory",
                                                 "latency",
                                                 "starting blocks"};
  static_assert(std::size(Phrases) == std::size(Names<Resource>::List));
  return LimitedBy == Resource::L1 && SharedShare >= 0.5
             ? "shared memory"
             : Phrases[static_cast<size_t>(LimitedBy)];
}

double roundToDigits(double Value, int Digits) {
  if (Value <= 0)
    return 0;
  const double Decimals = Digits - 1 - std::floor(std::log10(Value));
  // A power of ten is exact only if it is whole.
  const double Unit = std::pow(10, std::abs(Decimals));
  return Decimals < 0 ? std::round(Value / Unit) * Unit
                      : std::round(Value * Unit) / Unit;
}

} // namespace warplint
