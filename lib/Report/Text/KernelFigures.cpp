#include "Text/KernelFigures.h"

#include "Text/Terminal.h"

#include <algorithm>

namespace warplint {
namespace {

/// The largest factor, which is 1 if the kernel has no access to \p Memory.
KernelFigure worstAccess(const KernelProfile &Kernel, Space Memory) {
  const bool IsShared = Memory == Space::Shared;
  KernelFigure Worst{IsShared ? FigureKind::Conflict : FigureKind::Efficiency};
  std::optional<double> Factor;
  for (const Access &A : Kernel.Accesses) {
    if (A.Memory != Memory || isBulk(A.Instruction))
      continue;
    Factor = std::max(Factor, A.factor());
    Worst.NumUnknown += !A.factor();
  }
  if (!Kernel.Launched || (!Factor && Worst.NumUnknown != 0))
    return Worst;
  const double Degree = std::max(Factor.value_or(1), 1.0);
  Worst.Value = IsShared ? Degree : 1 / Degree;
  if (IsShared)
    Worst.Text = Degree == 1 ? "none" : figure(Degree) + "-way";
  else
    Worst.Text = percent(1 / Degree);
  return Worst;
}

KernelFigure size(FigureKind Kind, std::optional<uint64_t> Bytes) {
  return Bytes ? KernelFigure{Kind, *Bytes, bytes(*Bytes)} : KernelFigure{Kind};
}

KernelFigure registers(const std::optional<Registers> &Regs) {
  if (!Regs)
    return {FigureKind::Registers};
  return {FigureKind::Registers, Regs->Count,
          (Regs->Source == RegisterSource::Estimate ? "about " : "") +
              std::to_string(Regs->Count)};
}

KernelFigure sharedSize(const KernelProfile &Kernel) {
  if (!Kernel.Launched || !Kernel.StaticSharedBytes)
    return {FigureKind::Shared};
  const std::optional<uint64_t> Dynamic = Kernel.Launched->DynamicSharedBytes;
  KernelFigure Total =
      size(FigureKind::Shared, *Kernel.StaticSharedBytes + Dynamic.value_or(0));
  if (!Dynamic)
    Total.Text = "at least " + Total.Text;
  return Total;
}

KernelFigure occupancy(const std::optional<Occupancy> &Occupied) {
  if (!Occupied)
    return {FigureKind::Occupancy};
  return {FigureKind::Occupancy, Occupied->Fraction,
          percent(Occupied->Fraction)};
}

} // namespace

std::vector<KernelFigure> figuresOf(const KernelProfile &Kernel) {
  return {registers(Kernel.Regs),
          size(FigureKind::Spills, Kernel.SpillStoreBytes),
          size(FigureKind::Local, Kernel.LocalBytes),
          sharedSize(Kernel),
          occupancy(Kernel.Occupied),
          worstAccess(Kernel, Space::Shared),
          worstAccess(Kernel, Space::Global)};
}

std::string targetAndBlock(const KernelProfile &Kernel) {
  const std::string Name =
      printable(Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName);
  return Kernel.Launched ? Name + ", " + Kernel.Launched->Block.str() : Name;
}

} // namespace warplint
