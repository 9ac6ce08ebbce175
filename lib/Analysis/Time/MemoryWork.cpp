#include "Time/MemoryWork.h"

#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Hardware/Caches.h"
#include "warplint/Hardware/Sizes.h"
#include "warplint/Hardware/Time.h"

#include "llvm/IR/Instructions.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

/// A sector takes the L2 cache this many times as long to write as to read.
constexpr double WriteFactor = 2;

Placement placementOf(const ReaderInput &From, const KernelProfile &Kernel) {
  Placement Made{.Card = ratesOf(From.GPU),
                 .BlocksPerSM = static_cast<double>(residentBlocks(Kernel)),
                 .FetchBytes = From.GPU.Amd ? From.GPU.Amd->LineBytes
                                            : 1.0 * SectorBytes};
  const Launch &How = *Kernel.Launched;
  const double Shared =
      Kernel.StaticSharedBytes.value_or(0) + How.DynamicSharedBytes.value_or(0);
  constexpr double LeastL1Bytes = 16 * 1024;
  Made.L1Bytes = std::max(LeastL1Bytes, (Made.Card.PerSM.L1KiB * 1024) -
                                            (Shared * Made.BlocksPerSM));
  if (How.Grid) {
    Made.Grid = {1.0 * How.Grid->X, 1.0 * How.Grid->Y, 1.0 * How.Grid->Z};
    return Made;
  }
  const double Blocks = blocksToFill(Made.Card, residentBlocks(Kernel));
  Made.Grid[0] = From.Events.BlockAxes.empty() ? Blocks : 1;
  for (unsigned Axis : make_second_range(From.Events.BlockAxes))
    Made.Grid[Axis] =
        std::round(std::pow(Blocks, 1.0 / From.Events.BlockAxes.size()));
  return Made;
}

class Reader {
public:
  Reader(const ReaderInput &From, const KernelProfile &Kernel,
         bool UsesTensorCores, MemoryWork &All)
      : From(From), Kernel(Kernel), UsesTensorCores(UsesTensorCores), All(All),
        Where(placementOf(From, Kernel)), Loads(From.Events.Patterns.size()),
        Reused(From.Code, From.Events, Where, [&](const AccessEvent &Event) {
          return isFollowed(Event) ? loadOf(Event).Sectors : 0;
        }) {
    const double Sectors = 1.0 * From.GPU.WarpLanes * WordBytes / SectorBytes;
    All.LocalStore = local(Sectors, AccessOp::Store);
    All.LocalLoad = local(Sectors, AccessOp::Load);
    for (auto [Event, Stream] :
         zip_equal(From.Events.Accesses, Reused.StreamOf))
      if (Event.Count.Weight != 0)
        add(Event, Stream ? &Reused.Streams[*Stream] : nullptr);
  }

private:
  const Request &requestOf(const AccessEvent &Event) const {
    return From.Code.Requests[Event.RequestIndex];
  }

  static bool isFollowed(const AccessEvent &Event) {
    return Event.Memory == Space::Global && Event.Lanes && !Event.Source;
  }

  const CacheLoad &loadOf(const AccessEvent &Event) {
    std::optional<CacheLoad> &Known = Loads[Event.Lanes->Index];
    if (!Known)
      Known = loadOnCaches(Event.Lanes->Offsets, Event.Lanes->WidthBytes);
    return *Known;
  }

  std::optional<RequestCost> costOf(const AccessEvent &Event) const {
    return Event.Lanes ? From.Costs.of(*Event.Lanes).Cost : std::nullopt;
  }

  double bytesOf(const AccessEvent &Event) const {
    return 1.0 * requestOf(Event).WidthBytes *
           (Event.Lanes ? From.Costs.of(*Event.Lanes).DistinctAddresses
                        : countLanes(Event.Active));
  }

  void add(const AccessEvent &Event, const StreamTraffic *Stream) {
    const Request &Planned = requestOf(Event);
    RequestWork One;
    if (isBulk(Planned.Instruction)) {
      One.Cost = bulk(Event);
    } else if (Event.Memory == Space::Shared) {
      One = shared(Event);
    } else if (Event.Memory == Space::Constant) {
      // Its repair reads the table through the L1 cache.
      One.Cost = constant(Event);
      One.Excess = One.Cost - Work{.Wavefronts = 1};
    } else if (Event.Memory == Space::Local) {
      // A register needs neither the access nor its index.
      constexpr double InstructionsOfAccess = 4;
      const std::optional<RequestCost> Cost = costOf(Event);
      One.Cost = local(Cost ? Cost->Transactions : countLanes(Event.Active),
                       Planned.Op);
      One.Excess = One.Cost + Work{.Instructions = InstructionsOfAccess,
                                   .Integer = InstructionsOfAccess / 2};
    } else {
      One = Stream ? followed(Event, *Stream) : unfollowed(Event);
    }

    const double Count = Event.Count.Weight / From.Events.NumWarps;
    RequestWork &Sum = All.Requests[Event.RequestIndex];
    Sum.Count += Count;
    Sum.Cost += One.Cost * Count;
    Sum.Excess += One.Excess * Count;
    Sum.L1Misses += One.L1Misses * Count;
    Sum.L2Misses += One.L2Misses * Count;
    Sum.UpdatesPerAddress =
        std::max(Sum.UpdatesPerAddress, One.UpdatesPerAddress);
    All.SharedWavefronts +=
        Event.Memory == Space::Shared ? One.Cost.Wavefronts * Count : 0;
  }

  Work bulk(const AccessEvent &Event) {
    All.IsCounted &= Event.BulkBytes.has_value();
    constexpr double WarpsInGroup = 4;
    // Whole warps issue a `wgmma`, and the warpgroup reads its operands once.
    const bool IsCollective =
        requestOf(Event).Instruction == MemoryInstruction::MatrixOperand &&
        Event.NumIssuers > 1;
    const double Bytes = Event.BulkBytes.value_or(0) *
                         (IsCollective ? 1 / WarpsInGroup : Event.NumIssuers);
    if (Event.Memory == Space::Shared)
      return {.Wavefronts = Bytes / LineBytes};
    const bool IsLoad = requestOf(Event).Op == AccessOp::Load;
    const bool IsReused = IsLoad && UsesTensorCores;
    All.Assumptions.emplace(IsReused ? "bulk copies that feed the tensor cores "
                                       "find their data in the L2 cache"
                                     : "no two bulk copies move the same data");
    return {.L2Sectors = Bytes / SectorBytes * (IsLoad ? 1 : WriteFactor),
            .DramBytes = IsReused ? 0 : Bytes};
  }

  RequestWork shared(const AccessEvent &Event) {
    const Request &Planned = requestOf(Event);
    // A float is added in a loop, from which one of the lanes that collide
    // leaves in each round.
    const auto Passes = [&](double Degree) {
      return Work{.Wavefronts = isFloatAtomic(Planned) && !From.GPU.Amd
                                    ? Degree * (Degree + 5) / 2
                                    : Degree};
    };
    if (const std::optional<RequestCost> Cost = costOf(Event))
      return {.Cost = Passes(Cost->Transactions),
              .Excess = Passes(Cost->Transactions) - Passes(Cost->Ideal)};
    // The fullest of 32 banks, when 32 words fall at random.
    constexpr double RandomDegree = 3.5;
    All.Assumptions.emplace("addresses that are not known fall at random");
    return {.Cost = Passes(std::max(denseLoad(bytesOf(Event)).Wavefronts,
                                    RandomDegree * countLanes(Event.Active) /
                                        From.GPU.WarpLanes))};
  }

  Work constant(const AccessEvent &Event) const {
    const std::optional<RequestCost> Cost = costOf(Event);
    if (!Cost)
      return {};
    const double Excess = 1.0 * Cost->Transactions - Cost->Ideal;
    return From.GPU.Amd ? Work{.Wavefronts = Excess}
                        : Work{.ConstantReads = Excess};
  }

  /// Stores are written through. Loads hit while all resident frames fit.
  Work local(double Sectors, AccessOp Op) const {
    const double Frames = 1.0 * Kernel.LocalBytes.value_or(0) *
                          From.Block.count() * Where.BlocksPerSM;
    const double MissShare =
        Frames > Where.L1Bytes ? 1 - (Where.L1Bytes / Frames) : 0;
    return {.Wavefronts = denseLoad(Sectors * SectorBytes).Wavefronts,
            .L2Sectors =
                Sectors * (Op == AccessOp::Load ? MissShare : WriteFactor)};
  }

  static bool isFloatAtomic(const Request &Planned) {
    const auto *Update = dyn_cast<AtomicRMWInst>(Planned.Members[0]);
    return Update && Update->isFloatingPointOperation();
  }

  double numSlices() const { return std::ceil(Where.Card.NumSMs / 2); }

  RequestWork followed(const AccessEvent &Event, const StreamTraffic &Stream) {
    if (Event.StrideUnknown)
      All.Assumptions.emplace("unknown strides are large");
    const Request &Planned = requestOf(Event);
    const CacheLoad &Load = loadOf(Event);
    const CacheLoad Dense = denseLoad(bytesOf(Event));
    const double Share = Load.Sectors * SectorBytes / Stream.Asked;
    Work Least{.Wavefronts = Dense.Wavefronts,
               .DramBytes = Stream.LeastDram * Share};
    RequestWork Made{.Cost = {.Wavefronts = Load.Wavefronts,
                              .DramBytes = Stream.Dram * Share}};
    if (Planned.Op == AccessOp::Load) {
      Made.Cost.L2Sectors = Load.L2Sectors * Stream.L2 / Stream.Asked;
      Least.L2Sectors = Stream.LeastL2 * Share / SectorBytes;
      Made.L1Misses = std::min(1.0, Stream.L2 * Share / SectorBytes);
    } else {
      Made.Cost.L2Sectors = WriteFactor * Load.L2Sectors;
      Least.L2Sectors = WriteFactor * Dense.L2Sectors;
      Made.L1Misses = 1;
    }
    Made.L2Misses = std::min(Made.L1Misses, Made.Cost.DramBytes / SectorBytes);
    if (Planned.Op == AccessOp::Atomic) {
      const bool IsCombined =
          From.Costs.of(*Event.Lanes).DistinctAddresses == 1 &&
          isWarpAggregated(*Planned.Members[0]);
      const double Slices =
          std::clamp(Stream.Resident / SliceBytes, 1.0, numSlices());
      Made.Cost.AtomicPasses =
          atomicPasses(IsCombined ? Dense : Load, Planned.WidthBytes,
                       isFloatAtomic(Planned)) /
          Slices;
      const double Lanes =
          IsCombined ? 1 : From.Costs.of(*Event.Lanes).ActiveLanes;
      Made.UpdatesPerAddress =
          std::max(1.0, Lanes / Share * Planned.WidthBytes / Stream.Own);
      Least.AtomicPasses = Made.Cost.AtomicPasses / Made.UpdatesPerAddress;
      Least.L2Sectors /= Made.UpdatesPerAddress;
    }
    Made.Excess = Made.Cost - Least;
    return Made;
  }

  RequestWork unfollowed(const AccessEvent &Event) {
    const Request &Planned = requestOf(Event);
    const double Bytes = bytesOf(Event);
    const CacheLoad Dense = denseLoad(Bytes);
    const double Factor = Planned.Op == AccessOp::Load ? 1 : WriteFactor;
    const Work Least{.Wavefronts = Dense.Wavefronts,
                     .L2Sectors = Factor * Dense.L2Sectors,
                     .DramBytes = Bytes};
    RequestWork Made{.Cost = Least, .L1Misses = 1, .L2Misses = 1};
    if (Event.Memory != Space::Global) {
      All.Assumptions.emplace(
          "textures, and pointers into several spaces, are read in order");
      return Made;
    }
    const double Lanes = countLanes(Event.Active);
    constexpr double LinesPerCycle = 4;
    Made.Cost.Wavefronts = std::max(Dense.Wavefronts, Lanes / LinesPerCycle);
    // A lane that walks a range uses the rest of each sector that it loads.
    if (Event.Lanes && Planned.Op == AccessOp::Load) {
      Made.Cost.L2Sectors *= 2;
    } else {
      All.Assumptions.emplace("addresses that are not known fall at random");
      Made.Cost.L2Sectors = Factor * 2 * Lanes;
    }
    if (Planned.Op == AccessOp::Atomic)
      Made.Cost.AtomicPasses = Lanes / numSlices();
    Made.Excess = Made.Cost - Least;
    return Made;
  }

  const ReaderInput &From;
  const KernelProfile &Kernel;
  const bool UsesTensorCores;
  MemoryWork &All;
  const Placement Where;
  /// By Pattern::Index.
  std::vector<std::optional<CacheLoad>> Loads;
  const Reuse Reused;
};

} // namespace

MemoryWork::MemoryWork(const ReaderInput &From, const KernelProfile &Kernel,
                       bool UsesTensorCores)
    : Requests(From.Code.Requests.size()) {
  Reader(From, Kernel, UsesTensorCores, *this);
}

} // namespace warplint
