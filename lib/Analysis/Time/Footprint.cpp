// Sweeps are applied from the shortest stride up, so that rows fill before they
// are repeated. A tile of 32 floats, swept by 128 bytes and then by a row,
// stays one range throughout.

#include "Time/Footprint.h"

#include "warplint/Hardware/Sizes.h"

#include <algorithm>
#include <cmath>

namespace warplint {

void Footprint::add(double Begin, double Bytes) {
  if (!Ranges.empty() && Begin >= Ranges.back().first &&
      Begin <= Ranges.back().second)
    Ranges.back().second = std::max(Ranges.back().second, Begin + Bytes);
  else
    Ranges.emplace_back(Begin, Begin + Bytes);
}

void Footprint::add(const Footprint &Other) {
  for (auto [Begin, End] : Other.Ranges)
    add(Begin, End - Begin);
}

void Footprint::normalise() {
  std::ranges::sort(Ranges);
  for (auto [Begin, End] : std::exchange(Ranges, {}))
    add(Begin, End - Begin);
}

Footprint Footprint::copies(double StrideBytes, size_t Count) const {
  Footprint All;
  All.Scale = Scale;
  for (size_t Copy = 0; Copy < Count; ++Copy)
    for (auto [Begin, End] : Ranges)
      All.add(Begin + (Copy * StrideBytes), End - Begin);
  All.normalise();
  return All;
}

void Footprint::repeat(const Sweep &Along) {
  const auto [Stride, Count] = Along;
  if (Stride == 0 || Count <= 1 || Ranges.empty())
    return;
  // A range that reaches its own next copy just grows.
  const bool Grows = std::ranges::all_of(Ranges, [&](const auto &Each) {
    return Each.second - Each.first >= Along.StrideBytes;
  });
  if (Grows) {
    for (auto &Each : Ranges)
      Each.second += (Count - 1) * Stride;
    return normalise();
  }
  constexpr size_t MostRanges = 512;
  const size_t Affordable = std::max<size_t>(2, MostRanges / Ranges.size());
  if (Count <= Affordable) {
    *this = copies(Stride, static_cast<size_t>(Count));
    return;
  }
  const size_t Half = Affordable / 2;
  const double Before = copies(Stride, Half).bytes(SectorBytes);
  *this = copies(Stride, Affordable);
  const double Now = bytes(SectorBytes);
  const double PerCopy = (Now - Before) / (Affordable - Half);
  Scale *= (Now + (PerCopy * (Count - Affordable))) / Now;
}

Footprint Footprint::swept(std::vector<Sweep> Sweeps) const {
  Footprint All = *this;
  All.normalise();
  std::ranges::sort(Sweeps);
  for (const Sweep &Along : Sweeps)
    All.repeat(Along);
  return All;
}

double Footprint::bytes(double UnitBytes) const {
  double Units = 0;
  double Reached = -INFINITY;
  for (auto [Begin, End] : Ranges) {
    const double Last = std::ceil(End / UnitBytes);
    Units += Last - std::max(Reached, std::floor(Begin / UnitBytes));
    Reached = Last;
  }
  return Units * UnitBytes * Scale;
}

} // namespace warplint
