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
constexpr SMRates CutHopper = {128, 128,  64,  4, 16,   960, 1,    33, 256};
constexpr SMRates Blackwell = {128, 128,  64, 64, 16,  8192, 1,    33, 256};
constexpr SMRates Ultra     = {128, 128,  64,  2, 32,  8192, 1,    33, 256};
constexpr SMRates Vega      = { 64,  64,  64, 32, 16,     0, 1,    32,  80};
constexpr SMRates Cdna1     = { 64,  64,  64, 32, 16,  1024, 1,    32,  80};
constexpr SMRates Cdna2     = {128,  64,  64, 64, 16,  1024, 1,    32,  80};
constexpr SMRates Cdna3     = {128,  64,  64, 64, 16,  2048, 1,    32,  96};
constexpr SMRates Cdna4     = {128,  64,  64, 64, 32,  4096, 1,    32, 192};
constexpr SMRates Rdna2     = {256, 128, 128,  8, 32,     0, 2,    40, 160};
constexpr SMRates Rdna3     = {256, 128, 128,  4, 32,  1024, 2,    48, 192};
constexpr SMRates Rdna4     = {256, 128, 128,  4, 32,  2048, 2,    48, 192};
// clang-format on

/// The first of each architecture is its reference card. On AMD the size is
/// that of the last cache before DRAM, and a WGP is two CUs. Each of the two
/// dies of a K80 or an MI250 is a GPU of its own.
constexpr Card Cards[] = {
    {"gt200", "sm_13", {"GT200", 30, 1296, 142, 0, Tesla}},
    {"fermi", "sm_20", {"full Fermi chip", 16, 1544, 192, 0.75, Fermi}},
    {"gtx460", "sm_21", {"GeForce GTX 460", 7, 1350, 115, 0.5, Fermi}},
    {"k520", "sm_30", {"GRID K520", 8, 800, 160, 0.5, Kepler}},
    {"tk1", "sm_32", {"Jetson TK1", 1, 852, 15, 0.125, Kepler}},
    {"k40", "sm_35", {"Tesla K40", 15, 875, 288, 1.5, BigKepler}},
    {"k80", "sm_37", {"Tesla K80", 13, 875, 240, 1.5, BigKepler}},
    {"gtx750ti", "sm_50", {"GeForce GTX 750 Ti", 5, 1085, 86, 2, Maxwell}},
    {"gtx980", "sm_52", {"GeForce GTX 980", 16, 1216, 224, 2, Maxwell}},
    {"tx1", "sm_53", {"Jetson TX1", 2, 998, 26, 0.25, Maxwell}},
    {"p100", "sm_60", {"Tesla P100", 56, 1480, 732, 4, Pascal}},
    {"gtx1080ti",
     "sm_61",
     {"GeForce GTX 1080 Ti", 28, 1582, 484, 2.75, Maxwell}},
    {"gtx1060", "sm_61", {"GeForce GTX 1060", 10, 1708, 192, 1.5, Maxwell}},
    {"gtx1070", "sm_61", {"GeForce GTX 1070", 15, 1683, 256, 2, Maxwell}},
    {"gtx1080", "sm_61", {"GeForce GTX 1080", 20, 1733, 320, 2, Maxwell}},
    {"tx2", "sm_62", {"Jetson TX2", 2, 1300, 60, 0.5, Maxwell}},
    {"v100", "sm_70", {"Tesla V100", 80, 1530, 900, 6, Volta}},
    {"xavier", "sm_72", {"Jetson AGX Xavier", 8, 1377, 137, 0.5, Turing}},
    {"t4", "sm_75", {"Tesla T4", 40, 1590, 320, 4, Turing}},
    {"gtx1650", "sm_75", {"GeForce GTX 1650", 14, 1665, 128, 1, Turing}},
    {"gtx1660", "sm_75", {"GeForce GTX 1660", 22, 1785, 192, 1.5, Turing}},
    {"rtx2060", "sm_75", {"GeForce RTX 2060", 30, 1680, 336, 3, Turing}},
    {"rtx2070", "sm_75", {"GeForce RTX 2070", 36, 1620, 448, 4, Turing}},
    {"rtx2080", "sm_75", {"GeForce RTX 2080", 46, 1710, 448, 4, Turing}},
    {"rtx2080ti", "sm_75", {"GeForce RTX 2080 Ti", 68, 1545, 616, 5.5, Turing}},
    {"a100", "sm_80", {"A100", 108, 1410, 2039, 40, Ampere}},
    {"a30", "sm_80", {"A30", 56, 1440, 933, 24, Ampere}},
    {"rtx3090", "sm_86", {"GeForce RTX 3090", 82, 1695, 936, 6, GeForce}},
    {"a10", "sm_86", {"A10", 72, 1695, 600, 6, GeForce}},
    {"a10g", "sm_86", {"A10G", 80, 1710, 600, 6, GeForce}},
    {"a40", "sm_86", {"A40", 84, 1740, 696, 6, GeForce}},
    {"a4000", "sm_86", {"RTX A4000", 48, 1560, 448, 4, GeForce}},
    {"a5000", "sm_86", {"RTX A5000", 64, 1695, 768, 6, GeForce}},
    {"a6000", "sm_86", {"RTX A6000", 84, 1800, 768, 6, GeForce}},
    {"rtx3050", "sm_86", {"GeForce RTX 3050", 20, 1777, 224, 2, GeForce}},
    {"rtx3060", "sm_86", {"GeForce RTX 3060", 28, 1777, 360, 3, GeForce}},
    {"rtx3060ti", "sm_86", {"GeForce RTX 3060 Ti", 38, 1665, 448, 4, GeForce}},
    {"rtx3070", "sm_86", {"GeForce RTX 3070", 46, 1725, 448, 4, GeForce}},
    {"rtx3070ti", "sm_86", {"GeForce RTX 3070 Ti", 48, 1770, 608, 4, GeForce}},
    {"rtx3080", "sm_86", {"GeForce RTX 3080", 68, 1710, 760, 5, GeForce}},
    {"rtx3080ti", "sm_86", {"GeForce RTX 3080 Ti", 80, 1665, 912, 6, GeForce}},
    {"rtx3090ti", "sm_86", {"GeForce RTX 3090 Ti", 84, 1860, 1008, 6, GeForce}},
    {"orin", "sm_87", {"Jetson AGX Orin", 16, 1300, 205, 4, Orin}},
    {"rtx4090", "sm_89", {"GeForce RTX 4090", 128, 2520, 1008, 72, GeForce}},
    {"l4", "sm_89", {"L4", 58, 2040, 300, 48, GeForce}},
    {"l40", "sm_89", {"L40", 142, 2490, 864, 96, GeForce}},
    {"l40s", "sm_89", {"L40S", 142, 2520, 864, 96, GeForce}},
    {"rtx6000ada", "sm_89", {"RTX 6000 Ada", 142, 2505, 960, 96, GeForce}},
    {"rtx4060", "sm_89", {"GeForce RTX 4060", 24, 2460, 272, 24, GeForce}},
    {"rtx4060ti", "sm_89", {"GeForce RTX 4060 Ti", 34, 2535, 288, 32, GeForce}},
    {"rtx4070", "sm_89", {"GeForce RTX 4070", 46, 2475, 504, 36, GeForce}},
    {"rtx4070super",
     "sm_89",
     {"GeForce RTX 4070 Super", 56, 2475, 504, 48, GeForce}},
    {"rtx4070ti", "sm_89", {"GeForce RTX 4070 Ti", 60, 2610, 504, 48, GeForce}},
    {"rtx4080", "sm_89", {"GeForce RTX 4080", 76, 2505, 717, 64, GeForce}},
    {"rtx4080super",
     "sm_89",
     {"GeForce RTX 4080 Super", 80, 2550, 736, 64, GeForce}},
    {"h100", "sm_90", {"H100 SXM", 132, 1980, 3352, 50, Hopper, false}},
    {"h100pcie", "sm_90", {"H100 PCIe", 114, 1755, 2039, 50, Hopper}},
    {"h200", "sm_90", {"H200", 132, 1980, 4800, 60, Hopper, false}},
    {"h20", "sm_90", {"H20", 78, 1980, 4000, 60, CutHopper}},
    {"gh200", "sm_90", {"GH200", 132, 1980, 4000, 60, Hopper}},
    {"b200", "sm_100", {"B200", 148, 1965, 8000, 126, Blackwell}},
    {"gb200", "sm_100", {"GB200", 152, 2062, 8000, 126, Blackwell}},
    {"b300", "sm_103", {"B300", 148, 1965, 8000, 126, Ultra}},
    {"thor", "sm_110", {"Jetson AGX Thor", 20, 1575, 273, 32, Ultra}},
    {"rtx5090", "sm_120", {"GeForce RTX 5090", 170, 2410, 1792, 96, GeForce}},
    {"rtx5060", "sm_120", {"GeForce RTX 5060", 30, 2497, 448, 32, GeForce}},
    {"rtx5060ti",
     "sm_120",
     {"GeForce RTX 5060 Ti", 36, 2572, 448, 32, GeForce}},
    {"rtx5070", "sm_120", {"GeForce RTX 5070", 48, 2512, 672, 48, GeForce}},
    {"rtx5070ti",
     "sm_120",
     {"GeForce RTX 5070 Ti", 70, 2452, 896, 48, GeForce}},
    {"rtx5080", "sm_120", {"GeForce RTX 5080", 84, 2617, 960, 64, GeForce}},
    {"rtxpro6000", "sm_120", {"RTX PRO 6000", 188, 2617, 1792, 128, GeForce}},
    {"gb10", "sm_121", {"GB10", 48, 2420, 273, 24, GeForce}},
    {"mi50", "gfx906", {"Instinct MI50", 60, 1725, 1024, 4, Vega}},
    {"mi60", "gfx906", {"Instinct MI60", 64, 1800, 1024, 4, Vega}},
    {"mi100", "gfx908", {"Instinct MI100", 120, 1502, 1229, 8, Cdna1}},
    {"mi210", "gfx90a", {"Instinct MI210", 104, 1700, 1638, 8, Cdna2}},
    {"mi250", "gfx90a", {"Instinct MI250", 104, 1700, 1638, 8, Cdna2}},
    {"mi250x", "gfx90a", {"Instinct MI250X", 110, 1700, 1638, 8, Cdna2}},
    {"mi300x", "gfx942", {"Instinct MI300X", 304, 2100, 5300, 256, Cdna3}},
    {"mi300a", "gfx942", {"Instinct MI300A", 228, 2100, 5300, 256, Cdna3}},
    {"mi325x", "gfx942", {"Instinct MI325X", 304, 2100, 6000, 256, Cdna3}},
    {"mi355x", "gfx950", {"Instinct MI355X", 256, 2400, 8000, 256, Cdna4}},
    {"mi350x", "gfx950", {"Instinct MI350X", 256, 2200, 8000, 256, Cdna4}},
    {"rx6900xt", "gfx1030", {"Radeon RX 6900 XT", 40, 2250, 512, 128, Rdna2}},
    {"w6800", "gfx1030", {"Radeon PRO W6800", 30, 2320, 512, 128, Rdna2}},
    {"rx7900xtx", "gfx1100", {"Radeon RX 7900 XTX", 48, 2500, 960, 96, Rdna3}},
    {"rx7900xt", "gfx1100", {"Radeon RX 7900 XT", 42, 2400, 800, 80, Rdna3}},
    {"w7900", "gfx1100", {"Radeon PRO W7900", 48, 2495, 864, 96, Rdna3}},
    {"rx7800xt", "gfx1101", {"Radeon RX 7800 XT", 30, 2430, 624, 64, Rdna3}},
    {"rx7700xt", "gfx1101", {"Radeon RX 7700 XT", 27, 2544, 432, 48, Rdna3}},
    {"radeon8060s", "gfx1151", {"Radeon 8060S", 20, 2900, 256, 32, Rdna3}},
    {"rx9060xt", "gfx1200", {"Radeon RX 9060 XT", 16, 3130, 320, 32, Rdna4}},
    {"rx9070xt", "gfx1201", {"Radeon RX 9070 XT", 32, 2970, 640, 64, Rdna4}},
    {"rx9070", "gfx1201", {"Radeon RX 9070", 28, 2520, 640, 64, Rdna4}},
};

} // namespace

double Rates::dramBytesPerCycle() const {
  constexpr double Reachable = 0.93;
  return Reachable * DramGigabytes * 1000 / Megahertz;
}

llvm::ArrayRef<Card> allCards() { return Cards; }

Rates ratesOf(const Target &GPU) {
  // NVIDIA names no card of sm_88.
  const std::string_view Arch = GPU.Amd && !GPU.Amd->ModelledOn.empty()
                                    ? GPU.Amd->ModelledOn
                                : GPU.Name == "sm_88" ? "sm_87"
                                                      : GPU.Name;
  const Card *Found = llvm::find_if(Cards, [&](const Card &Each) {
    return Each.Arch == Arch &&
           (GPU.CardName.empty() || GPU.CardName == Each.Own.CardName);
  });
  WARPLINT_ASSERT(Found != std::end(Cards), "every target has a card");
  return Found->Own;
}

} // namespace warplint
