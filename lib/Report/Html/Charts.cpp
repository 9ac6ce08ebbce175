// Step charts with one marked point: a kernel's registers along its lines, and
// its occupancy over each resource.

#include "Html/Parts.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

#include <bit>

namespace warplint::html {
namespace {

/// The plot's edges within Chart.mustache's view box.
constexpr double Left = 34;
constexpr double Right = 288;
constexpr double Top = 20;
constexpr double Bottom = 112;

struct Point {
  double X = 0;
  double Y = 0;
};

struct Chart {
  std::string Title;
  std::string Caption;
  /// Each holds from the X before it, or from 0, up to its own.
  std::vector<Point> Steps;
  double MostY = 1;
  std::vector<std::pair<double, std::string>> TicksX;
  std::vector<std::pair<double, std::string>> TicksY;
  Point Mark;
  std::string MarkLabel;
  /// The range of X in which the mark may really lie.
  std::optional<std::pair<double, double>> Uncertainty;
};

std::string draw(const Chart &C) {
  const double MostX = C.Steps.back().X;
  auto ToX = [&](double X) {
    return Left + ((Right - Left) * std::clamp(X / MostX, 0.0, 1.0));
  };
  auto ToY = [&](double Y) {
    return Bottom - ((Bottom - Top) * std::clamp(Y / C.MostY, 0.0, 1.0));
  };
  std::string Path = fmt::format("M{} {}", Left, number(ToY(C.Steps[0].Y)));
  for (size_t I = 1; I < C.Steps.size(); ++I)
    if (C.Steps[I].Y != C.Steps[I - 1].Y)
      Path += fmt::format("H{}V{}", number(ToX(C.Steps[I - 1].X)),
                          number(ToY(C.Steps[I].Y)));
  Path += fmt::format("H{}", Right);

  auto Place = [](const auto &Ticks, auto To) {
    Array Out;
    for (const auto &[At, Label] : Ticks)
      Out.push_back(Object{{"at", number(To(At))}, {"label", text(Label)}});
    return Out;
  };
  Value Uncertainty = nullptr;
  if (C.Uncertainty)
    Uncertainty =
        Object{{"from", number(ToX(C.Uncertainty->first))},
               {"wide", number(std::max(0.0, ToX(C.Uncertainty->second) -
                                                 ToX(C.Uncertainty->first)))}};
  const double X = ToX(C.Mark.X);
  return fill("Chart",
              Object{{"title", text(C.Title)},
                     {"caption", prose(C.Caption)},
                     {"path", Path},
                     {"ticksX", Place(C.TicksX, ToX)},
                     {"ticksY", Place(C.TicksY, ToY)},
                     {"uncertainty", std::move(Uncertainty)},
                     {"x", number(X)},
                     {"y", number(ToY(C.Mark.Y))},
                     {"side", X > (Left + Right) / 2 ? "end" : "start"},
                     {"mark", text(C.MarkLabel)}});
}

std::string drawPressure(const KernelProfile &Kernel) {
  constexpr size_t MostNames = 4;
  constexpr size_t MostTicks = 5;
  if (!Kernel.Pressure || Kernel.Pressure->Lines.empty())
    return "";
  const RegisterPressure &Pressure = *Kernel.Pressure;
  Chart C{.Title = "Live registers, line by line"};
  const size_t TickEvery = llvm::divideCeil(Pressure.Lines.size(), MostTicks);
  const LinePressure *Peak = &Pressure.Lines.front();
  auto Height = [&](const LinePressure &Each) {
    return std::pair(Each.Count, Each.Where.Line == Pressure.Peak.Line);
  };
  for (auto [Index, Each] : llvm::enumerate(Pressure.Lines)) {
    C.Steps.push_back({Index + 1.0, static_cast<double>(Each.Count)});
    if (Index % TickEvery == 0)
      C.TicksX.emplace_back(Index + 0.5, std::to_string(Each.Where.Line));
    if (Height(Each) > Height(*Peak))
      Peak = &Each;
  }
  C.Mark = {(Peak - Pressure.Lines.data()) + 0.5,
            static_cast<double>(Peak->Count)};
  C.MarkLabel = fmt::format("{} at line {}", Peak->Count, Peak->Where.Line);
  if (Peak->Where.File != Kernel.Where.File)
    C.MarkLabel += " of " + llvm::sys::path::filename(Peak->Where.File).str();
  C.MostY = llvm::alignTo(std::max(Peak->Count, 1U), 8);
  for (const double Y : {0.0, C.MostY / 2, C.MostY})
    C.TicksY.emplace_back(Y, figure(Y));

  std::vector<std::string> Names;
  for (const auto &[Name, Count] :
       llvm::ArrayRef(Pressure.Live).take_front(MostNames))
    Names.push_back(fmt::format("`{}` {}", Name, Count));
  if (!Names.empty())
    C.Caption = "At the peak: " + llvm::join(Names, ", ") +
                (Pressure.Live.size() > MostNames ? ", …" : "");
  return draw(C);
}

/// A resource of a block that can be given in other amounts.
struct Resource {
  std::string Title;
  uint64_t Step = 1;
  uint64_t Most = 0;
  /// What the axis counts in.
  uint64_t Unit = 1;
  uint64_t Now = 0;
  std::string NowLabel;
};

Chart occupancyOver(const Resource &Axis, const Target &GPU, double Fraction,
                    llvm::function_ref<BlockResources(uint64_t)> BlockAt) {
  Chart C{.Title = "Occupancy by " + Axis.Title,
          .TicksY = {{0, "0"}, {0.5, "50%"}, {1, "100%"}},
          .Mark = {static_cast<double>(Axis.Now), Fraction},
          .MarkLabel = percent(Fraction) + " at " + Axis.NowLabel};
  for (uint64_t Amount = Axis.Step; Amount <= Axis.Most; Amount += Axis.Step)
    C.Steps.push_back({static_cast<double>(Amount),
                       computeOccupancy(GPU, BlockAt(Amount)).Fraction});
  for (uint64_t Tick = 0; Tick <= Axis.Most + 1;
       Tick += std::bit_ceil(Axis.Most / 6))
    C.TicksX.emplace_back(
        Tick, std::to_string(std::min(Tick, Axis.Most) / Axis.Unit));
  return C;
}

std::string drawOccupancy(const KernelProfile &Kernel) {
  const std::optional<Target> GPU = findTargetOf(Kernel);
  const std::optional<BlockResources> Block = resourcesOf(Kernel);
  if (!GPU || !Block)
    return "";
  const Vocabulary Words = Vocabulary::of(Kernel.Lang);
  auto Vary = [&](auto Field, const Resource &Axis) {
    return occupancyOver(Axis, *GPU, Kernel.Occupied->Fraction,
                         [&](uint64_t Amount) {
                           BlockResources Other = *Block;
                           Other.*Field = Amount;
                           return Other;
                         });
  };
  Chart ByRegisters =
      Vary(&BlockResources::RegistersPerThread,
           {.Title = fmt::format("registers per {}", Words.Thread),
            .Most = GPU->MaxRegistersPerThread,
            .Now = Block->RegistersPerThread,
            .NowLabel = counted(Block->RegistersPerThread, "register")});
  if (Kernel.Regs->Low < Kernel.Regs->High) {
    ByRegisters.Uncertainty.emplace(Kernel.Regs->Low, Kernel.Regs->High);
    ByRegisters.Caption = fmt::format("Shaded: the estimate's range, {} to {}",
                                      Kernel.Regs->Low, Kernel.Regs->High);
  }
  return draw(ByRegisters) +
         draw(Vary(&BlockResources::Threads,
                   {.Title = fmt::format("{} size", Words.Block),
                    .Step = GPU->WarpLanes,
                    .Most = GPU->MaxThreadsPerBlock,
                    .Now = Block->Threads,
                    .NowLabel = counted(Block->Threads, Words.Thread)})) +
         draw(Vary(&BlockResources::SharedBytes,
                   {.Title = fmt::format("{} memory, in KiB", Words.Shared),
                    .Step = GPU->SharedUnitBytes,
                    .Most = GPU->MaxSharedBytesPerBlockOptIn,
                    .Unit = 1024,
                    .Now = Block->SharedBytes,
                    .NowLabel = bytes(Block->SharedBytes)}));
}

} // namespace

std::string drawCharts(const KernelProfile &Kernel) {
  return drawPressure(Kernel) + drawOccupancy(Kernel);
}

} // namespace warplint::html
