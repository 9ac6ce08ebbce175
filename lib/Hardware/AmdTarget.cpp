// The table of AMD's targets.
//
// Sources: ROCm's GPU specifications, sweeps of LLVM 22's AMDGPU back end, and
// the LDS measurements published in nod-ai/amd-shark-ai (docs/empirical-lds)
// and HazyResearch/HipKittens. We have measured none of this on a card.

#include "warplint/Hardware/AmdTarget.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/TargetParser/TargetParser.h"

#include <map>
#include <vector>

namespace warplint {
namespace {

constexpr uint64_t KiB = 1024;
constexpr unsigned SimdsPerUnit = 4;

constexpr uint32_t lanes(unsigned First, unsigned Last) {
  return (~uint32_t{0} >> (31 - (Last - First))) << First;
}

constexpr uint32_t SetsOfEight[] = {
    lanes(0, 3) | lanes(20, 23), lanes(4, 7) | lanes(16, 19),
    lanes(8, 11) | lanes(28, 31), lanes(12, 15) | lanes(24, 27)};
constexpr uint32_t SetsOfSixteen[] = {
    lanes(0, 3) | lanes(12, 15) | lanes(20, 27),
    lanes(4, 11) | lanes(16, 19) | lanes(28, 31)};

constexpr unsigned StepsFromTenWaves[] = {80, 88, 100};
constexpr unsigned StepsFromEightWaves[] = {100};

constexpr AmdTarget TenWaveGcn = {.UnitName = "CU",
                                  .WavesPerSimd = 10,
                                  .VgprsPerLane = 256,
                                  .VgprGranule = 4,
                                  .SgprSteps = StepsFromTenWaves,
                                  .LineBytes = 64,
                                  .WideReadSets = SetsOfEight,
                                  .ReadsPresumed = true};
constexpr AmdTarget UnmeasuredRdna = {.UnitName = "WGP",
                                      .WavesPerSimd = 16,
                                      .VgprsPerLane = 1536,
                                      .VgprGranule = 24,
                                      .LinePresumed = true,
                                      .WideReadSets = SetsOfEight,
                                      .ReadsPresumed = true};

struct AmdRow {
  std::string_view Name;
  std::string_view Family;
  unsigned WaveLanes;
  unsigned NumBanks;
  /// What one work-group may have.
  unsigned LdsKiB;
  /// Sources disagree on those of gfx950 and of RDNA.
  unsigned LdsGranuleBytes;
  AmdTarget Own;
};

constexpr AmdRow AmdRows[] = {
    {"gfx906", "GCN 5", 64, 32, 64, 512, TenWaveGcn},
    {"gfx908", "CDNA 1", 64, 32, 64, 512, TenWaveGcn},
    {"gfx90a",
     "CDNA 2",
     64,
     32,
     64,
     512,
     {.UnitName = "CU",
      .WavesPerSimd = 8,
      .VgprsPerLane = 512,
      .VgprGranule = 8,
      .SgprSteps = StepsFromEightWaves,
      .LineBytes = 64,
      .WideReadSets = SetsOfEight,
      .ReadsPresumed = true}},
    {"gfx942",
     "CDNA 3",
     64,
     32,
     64,
     512,
     {.UnitName = "CU",
      .WavesPerSimd = 8,
      .VgprsPerLane = 512,
      .VgprGranule = 8,
      .SgprSteps = StepsFromEightWaves,
      .WideReadSets = SetsOfEight,
      .MeasuredWriteBytes = 16}},
    {"gfx950",
     "CDNA 4",
     64,
     64,
     160,
     1280,
     {.UnitName = "CU",
      .WavesPerSimd = 8,
      .VgprsPerLane = 512,
      .VgprGranule = 8,
      .SgprSteps = StepsFromEightWaves,
      .WideReadSets = SetsOfSixteen,
      .MeasuredWriteBytes = 8}},
    {"gfx1030",
     "RDNA 2",
     32,
     32,
     64,
     512,
     {.UnitName = "WGP",
      .WavesPerSimd = 16,
      .VgprsPerLane = 1024,
      .VgprGranule = 16,
      .WideReadSets = SetsOfEight,
      .ReadsPresumed = true}},
    {"gfx1100",
     "RDNA 3",
     32,
     32,
     64,
     512,
     {.UnitName = "WGP",
      .WavesPerSimd = 16,
      .VgprsPerLane = 1536,
      .VgprGranule = 24,
      .LinePresumed = true,
      .WideReadSets = SetsOfEight}},
    {"gfx1101", "RDNA 3", 32, 32, 64, 512, UnmeasuredRdna},
    {"gfx1151", "RDNA 3.5", 32, 32, 64, 512, UnmeasuredRdna},
    {"gfx1200", "RDNA 4", 32, 32, 64, 512, UnmeasuredRdna},
    {"gfx1201", "RDNA 4", 32, 32, 64, 512, UnmeasuredRdna},
};

Target makeTarget(const AmdRow &Row) {
  constexpr unsigned BarriersPerCU = 16;
  constexpr unsigned AddressableVgprs = 256;
  const AmdTarget &Own = Row.Own;
  const bool IsRdna = Row.WaveLanes == 32;
  const unsigned NumCUs = IsRdna ? 2 : 1;

  Target GPU;
  GPU.Name = Row.Name;
  GPU.Family = Row.Family;
  GPU.Amd = &Own;
  GPU.WarpLanes = Row.WaveLanes;
  GPU.NumBanks = Row.NumBanks;
  GPU.MaxWarpsPerSM = Own.WavesPerSimd * SimdsPerUnit;
  GPU.MaxBlocksPerSM = BarriersPerCU * NumCUs;
  GPU.MaxBlock = {1024, 1024, 1024};
  // A dispatch packet has 32 bits for each extent of the grid.
  GPU.MaxGrid = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
  GPU.SubPartitions = SimdsPerUnit;
  GPU.RegistersPerSM = GPU.MaxRegistersPerBlock =
      Own.VgprsPerLane * Row.WaveLanes * SimdsPerUnit;
  // From CDNA 2 on, as many AGPRs again lie in the same file.
  GPU.MaxRegistersPerThread = IsRdna ? AddressableVgprs : Own.VgprsPerLane;
  GPU.RegisterUnit = Own.VgprGranule * Row.WaveLanes;
  GPU.MaxSharedBytesPerBlock = GPU.MaxSharedBytesPerBlockOptIn =
      Row.LdsKiB * KiB;
  GPU.SharedBytesPerSM = GPU.MaxSharedBytesPerBlock * NumCUs;
  GPU.SharedUnitBytes = Row.LdsGranuleBytes;
  // Constant data lies in global memory.
  GPU.ConstantBytes = UINT64_MAX;
  return GPU;
}

/// \p GPU with rules that nobody has measured for it, which may be changed.
AmdTarget &presume(Target &GPU) {
  // Targets are copied freely, and point to this part for ever.
  static std::map<std::pair<std::string_view, unsigned>, AmdTarget> Made;
  AmdTarget &Own = Made[{GPU.Name, GPU.WarpLanes}] = *GPU.Amd;
  Own.LinePresumed = Own.ReadsPresumed = true;
  Own.MeasuredWriteBytes.reset();
  GPU.Amd = &Own;
  return Own;
}

} // namespace

std::optional<Target> findUnlistedAmdTarget(std::string_view Name) {
  namespace amdgpu = llvm::AMDGPU;
  const amdgpu::GPUKind Kind =
      amdgpu::parseArchAMDGCN(llvm::StringRef(Name).split(':').first);
  if (Kind == amdgpu::GK_NONE || !Name.starts_with("gfx"))
    return std::nullopt;
  const llvm::StringRef Known = amdgpu::getArchNameAMDGCN(Kind);
  const amdgpu::IsaVersion Version = amdgpu::getIsaVersion(Known);
  const std::string_view Relative = Version.Major >= 12   ? "gfx1201"
                                    : Version.Major == 11 ? "gfx1100"
                                    : Version.Major == 10 ? "gfx1030"
                                    : Version.Major == 9 && Version.Minor >= 4
                                        ? "gfx942"
                                        : "gfx906";
  Target GPU = *llvm::find_if(
      amdTargets(), [&](const Target &Each) { return Each.Name == Relative; });
  GPU.Name = Known;
  GPU.LimitsPresumed = true;
  presume(GPU).ModelledOn = Relative;
  return GPU;
}

Target withWave64(Target GPU) {
  if (GPU.WarpLanes == 64)
    return GPU;
  // A wave is twice as wide, in a register file of the same size.
  GPU.WarpLanes = 64;
  AmdTarget &Own = presume(GPU);
  Own.VgprsPerLane /= 2;
  Own.VgprGranule /= 2;
  return GPU;
}

llvm::ArrayRef<Target> amdTargets() {
  static const std::vector<Target> Targets = [] {
    std::vector<Target> All;
    for (const AmdRow &Row : AmdRows)
      All.push_back(makeTarget(Row));
    return All;
  }();
  return Targets;
}

LdsRule ldsRule(const Target &GPU, bool IsRead, unsigned WidthBytes) {
  const AmdTarget &Own = *GPU.Amd;
  // Both measured writes go by runs of lanes on 32 banks, even on gfx950.
  if (!IsRead)
    return {.Presumed = WidthBytes != Own.MeasuredWriteBytes};
  return {GPU.NumBanks,
          WidthBytes > 8 ? Own.WideReadSets : llvm::ArrayRef<uint32_t>(),
          Own.ReadsPresumed || WidthBytes < 4};
}

} // namespace warplint
