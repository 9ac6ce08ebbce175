// Findings hide each other: of three strided arrays, repairing the first gains
// little and repairing the last much. So a finding's gain is the larger of
// those two, and the main findings of a rule warn if they pay together.

#include "Gains.h"

#include <cmath>

namespace warplint {
namespace {

/// "1.7", or "12". A small gain is rounded down, so that no note seems to reach
/// the gain of a warning.
double rounded(double Factor) {
  return Factor < 2 ? std::max(1.0, std::floor(10 * Factor) / 10)
                    : roundToDigits(Factor, 2);
}

std::string describeGain(const Check &C, double Own, double Together) {
  if (Together > 1.1 * Own)
    return fmt::format("repairing this: about {:g}x faster, and {:g}x with the "
                       "others of its kind",
                       Own, Together);
  if (Own > 1)
    return fmt::format("repairing this: about {:g}x faster", Own);
  return fmt::format(
      "repairing this: no faster, since the kernel is limited by {}",
      C.Kernel.Time->nameOfLimiter());
}

} // namespace

double weighGains(Check &C) {
  if (!C.Time)
    return 1;
  Work All;
  for (const Candidate &Each : C.Found)
    All += Each.Saved.value_or(Work());
  double Largest = 1;
  for (Candidate &Each : C.Found) {
    if (Each.Saved)
      Each.Speedup = std::max(C.Time->speedup(*Each.Saved),
                              C.Time->speedup(All, All - *Each.Saved));
    Largest = std::max(Largest, Each.Speedup.value_or(1));
  }
  const double Together =
      C.Found.empty() ? 1 : std::max(Largest, C.Time->speedup(All));
  for (Candidate &Each : C.Found) {
    if (!Each.Speedup)
      continue;
    const double Least = C.threshold(Threshold::Speedup) * Each.Price;
    const bool IsMain = *Each.Speedup >= std::sqrt(Largest);
    if (Each.FollowsGain && *Each.Speedup < Least &&
        (Together < Least || !IsMain))
      Each.lower();
    Each.Speedup = rounded(*Each.Speedup);
    Each.note(describeGain(C, *Each.Speedup, rounded(Together)));
  }
  return rounded(Together);
}

} // namespace warplint
