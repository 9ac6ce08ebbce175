// Occupancy in words, and as curves in the terminal.

#include "Text/Formats.h"

#include "warplint/Report/HardwareText.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MathExtras.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace warplint {
namespace {

std::string limiterName(Limiter Resource, Vocabulary Words) {
  if (Resource == Limiter::Shared)
    return fmt::format("{} memory", Words.Shared);
  if (Resource == Limiter::Blocks)
    return fmt::format("{}s", Words.Block);
  return fmt::format("{}s", Resource == Limiter::Warps ? Words.Parts.Warp
                                                       : "register");
}

std::string outcomeOf(const OccupancyStep &Step, Vocabulary Words) {
  if (Step.Result.BlocksPerSM == 0)
    return "cannot launch";
  return fmt::format("gives {} ({})", percent(Step.Result.Fraction),
                     counted(Step.Result.BlocksPerSM, Words.Block));
}

std::vector<std::string> describeSteps(const Target &GPU,
                                       const BlockResources &Block,
                                       Vocabulary Words) {
  std::vector<std::string> Lines;
  const OccupancySteps ByRegisters = registerSteps(GPU, Block);
  if (const auto &Step = ByRegisters.Gain)
    Lines.push_back(
        counted(Block.RegistersPerThread - Step->Amount, "register") +
        " fewer " + outcomeOf(*Step, Words));
  if (const auto &Step = ByRegisters.Loss)
    Lines.push_back(
        counted(Step->Amount - Block.RegistersPerThread, "register") +
        " more " + outcomeOf(*Step, Words));
  const OccupancySteps ByShared = sharedSteps(GPU, Block);
  if (const auto &Step = ByShared.Gain)
    Lines.push_back(fmt::format("{} less {} memory {}",
                                bytes(Block.SharedBytes - Step->Amount),
                                Words.Shared, outcomeOf(*Step, Words)));
  if (const auto &Step = ByShared.Loss)
    Lines.push_back(fmt::format("{} more {} memory {}",
                                bytes(Step->Amount - Block.SharedBytes),
                                Words.Shared, outcomeOf(*Step, Words)));
  return Lines;
}

/// The limits of one block that \p Block breaks.
std::vector<std::string> describeExcess(const Target &GPU,
                                        const BlockResources &Block,
                                        Vocabulary Words) {
  std::vector<std::string> Lines;
  if (Block.Threads > GPU.MaxThreadsPerBlock)
    Lines.push_back(fmt::format("a {} has at most {}", Words.Block,
                                counted(GPU.MaxThreadsPerBlock, Words.Thread)));
  else if (Block.RegistersPerThread <= GPU.MaxRegistersPerThread &&
           computeBlockLimits(GPU, Block).ByRegisters == 0U)
    Lines.push_back(
        fmt::format("{} registers allow at most {}", Block.RegistersPerThread,
                    counted(threadsAllowedBy(GPU, Block.RegistersPerThread),
                            Words.Thread)));
  if (Block.RegistersPerThread > GPU.MaxRegistersPerThread)
    Lines.push_back(fmt::format("a {} has at most {} registers", Words.Thread,
                                GPU.MaxRegistersPerThread));
  if (Block.SharedBytes > GPU.MaxSharedBytesPerBlockOptIn)
    Lines.push_back(fmt::format("a {} has at most {} of {} memory", Words.Block,
                                bytes(GPU.MaxSharedBytesPerBlockOptIn),
                                Words.Shared));
  return Lines;
}

std::vector<TableRow> limitRows(const Target &GPU,
                                const BlockResources &Block) {
  const BlockLimits Limits = computeBlockLimits(GPU, Block);
  auto RowOf = [&](Limiter Resource, const std::string &Capacity) -> TableRow {
    const std::optional<unsigned> Blocks = Limits.by(Resource);
    return {limiterName(Resource, {.Parts = termsOf(GPU)}), Capacity,
            Blocks ? counted(*Blocks, "block") : "any number"};
  };
  std::string Shared = bytes(sharedBytesPerSM(GPU, Block));
  if (GPU.ReservedSharedBytes != 0)
    Shared += ", less " + bytes(GPU.ReservedSharedBytes) + " a block";
  return {{"resource",
           GPU.Amd ? fmt::format("a {} has", termsOf(GPU).SM) : "an SM has",
           "room for"},
          RowOf(Limiter::Warps, std::to_string(GPU.MaxWarpsPerSM)),
          RowOf(Limiter::Registers, std::to_string(GPU.RegistersPerSM)),
          RowOf(Limiter::Shared, Shared),
          RowOf(Limiter::Blocks, std::to_string(GPU.MaxBlocksPerSM))};
}

/// A bar chart of the occupancy at \p Step, 2 * \p Step, and so on up to
/// \p Most, with \p Now marked. The axis counts in \p Unit.
std::string drawCurve(std::string_view Title, uint64_t Step, uint64_t Most,
                      uint64_t Unit, uint64_t Now,
                      llvm::function_ref<BlockResources(uint64_t)> BlockAt,
                      const Target &GPU) {
  constexpr int NumRows = 4;
  constexpr int Eighths = 8;
  constexpr uint64_t MaxCells = 64;
  constexpr uint64_t CellsPerTick = 8;
  constexpr const char *Bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const uint64_t NumBars = llvm::divideCeil(Most, Step);
  const uint64_t BarCells = MaxCells / llvm::PowerOf2Ceil(NumBars);
  const uint64_t NowBar = std::max<uint64_t>(llvm::divideCeil(Now, Step), 1);
  auto AmountAt = [&](uint64_t Bar) { return std::min(Bar * Step, Most); };

  std::string Out = fmt::format("\n  {}\n", Title);
  for (int Row = NumRows - 1; Row >= 0; --Row) {
    std::string Line = fmt::format("  {:>3}% |", (Row + 1) * 100 / NumRows);
    for (uint64_t Bar = 1; Bar <= NumBars; ++Bar) {
      const double Fraction =
          computeOccupancy(GPU, BlockAt(Bar == NowBar ? Now : AmountAt(Bar)))
              .Fraction;
      const int Height =
          static_cast<int>(std::ceil(Fraction * NumRows * Eighths));
      for (uint64_t Cell = 0; Cell < BarCells; ++Cell)
        Line += Bars[std::clamp(Height - Row * Eighths, 0, Eighths)];
    }
    Out += llvm::StringRef(Line).rtrim(' ');
    Out += '\n';
  }

  std::string Axis(NumBars * BarCells, '-');
  if (Now <= Most)
    Axis.replace((NowBar - 1) * BarCells, BarCells, BarCells, '^');
  std::string Ticks;
  for (uint64_t Cell = CellsPerTick; Cell <= Axis.size(); Cell += CellsPerTick)
    Ticks +=
        fmt::format("{:>{}}", AmountAt(Cell / BarCells) / Unit, CellsPerTick);
  return Out + fmt::format("       +{}\n        {}\n", Axis, Ticks);
}

std::string drawCurves(const Target &GPU, const BlockResources &Block) {
  auto Varying = [&](auto BlockResources::*Field) {
    return [&Block, Field](uint64_t Amount) {
      BlockResources Changed = Block;
      Changed.*Field = Amount;
      return Changed;
    };
  };
  auto StepFor = [](uint64_t Most, uint64_t Unit) {
    return llvm::PowerOf2Ceil(llvm::divideCeil(Most, 64 * Unit)) * Unit;
  };
  const uint64_t MostShared = GPU.MaxSharedBytesPerBlockOptIn;
  return drawCurve("by threads per block (^ marks this launch)", GPU.WarpLanes,
                   GPU.MaxThreadsPerBlock, 1, Block.Threads,
                   Varying(&BlockResources::Threads), GPU) +
         drawCurve("by registers per thread",
                   StepFor(GPU.MaxRegistersPerThread, 1),
                   GPU.MaxRegistersPerThread, 1, Block.RegistersPerThread,
                   Varying(&BlockResources::RegistersPerThread), GPU) +
         drawCurve("by KiB of shared memory per block",
                   StepFor(MostShared, 1024), MostShared, 1024,
                   Block.SharedBytes, Varying(&BlockResources::SharedBytes),
                   GPU);
}

} // namespace

std::string describeOccupancy(const Occupancy &Occupied, Vocabulary Words) {
  std::vector<std::string> Limiters;
  Limiters.reserve(Occupied.LimitedBy.size());
  for (Limiter Resource : Occupied.LimitedBy)
    Limiters.push_back(limiterName(Resource, Words));
  if (Occupied.BlocksPerSM == 0)
    return "0%: the launch fails, limited by " + inWords(Limiters);
  return fmt::format("{}: {} and {} per {}, limited by {}",
                     percent(Occupied.Fraction),
                     counted(Occupied.BlocksPerSM, Words.Block),
                     counted(Occupied.WarpsPerSM, Words.Parts.Warp),
                     Words.Parts.SM, inWords(Limiters));
}

std::vector<TableRow> occupancyAdvice(const Target &GPU,
                                      const BlockResources &Block,
                                      std::optional<uint64_t> GridBlocks,
                                      Vocabulary Words) {
  std::vector<TableRow> Rows;
  auto Add = [&](const char *Heading, const std::vector<std::string> &Lines) {
    for (const std::string &Line : Lines)
      Rows.push_back({&Line == &Lines.front() ? Heading : "", Line});
  };
  Add("", describeExcess(GPU, Block, Words));
  Add("nearest steps", describeSteps(GPU, Block, Words));

  const BestBlockSizes Best = bestBlockSizes(GPU, Block);
  std::vector<std::string> Sizes;
  Sizes.reserve(Best.Threads.size());
  for (unsigned Threads : Best.Threads)
    Sizes.push_back(std::to_string(Threads));
  if (!Sizes.empty())
    Add("best sizes", {fmt::format("{} {}s give {}", inWords(Sizes),
                                   Words.Thread, percent(Best.Fraction))});

  if (const std::optional<Waves> Passes =
          computeWaves(GPU, computeOccupancy(GPU, Block).BlocksPerSM,
                       GridBlocks.value_or(0)))
    Add("waves",
        {fmt::format("{} of up to {} on {} {}s; the last is {} full",
                     Passes->Count, counted(Passes->BlocksPerWave, Words.Block),
                     *GPU.NumSMs, Words.Parts.SM,
                     percent(static_cast<double>(Passes->BlocksInLast) /
                             static_cast<double>(Passes->BlocksPerWave)))});
  if (needsSharedOptIn(GPU, Block.SharedBytes))
    Add("opt-in",
        {fmt::format(
            "above {}, the memory must be dynamic and the host must set "
            "cudaFuncAttributeMaxDynamicSharedMemorySize",
            bytes(GPU.MaxSharedBytesPerBlock))});
  if (GPU.LimitsPresumed)
    Add("presumed", {fmt::format("the limits of {} rest on third-party copies "
                                 "of NVIDIA's figures",
                                 GPU.Name)});
  return Rows;
}

std::string explainOccupancy(const Target &GPU, const BlockResources &Block,
                             std::optional<uint64_t> GridBlocks) {
  std::vector<TableRow> Rows =
      occupancyAdvice(GPU, Block, GridBlocks, {.Parts = termsOf(GPU)});
  Rows.insert(Rows.begin(),
              {"occupancy", describeOccupancy(computeOccupancy(GPU, Block),
                                              {.Parts = termsOf(GPU)})});
  if (GridBlocks && !GPU.NumSMs)
    Rows.push_back({"waves", "unknown: name a card whose SMs `warplint archs` "
                             "lists"});
  return fmt::format(
             "{}{}: blocks of {}, {} each, {} of shared memory\n\n", GPU.Name,
             GPU.CardName.empty() ? "" : fmt::format(" ({})", GPU.CardName),
             counted(Block.Threads, "thread"),
             counted(Block.RegistersPerThread, "register"),
             bytes(Block.SharedBytes)) +
         drawTable(Rows, 2) + "\n" + drawTable(limitRows(GPU, Block), 2) +
         drawCurves(GPU, Block);
}

} // namespace warplint
