// A kernel's predicted time: a bar for each resource, and a roofline.

#include "Html/Parts.h"
#include "Text/TimeText.h"
#include "warplint/Hardware/Rates.h"

#include <fmt/format.h>

#include <cmath>

namespace warplint::html {
namespace {

/// The plot's edges within Time.mustache's view box.
constexpr double Left = 34;
constexpr double Right = 288;
constexpr double Top = 20;
constexpr double Bottom = 112;
/// The powers of ten that the axes span: of the intensity, and below the top.
constexpr int LeastPower = -2;
constexpr int MostPower = 4;
constexpr int Decades = 4;

/// Null for a kernel with no arithmetic.
Value drawRoofline(const KernelProfile &Kernel) {
  const TimeEstimate &Time = *Kernel.Time;
  const BlockShare &Block = Time.PerBlock;
  const std::optional<Target> GPU = findTargetOf(Kernel);
  const double Microseconds = Time.Microseconds.value_or(Block.Microseconds);
  if (!GPU || Block.Flops <= 0 || Microseconds <= 0)
    return nullptr;
  const Rates Card = ratesOf(*GPU);
  const SMRates &SM = Card.PerSM;
  const bool IsTensor =
      Time.Utilisation[Resource::Tensor] > 0 && SM.TensorFlops > 0;
  const bool IsDouble = !IsTensor && Time.Utilisation[Resource::Fp64] >
                                         Time.Utilisation[Resource::Issue] / 2;
  const double Hertz = 1e6 * Card.Megahertz;
  const double Peak =
      Hertz * Card.NumSMs *
      (IsTensor ? SM.TensorFlops : 2 * (IsDouble ? SM.Fp64 : SM.Fp32));
  const double Bandwidth = Hertz * Card.dramBytesPerCycle();
  const double Rate = 1e6 * Time.Flops.value_or(Block.Flops) / Microseconds;

  const double Highest = std::ceil(std::log10(Peak));
  const auto ToX = [](double Intensity) {
    return Left +
           ((Right - Left) * std::clamp((std::log10(Intensity) - LeastPower) /
                                            (MostPower - LeastPower),
                                        0.0, 1.0));
  };
  const auto ToY = [&](double Flops) {
    return Top +
           ((Bottom - Top) *
            std::clamp((Highest - std::log10(Flops)) / Decades, 0.0, 1.0));
  };
  Array TicksX;
  for (int Power = LeastPower; Power < MostPower; ++Power)
    TicksX.push_back(
        Object{{"at", number(ToX(std::pow(10, Power)))},
               {"label", fmt::format("{:g}", std::pow(10, Power))}});
  Array TicksY;
  for (int Below = 0; Below <= Decades; Below += 2) {
    const double Flops = std::pow(10, Highest - Below);
    std::string Label = inMultiples(Flops);
    std::erase(Label, ' ');
    TicksY.push_back(Object{{"at", number(ToY(Flops))}, {"label", Label}});
  }
  const double Foot = std::max(std::pow(10, LeastPower),
                               std::pow(10, Highest - Decades) / Bandwidth);
  const double X = ToX(Block.Flops / std::max(Block.DramBytes, 1.0));
  return Object{
      {"path",
       fmt::format("M{} {}L{} {}H{}", number(ToX(Foot)),
                   number(ToY(Foot * Bandwidth)), number(ToX(Peak / Bandwidth)),
                   number(ToY(Peak)), Right)},
      {"ticksX", std::move(TicksX)},
      {"ticksY", std::move(TicksY)},
      {"x", number(X)},
      {"y", number(ToY(Rate))},
      {"side", X > (Left + Right) / 2 ? "end" : "start"},
      {"mark", "about " + inMultiples(Rate) + "FLOP/s"},
      {"caption", fmt::format("The roof: {}B/s of DRAM, and {}FLOP/s {}.",
                              inMultiples(Bandwidth), inMultiples(Peak),
                              IsTensor   ? "in FP16 on the tensor cores"
                              : IsDouble ? "in FP64"
                                         : "in FP32")}};
}

} // namespace

std::string drawTime(const KernelProfile &Kernel) {
  if (!Kernel.Time)
    return "";
  const TimeEstimate &Time = *Kernel.Time;
  Array Bars;
  for (Resource Each : busyResources(Time))
    Bars.push_back(Object{
        {"resource", text(nameOf(Each))},
        {"share",
         number(5 * std::round(20 * std::min(Time.Utilisation[Each], 1.0)))}});
  Array Assumptions;
  for (const std::string &Phrase : Time.Assumptions)
    Assumptions.push_back(Object{{"phrase", text(Phrase)}});
  return fill(
      "Time",
      Object{{"headline", text(describeTime(Time))},
             {"bars", std::move(Bars)},
             {"traffic", text(describeTraffic(Time, Vocabulary::of(Kernel)))},
             {"assumptions", std::move(Assumptions)},
             {"roofline", drawRoofline(Kernel)}});
}

} // namespace warplint::html
