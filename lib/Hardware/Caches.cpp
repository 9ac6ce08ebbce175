// The rules that utils/accuracy/rates.cu shows on Hopper. The L1 cache has the
// banks of shared memory, and looks up four lines in a cycle. The L2 cache
// takes as long for a line with one sector as for one with two.

#include "warplint/Hardware/Caches.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cmath>

namespace warplint {

CacheLoad loadOnCaches(const LaneOffsets &Offsets, unsigned WidthBytes) {
  constexpr unsigned NumBanks = LineBytes / WordBytes;
  constexpr double LinesPerCycle = 4;
  llvm::SmallVector<int64_t, 64> Sorted;
  for (const std::optional<int64_t> &Offset : Offsets)
    if (Offset)
      Sorted.push_back(*Offset);
  llvm::sort(Sorted);

  CacheLoad Load;
  std::array<unsigned, NumBanks> Words{};
  double Lines = 0;
  double OnAddress = 0;
  double MostInSector = 0;
  for (auto [Index, At] : llvm::enumerate(Sorted)) {
    const auto Enters = [&](int64_t Bytes) {
      return Index == 0 || At / Bytes != Sorted[Index - 1] / Bytes;
    };
    if (Enters(WordBytes))
      for (unsigned Byte = 0; Byte < WidthBytes; Byte += WordBytes)
        ++Words[(At + Byte) / WordBytes % NumBanks];
    Lines += Enters(LineBytes) ? 1 : 0;
    if (Enters(SectorBytes)) {
      ++Load.Sectors;
      MostInSector = 0;
    }
    OnAddress = Enters(1) ? 1 : OnAddress + 1;
    if (OnAddress > MostInSector) {
      ++MostInSector;
      ++Load.SectorPasses;
    }
    Load.MostOnAddress = std::max(Load.MostOnAddress, OnAddress);
  }
  Load.Wavefronts = std::max<double>(*llvm::max_element(Words),
                                     std::ceil(Lines / LinesPerCycle));
  Load.L2Sectors = std::max(Load.Sectors, 2 * Lines);
  return Load;
}

CacheLoad denseLoad(double Bytes) {
  const double Sectors = std::ceil(Bytes / SectorBytes);
  return {std::ceil(Bytes / LineBytes), Sectors, std::max(Sectors, 2.0), 1,
          Sectors};
}

double atomicPasses(const CacheLoad &Load, unsigned WidthBytes, bool IsFloat) {
  constexpr double PassesOfFloatSum = 3;
  return std::max(Load.SectorPasses * (WidthBytes > WordBytes ? 2 : 1),
                  Load.MostOnAddress * (IsFloat ? PassesOfFloatSum : 1));
}

} // namespace warplint
