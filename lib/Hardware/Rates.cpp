// Sources: the vendors' data sheets and architecture white papers, and the
// table of arithmetic throughput in the CUDA C++ Programming Guide. The L2 rate
// is measured on the H100, and for the others an estimate from its bus width.

#include "warplint/Hardware/Rates.h"

#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Support/Assert.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

// clang-format off
//                           issue FP32 int FP64 special tensor L1 L2 L1 KiB
constexpr SMRates Tesla     = {  8,   8,   8,  1,  2,     0, 0.25,  8,  16};
constexpr SMRates Fermi     = { 32,  32,  32,  4,  4,     0, 0.5,  16,  64};
constexpr SMRates Kepler    = {192, 192, 160,  8, 32,     0, 1,    32,  64};
constexpr SMRates BigKepler = {192, 192, 160, 64, 32,     0, 1,    32,  64};
constexpr SMRates Maxwell   = {128, 128, 128,  4, 32,     0, 1,    22, 120};
constexpr SMRates Pascal    = { 64,  64,  64, 32, 16,     0, 1,    22,  88};
constexpr SMRates Volta     = {128,  64,  64, 32, 16,  1024, 1,    26, 128};
constexpr SMRates Turing    = {128,  64,  64,  2, 16,  1024, 0.5,  20,  96};
constexpr SMRates Ampere    = {128,  64,  64, 32, 16,  2048, 1,    36, 192};
constexpr SMRates GeForce   = {128, 128,  64,  2, 16,  1024, 1,    18, 128};
constexpr SMRates Orin      = {128, 128,  64,  2, 16,  2048, 1,    18, 192};
constexpr SMRates Hopper    = {128, 128,  64, 64, 16,  4096, 1,    33, 256};
constexpr SMRates Blackwell = {128, 128,  64, 64, 16,  8192, 1,    33, 256};
constexpr SMRates Ultra     = {128, 128,  64,  2, 32,  8192, 1,    33, 256};
constexpr SMRates Cdna2     = {128,  64,  64, 64, 16,  1024, 1,    32,  80};
constexpr SMRates Cdna3     = {128,  64,  64, 64, 16,  2048, 1,    32,  96};
constexpr SMRates Cdna4     = {128,  64,  64, 64, 32,  4096, 1,    32, 192};
constexpr SMRates Rdna2     = {256, 128, 128,  8, 32,     0, 2,    40, 160};
constexpr SMRates Rdna3     = {256, 128, 128,  4, 32,  1024, 2,    48, 192};
constexpr SMRates Rdna4     = {256, 128, 128,  4, 32,  2048, 2,    48, 192};
// clang-format on

struct Row {
  std::string_view Arch;
  Rates Own;
};

/// The first of each architecture is its reference card. On AMD the size is
/// that of the last cache before DRAM.
constexpr Row Rows[] = {
    {"sm_13", {"GT200", 30, 1296, 142, 0, Tesla}},
    {"sm_20", {"full Fermi chip", 16, 1544, 192, 0.75, Fermi}},
    {"sm_30", {"GRID K520", 8, 800, 160, 0.5, Kepler}},
    {"sm_35", {"Tesla K40", 15, 875, 288, 1.5, BigKepler}},
    {"sm_50", {"GeForce GTX 750 Ti", 5, 1085, 86, 2, Maxwell}},
    {"sm_52", {"GeForce GTX 980", 16, 1216, 224, 2, Maxwell}},
    {"sm_60", {"Tesla P100", 56, 1480, 732, 4, Pascal}},
    {"sm_61", {"GeForce GTX 1080 Ti", 28, 1582, 484, 2.75, Maxwell}},
    {"sm_70", {"Tesla V100", 80, 1530, 900, 6, Volta}},
    {"sm_75", {"Tesla T4", 40, 1590, 320, 4, Turing}},
    {"sm_80", {"A100", 108, 1410, 2039, 40, Ampere}},
    {"sm_86", {"GeForce RTX 3090", 82, 1695, 936, 6, GeForce}},
    {"sm_87", {"Jetson AGX Orin", 16, 1300, 205, 4, Orin}},
    // NVIDIA names no card of this architecture.
    {"sm_88", {"Jetson AGX Orin", 16, 1300, 205, 4, Orin}},
    {"sm_89", {"GeForce RTX 4090", 128, 2520, 1008, 72, GeForce}},
    {"sm_89", {"L40", 142, 2490, 864, 96, GeForce}},
    {"sm_89", {"L40S", 142, 2520, 864, 96, GeForce}},
    {"sm_90", {"H100 SXM", 132, 1980, 3352, 50, Hopper, false}},
    {"sm_90", {"H200", 132, 1980, 4800, 60, Hopper, false}},
    {"sm_100", {"B200", 148, 1965, 8000, 126, Blackwell}},
    {"sm_103", {"B300", 148, 1965, 8000, 126, Ultra}},
    {"sm_110", {"Jetson AGX Thor", 20, 1575, 273, 32, Ultra}},
    {"sm_120", {"GeForce RTX 5090", 170, 2410, 1792, 96, GeForce}},
    {"sm_121", {"GB10", 48, 2420, 273, 24, GeForce}},
    {"gfx90a", {"Instinct MI210", 104, 1700, 1638, 8, Cdna2}},
    {"gfx90a", {"Instinct MI250", 104, 1700, 1638, 8, Cdna2}},
    {"gfx90a", {"Instinct MI250X", 110, 1700, 1638, 8, Cdna2}},
    {"gfx942", {"Instinct MI300X", 304, 2100, 5300, 256, Cdna3}},
    {"gfx942", {"Instinct MI300A", 228, 2100, 5300, 256, Cdna3}},
    {"gfx942", {"Instinct MI325X", 304, 2100, 6000, 256, Cdna3}},
    {"gfx950", {"Instinct MI355X", 256, 2400, 8000, 256, Cdna4}},
    {"gfx950", {"Instinct MI350X", 256, 2200, 8000, 256, Cdna4}},
    {"gfx1030", {"Radeon RX 6900 XT", 40, 2250, 512, 128, Rdna2}},
    {"gfx1030", {"Radeon PRO W6800", 30, 2320, 512, 128, Rdna2}},
    {"gfx1100", {"Radeon RX 7900 XTX", 48, 2500, 960, 96, Rdna3}},
    {"gfx1100", {"Radeon RX 7900 XT", 42, 2400, 800, 80, Rdna3}},
    {"gfx1100", {"Radeon PRO W7900", 48, 2495, 864, 96, Rdna3}},
    {"gfx1201", {"Radeon RX 9070 XT", 32, 2970, 640, 64, Rdna4}},
};

} // namespace

double Rates::dramBytesPerCycle() const {
  constexpr double Reachable = 0.93;
  return Reachable * DramGigabytes * 1000 / Megahertz;
}

Rates ratesOf(const Target &GPU) {
  const std::string_view Arch =
      GPU.Amd && !GPU.Amd->ModelledOn.empty() ? GPU.Amd->ModelledOn : GPU.Name;
  const Row *Found = llvm::find_if(Rows, [&](const Row &Each) {
    return Each.Arch == Arch &&
           (GPU.CardName.empty() || GPU.CardName == Each.Own.CardName);
  });
  WARPLINT_ASSERT(Found != std::end(Rows), "every target and card has rates");
  return Found->Own;
}

} // namespace warplint
