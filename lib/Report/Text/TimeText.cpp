#include "Text/TimeText.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

#include <cmath>

namespace warplint {

static std::string withPrefix(double Amount,
                              llvm::ArrayRef<const char *> Prefixes) {
  Amount = roundToDigits(Amount, 2);
  while (Amount >= 1000 && Prefixes.size() > 1) {
    Amount /= 1000;
    Prefixes = Prefixes.drop_front();
  }
  return fmt::format("{:g} {}", Amount, Prefixes.front());
}

std::string duration(double Microseconds) {
  return withPrefix(Microseconds * 1000, {"n", "\u00b5", "m", ""}) + "s";
}

std::string inMultiples(double Amount) {
  return withPrefix(Amount, {"", "k", "M", "G", "T", "P"});
}

std::string describeTime(const TimeEstimate &Time) {
  return fmt::format(
      "{}limited by {}",
      Time.Microseconds ? "about " + duration(*Time.Microseconds) + ", " : "",
      Time.nameOfLimiter());
}

std::string describeTraffic(const TimeEstimate &Time, Vocabulary Words) {
  return fmt::format(
      "{}B of DRAM traffic and {}FLOP{}, on the {}",
      inMultiples(Time.DramBytes.value_or(Time.PerBlock.DramBytes)),
      inMultiples(Time.Flops.value_or(Time.PerBlock.Flops)),
      Time.DramBytes ? "" : fmt::format(" for each {}", Words.Block),
      Time.Card);
}

std::vector<Resource> busyResources(const TimeEstimate &Time) {
  constexpr double LeastShare = 0.05;
  std::vector<Resource> Busy;
  for (auto [Index, Share] : llvm::enumerate(Time.Utilisation.Values))
    if (Share >= LeastShare)
      Busy.push_back(static_cast<Resource>(Index));
  llvm::sort(Busy, [&](Resource A, Resource B) {
    return std::pair(Time.Utilisation[B], A) <
           std::pair(Time.Utilisation[A], B);
  });
  return Busy;
}

std::vector<TableRow> timeRows(const KernelProfile &Kernel, Vocabulary Words) {
  if (!Kernel.Time)
    return {};
  const TimeEstimate &Time = *Kernel.Time;
  std::vector<TableRow> Rows = {{"time", describeTime(Time)},
                                {"", describeTraffic(Time, Words)}};
  for (Resource Each : busyResources(Time)) {
    constexpr double Steps = 20;
    const double Filled =
        std::round(std::min(Time.Utilisation[Each], 1.0) * Steps);
    Rows.push_back(
        {"", fmt::format("{:8} {:.<20} {:.0f}%", nameOf(Each),
                         std::string(static_cast<size_t>(Filled), '#'),
                         100 * Filled / Steps)});
  }
  for (const std::string &Assumption : Time.Assumptions)
    Rows.push_back({"", "assumes that " + Assumption});
  return Rows;
}

} // namespace warplint
