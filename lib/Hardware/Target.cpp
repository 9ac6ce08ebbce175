// The table of NVIDIA's targets, and the search in both vendors'.
//
// Sources: CUDA 13.0's occupancy calculator, Nsight Compute, CCCL's
// architecture traits and the launch bounds that ptxas 13.0 accepts. The rows
// up to 3.7 rest on third-party copies of NVIDIA's occupancy spreadsheet.

#include "warplint/Hardware/Target.h"

#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Hardware/Rates.h"
#include "warplint/Support/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <string>
#include <vector>

namespace warplint {
namespace {

constexpr uint64_t KiB = 1024;

constexpr unsigned FermiSplits[] = {16, 48};
constexpr unsigned KeplerSplits[] = {16, 32, 48};
constexpr unsigned K80Splits[] = {80, 96, 112};
constexpr unsigned VoltaCarveOuts[] = {0, 8, 16, 32, 64, 96};
constexpr unsigned TuringCarveOuts[] = {32, 64};
constexpr unsigned LaterCarveOuts[] = {0,   8,   16,  32,  64,
                                       100, 132, 164, 196, 228};

struct NvidiaRow {
  std::string_view Name;
  unsigned Capability;
  std::string_view Family;
  unsigned Warps;
  unsigned Blocks;
  unsigned SharedKiB;
};

constexpr NvidiaRow NvidiaRows[] = {
    {"sm_13", 13, "Tesla", 32, 8, 16},
    {"sm_20", 20, "Fermi", 48, 8, 48},
    {"sm_21", 21, "Fermi", 48, 8, 48},
    {"sm_30", 30, "Kepler", 64, 16, 48},
    {"sm_32", 32, "Kepler", 64, 16, 48},
    {"sm_35", 35, "Kepler", 64, 16, 48},
    {"sm_37", 37, "Kepler", 64, 16, 112},
    {"sm_50", 50, "Maxwell", 64, 32, 64},
    {"sm_52", 52, "Maxwell", 64, 32, 96},
    {"sm_53", 53, "Maxwell", 64, 32, 64},
    {"sm_60", 60, "Pascal", 64, 32, 64},
    {"sm_61", 61, "Pascal", 64, 32, 96},
    {"sm_62", 62, "Pascal", 64, 32, 64},
    {"sm_70", 70, "Volta", 64, 32, 96},
    {"sm_72", 72, "Volta", 64, 32, 96},
    {"sm_75", 75, "Turing", 32, 16, 64},
    {"sm_80", 80, "Ampere", 64, 32, 164},
    {"sm_86", 86, "Ampere", 48, 16, 100},
    {"sm_87", 87, "Ampere", 48, 16, 164},
    {"sm_88", 88, "Ampere", 48, 16, 100},
    {"sm_89", 89, "Ada", 48, 24, 100},
    {"sm_90", 90, "Hopper", 64, 32, 228},
    {"sm_100", 100, "Blackwell", 64, 32, 228},
    {"sm_103", 103, "Blackwell", 64, 32, 228},
    {"sm_110", 110, "Blackwell", 48, 24, 228},
    // The Blackwell tuning guide gives 32 blocks and 128 KiB; ptxas and every
    // other source disagree.
    {"sm_120", 120, "Blackwell", 48, 24, 100},
    {"sm_121", 121, "Blackwell", 48, 24, 100},
};

/// Starts from the defaults, which are today's, and steps back in time.
Target makeTarget(const NvidiaRow &Row) {
  Target GPU;
  GPU.Name = Row.Name;
  GPU.Capability = Row.Capability;
  GPU.Family = Row.Family;
  GPU.MaxWarpsPerSM = Row.Warps;
  GPU.MaxBlocksPerSM = Row.Blocks;
  GPU.SharedBytesPerSM = Row.SharedKiB * KiB;
  GPU.ReservedSharedBytes = KiB;
  GPU.MaxSharedBytesPerBlockOptIn = GPU.SharedBytesPerSM - KiB;
  GPU.CarveOutsKiB =
      llvm::ArrayRef(LaterCarveOuts).take_while([&](unsigned Size) {
        return Size <= Row.SharedKiB;
      });

  if (Row.Capability < 80) {
    GPU.SharedUnitBytes = 256;
    GPU.ReservedSharedBytes = 0;
    GPU.MaxSharedBytesPerBlockOptIn = GPU.SharedBytesPerSM;
    GPU.CarveOutsKiB = TuringCarveOuts;
  }
  if (Row.Capability < 75)
    GPU.CarveOutsKiB = VoltaCarveOuts;
  if (Row.Capability < 70) {
    GPU.Rules = MemoryRules::Maxwell;
    GPU.MaxSharedBytesPerBlockOptIn = GPU.MaxSharedBytesPerBlock;
    GPU.CarveOutsKiB = {};
  }
  if (Row.Capability == 60)
    GPU.SubPartitions = 2;
  if (Row.Capability < 50) {
    GPU.Rules = MemoryRules::Kepler;
    GPU.CarveOutsKiB = KeplerSplits;
    GPU.LimitsPresumed = true;
  }
  if (Row.Capability == 37) {
    GPU.RegistersPerSM = 131072;
    GPU.CarveOutsKiB = K80Splits;
  }
  // Tegra's.
  if (llvm::is_contained({32U, 53U, 62U}, Row.Capability))
    GPU.MaxRegistersPerBlock = 32768;
  if (Row.Capability < 32)
    GPU.MaxRegistersPerThread = 63;
  if (Row.Capability < 30) {
    GPU.Rules = MemoryRules::Fermi;
    GPU.MaxGrid.X = 65535;
    GPU.RegistersPerSM = GPU.MaxRegistersPerBlock = 32768;
    GPU.RegisterUnit = 64;
    GPU.SubPartitions = 2;
    GPU.SharedUnitBytes = 128;
    GPU.CarveOutsKiB = FermiSplits;
  }
  if (Row.Capability < 20) {
    GPU.Rules = MemoryRules::GT200;
    GPU.NumBanks = 16;
    GPU.MaxThreadsPerBlock = 512;
    GPU.MaxBlock = {512, 512, 64};
    GPU.MaxGrid.Z = 1;
    GPU.RegistersPerSM = GPU.MaxRegistersPerBlock = 16384;
    GPU.MaxRegistersPerThread = 124;
    GPU.RegisterUnit = 512;
    GPU.AllocatesRegistersByBlock = true;
    GPU.SharedUnitBytes = 512;
    GPU.MaxSharedBytesPerBlock = GPU.MaxSharedBytesPerBlockOptIn = 16 * KiB;
    GPU.CarveOutsKiB = {};
  }
  return GPU;
}

/// "GRID K520" is "k520"; "compute_90", "sm_90a" and "9.0" are "sm90";
/// "gfx90a:xnack-" is "gfx90a".
std::string canonicalName(llvm::StringRef Name) {
  std::string Plain = Name.split(':').first.lower();
  llvm::erase_if(Plain,
                 [](char C) { return llvm::StringRef(" _-.").contains(C); });
  llvm::StringRef Rest = Plain;
  for (const char *Brand : {"nvidia", "geforce", "tesla", "grid", "amd",
                            "instinct", "radeon", "pro", "jetson", "agx"})
    Rest.consume_front(Brand);
  if (!Rest.consume_front("sm") && !Rest.consume_front("compute") &&
      (Rest.empty() || !llvm::isDigit(Rest.front())))
    return Rest.str();
  // These suffixes add instructions and change no limit.
  if (!Rest.consume_back("a"))
    Rest.consume_back("f");
  // CUDA 13 renamed it.
  return Rest == "101" ? "sm110" : "sm" + Rest.str();
}

} // namespace

llvm::ArrayRef<Target> allTargets() {
  static const std::vector<Target> Targets = [] {
    std::vector<Target> All;
    for (const NvidiaRow &Row : NvidiaRows)
      All.push_back(makeTarget(Row));
    llvm::append_range(All, amdTargets());
    return All;
  }();
  return Targets;
}

llvm::Expected<Target> findTarget(std::string_view Name) {
  const std::string Wanted = canonicalName(Name);
  std::vector<std::string_view> Known;
  for (const Target &GPU : allTargets()) {
    if (canonicalName(GPU.Name) == Wanted)
      return GPU;
    Known.push_back(GPU.Name);
  }
  for (const Card &Product : allCards()) {
    if (Product.Name == Wanted ||
        canonicalName(Product.Own.CardName) == Wanted) {
      Target GPU = *llvm::find_if(allTargets(), [&](const Target &T) {
        return T.Name == Product.Arch;
      });
      GPU.CardName = Product.Own.CardName;
      GPU.NumSMs = static_cast<unsigned>(Product.Own.NumSMs);
      return GPU;
    }
    Known.push_back(Product.Name);
  }
  if (const std::optional<Target> GPU = findUnlistedAmdTarget(Name))
    return *GPU;
  return llvm::createStringError("unknown architecture '" + std::string(Name) +
                                 "'" + didYouMean(Name, Known) +
                                 " (`warplint archs` lists them)");
}

} // namespace warplint
