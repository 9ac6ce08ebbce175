// The few figures that sum a kernel up.

#ifndef WARPLINT_REPORT_TEXT_KERNELFIGURES_H
#define WARPLINT_REPORT_TEXT_KERNELFIGURES_H

#include "warplint/Core/Profile.h"

namespace warplint {

enum class FigureKind {
  Registers,
  Spills,
  Local,
  Shared,
  Occupancy,
  Conflict,
  Efficiency
};
template <> struct Names<FigureKind> {
  static constexpr std::string_view List[] = {
      "registers", "spills",         "stack frame",     "shared memory",
      "occupancy", "worst conflict", "worst coalescing"};
};

struct KernelFigure {
  FigureKind Kind = FigureKind::Registers;
  /// Nothing if it is not known.
  std::optional<double> Value;
  /// "32-way".
  std::string Text = "unknown";
  /// The accesses that it leaves out, for want of a figure.
  size_t NumUnknown = 0;
};

/// One for each FigureKind, in that order.
std::vector<KernelFigure> figuresOf(const KernelProfile &Kernel);

/// "sm_90, 32x8".
std::string targetAndBlock(const KernelProfile &Kernel);

} // namespace warplint

#endif
