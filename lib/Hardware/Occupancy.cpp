// Each resource has room for some number of blocks, and the least one wins.
// test/truth/occupancy.csv holds the vendor's answers that this must match.

#include "warplint/Hardware/Occupancy.h"

#include "warplint/Hardware/AmdTarget.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <climits>

namespace warplint {
namespace {

constexpr Limiter AllLimiters[] = {Limiter::Warps, Limiter::Registers,
                                   Limiter::Shared, Limiter::Blocks};

unsigned warpsIn(const Target &GPU, unsigned Threads) {
  return llvm::divideCeil(Threads, GPU.WarpLanes);
}

std::optional<unsigned> blocksByRegisters(const Target &GPU, uint64_t Warps,
                                          unsigned PerThread) {
  if (PerThread == 0 || Warps == 0)
    return std::nullopt;
  if (PerThread > GPU.MaxRegistersPerThread)
    return 0;
  if (GPU.AllocatesRegistersByBlock)
    return GPU.RegistersPerSM /
           llvm::alignTo(llvm::alignTo(Warps, GPU.SubPartitions) *
                             GPU.WarpLanes * PerThread,
                         GPU.RegisterUnit);

  const uint64_t PerWarp =
      llvm::alignTo(PerThread * GPU.WarpLanes, GPU.RegisterUnit);
  // 6.0 refuses a block that the four sub-partitions of 6.1 could not hold.
  const unsigned Spread = GPU.Capability == 60 ? 4 : GPU.SubPartitions;
  if (PerWarp * llvm::alignTo(Warps, Spread) > GPU.MaxRegistersPerBlock)
    return 0;
  return GPU.RegistersPerSM / GPU.SubPartitions / PerWarp * GPU.SubPartitions /
         Warps;
}

uint64_t allocatedSharedBytes(const Target &GPU, uint64_t Bytes) {
  return llvm::alignTo(Bytes + GPU.ReservedSharedBytes, GPU.SharedUnitBytes);
}

std::optional<unsigned> blocksByShared(const Target &GPU,
                                       const BlockResources &Block) {
  if (Block.SharedBytes > GPU.MaxSharedBytesPerBlockOptIn)
    return 0;
  const uint64_t Allocated = allocatedSharedBytes(GPU, Block.SharedBytes);
  if (Allocated == 0)
    return std::nullopt;
  return sharedBytesPerSM(GPU, Block) / Allocated;
}

/// The waves that one SIMD of AMD's has registers for.
unsigned wavesByRegisters(const AmdTarget &Amd, const BlockResources &Block) {
  return std::min<uint64_t>(
      Amd.WavesPerSimd - llvm::count_if(Amd.SgprSteps,
                                        [&](unsigned Most) {
                                          return Block.ScalarRegisters > Most;
                                        }),
      Amd.VgprsPerLane / llvm::alignTo(std::max(Block.RegistersPerThread, 1U),
                                       Amd.VgprGranule));
}

void addAmdLimits(const Target &GPU, const BlockResources &Block,
                  unsigned Warps, BlockLimits &Limits) {
  // Blocks are limited by barriers, and a block of one wave needs none.
  if (Warps == 1)
    Limits.ByBlocks = GPU.MaxWarpsPerSM;
  const unsigned Waves = wavesByRegisters(*GPU.Amd, Block) * GPU.SubPartitions;
  if (Warps > 0 && Waves < GPU.MaxWarpsPerSM)
    Limits.ByRegisters =
        std::min(Limits.ByRegisters.value_or(UINT_MAX), Waves / Warps);
}

/// As the back end has it: the waves of the fullest SIMD, with no regard to the
/// granule of LDS, or to whether the registers hold whole blocks.
unsigned wavesPerSimd(const Target &GPU, const BlockResources &Block,
                      const BlockLimits &Limits) {
  const auto Blocks = std::min<uint64_t>(
      {Limits.ByWarps, Limits.ByBlocks,
       GPU.SharedBytesPerSM / std::max<uint64_t>(Block.SharedBytes, 1)});
  return std::min<uint64_t>(
      wavesByRegisters(*GPU.Amd, Block),
      llvm::divideCeil(Blocks * warpsIn(GPU, Block.Threads),
                       GPU.SubPartitions));
}

/// The first amount from \p Low to below \p End that passes \p Test, or \p End.
/// Every amount above one that passes must pass too.
template <typename Predicate>
uint64_t firstPassing(uint64_t Low, uint64_t End, Predicate Test) {
  while (Low < End) {
    const uint64_t Middle = Low + (End - Low) / 2;
    if (Test(Middle))
      End = Middle;
    else
      Low = Middle + 1;
  }
  return End;
}

/// \p At gives the occupancy at an amount, and never rises with it.
template <typename Model>
OccupancySteps stepsAround(uint64_t Now, uint64_t Least, uint64_t Most,
                           Model At) {
  const double Fraction = At(Now).Fraction;
  OccupancySteps Steps;
  const uint64_t FirstSame = firstPassing(
      Least, Now, [&](uint64_t N) { return At(N).Fraction <= Fraction; });
  if (FirstSame > Least)
    Steps.Gain = {FirstSame - 1, At(FirstSame - 1)};
  const uint64_t FirstWorse = firstPassing(
      Now, Most + 1, [&](uint64_t N) { return At(N).Fraction < Fraction; });
  if (FirstWorse <= Most)
    Steps.Loss = {FirstWorse, At(FirstWorse)};
  return Steps;
}

} // namespace

std::optional<unsigned> BlockLimits::by(Limiter Resource) const {
  switch (Resource) {
  case Limiter::Warps:
    return ByWarps;
  case Limiter::Registers:
    return ByRegisters;
  case Limiter::Shared:
    return ByShared;
  case Limiter::Blocks:
    return ByBlocks;
  }
  return std::nullopt;
}

BlockLimits computeBlockLimits(const Target &GPU, const BlockResources &Block) {
  const unsigned Warps = warpsIn(GPU, Block.Threads);
  const bool SizeIsValid = Warps > 0 && Block.Threads <= GPU.MaxThreadsPerBlock;
  BlockLimits Limits{SizeIsValid ? GPU.MaxWarpsPerSM / Warps : 0,
                     blocksByRegisters(GPU, Warps, Block.RegistersPerThread),
                     blocksByShared(GPU, Block), GPU.MaxBlocksPerSM};
  if (GPU.Amd)
    addAmdLimits(GPU, Block, Warps, Limits);
  return Limits;
}

std::optional<BlockResources> resourcesOf(const KernelProfile &Kernel) {
  if (!Kernel.Launched || !Kernel.Regs)
    return std::nullopt;
  const Dim3 &Block = Kernel.Launched->Block;
  // In floating point, since three extents may overflow 64 bits.
  const double Threads = static_cast<double>(Block.X) * Block.Y * Block.Z;
  return BlockResources{
      .Threads = static_cast<unsigned>(std::min<double>(Threads, INT32_MAX)),
      .RegistersPerThread = Kernel.Regs->Count,
      .SharedBytes = Kernel.StaticSharedBytes.value_or(0) +
                     Kernel.Launched->DynamicSharedBytes.value_or(0),
      .ScalarRegisters = Kernel.Regs->Scalar.value_or(0)};
}

Occupancy computeOccupancy(const Target &GPU, const BlockResources &Block) {
  const BlockLimits Limits = computeBlockLimits(GPU, Block);
  Occupancy Result;
  Result.BlocksPerSM = Limits.ByBlocks;
  for (Limiter Resource : AllLimiters)
    Result.BlocksPerSM = std::min(
        Result.BlocksPerSM, Limits.by(Resource).value_or(Result.BlocksPerSM));
  for (Limiter Resource : AllLimiters)
    if (Limits.by(Resource) == Result.BlocksPerSM)
      Result.LimitedBy.push_back(Resource);
  Result.WarpsPerSM = Result.BlocksPerSM * warpsIn(GPU, Block.Threads);
  Result.Fraction = static_cast<double>(Result.WarpsPerSM) / GPU.MaxWarpsPerSM;
  if (GPU.Amd && Result.BlocksPerSM > 0)
    Result.Fraction = static_cast<double>(wavesPerSimd(GPU, Block, Limits)) /
                      GPU.Amd->WavesPerSimd;
  return Result;
}

uint64_t sharedBytesPerSM(const Target &GPU, const BlockResources &Block) {
  if (!Block.CarveOutBytes)
    return GPU.SharedBytesPerSM;
  const uint64_t Wanted = std::max(
      *Block.CarveOutBytes, allocatedSharedBytes(GPU, Block.SharedBytes));
  for (uint64_t KiB : GPU.CarveOutsKiB)
    if (KiB * 1024 >= Wanted)
      return KiB * 1024;
  return GPU.SharedBytesPerSM;
}

bool needsSharedOptIn(const Target &GPU, uint64_t SharedBytes) {
  return SharedBytes > GPU.MaxSharedBytesPerBlock &&
         SharedBytes <= GPU.MaxSharedBytesPerBlockOptIn;
}

unsigned registersAllowing(const Target &GPU, unsigned Threads,
                           unsigned Blocks) {
  return firstPassing(
             1, GPU.MaxRegistersPerThread + 1,
             [&](unsigned Count) {
               return computeOccupancy(GPU, {Threads, Count}).BlocksPerSM <
                      Blocks;
             }) -
         1;
}

unsigned threadsAllowedBy(const Target &GPU, unsigned RegistersPerThread) {
  return firstPassing(1, GPU.MaxThreadsPerBlock + 1,
                      [&](unsigned Threads) {
                        return computeBlockLimits(GPU,
                                                  {Threads, RegistersPerThread})
                                   .ByRegisters == 0U;
                      }) -
         1;
}

OccupancySteps registerSteps(const Target &GPU, const BlockResources &Block) {
  return stepsAround(Block.RegistersPerThread, 1, GPU.MaxRegistersPerThread,
                     [&](unsigned Count) {
                       BlockResources Changed = Block;
                       Changed.RegistersPerThread = Count;
                       return computeOccupancy(GPU, Changed);
                     });
}

OccupancySteps sharedSteps(const Target &GPU, const BlockResources &Block) {
  return stepsAround(Block.SharedBytes, 0, GPU.MaxSharedBytesPerBlockOptIn + 1,
                     [&](uint64_t Bytes) {
                       BlockResources Changed = Block;
                       Changed.SharedBytes = Bytes;
                       return computeOccupancy(GPU, Changed);
                     });
}

BestBlockSizes bestBlockSizes(const Target &GPU, const BlockResources &Block) {
  BestBlockSizes Best;
  unsigned MostWarps = 0;
  BlockResources Changed = Block;
  for (Changed.Threads = GPU.WarpLanes;
       Changed.Threads <= GPU.MaxThreadsPerBlock;
       Changed.Threads += GPU.WarpLanes) {
    const Occupancy Occupied = computeOccupancy(GPU, Changed);
    if (Occupied.WarpsPerSM > MostWarps) {
      MostWarps = Occupied.WarpsPerSM;
      Best = {{}, Occupied.Fraction};
    }
    if (MostWarps > 0 && Occupied.WarpsPerSM == MostWarps)
      Best.Threads.push_back(Changed.Threads);
  }
  return Best;
}

std::optional<Waves> computeWaves(const Target &GPU, unsigned BlocksPerSM,
                                  uint64_t GridBlocks) {
  if (!GPU.NumSMs || BlocksPerSM == 0 || GridBlocks == 0)
    return std::nullopt;
  const uint64_t PerWave = uint64_t{*GPU.NumSMs} * BlocksPerSM;
  return Waves{llvm::divideCeil(GridBlocks, PerWave), PerWave,
               (GridBlocks - 1) % PerWave + 1};
}

} // namespace warplint
