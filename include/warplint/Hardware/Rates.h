// How fast each part of a card works. docs/time.md says what each rests on.

#ifndef WARPLINT_HARDWARE_RATES_H
#define WARPLINT_HARDWARE_RATES_H

#include "warplint/Hardware/Target.h"

namespace warplint {

/// What one SM does in a cycle.
struct SMRates {
  /// Lanes that start an instruction: any, and one of each pipe.
  double Issue = 0;
  double Fp32 = 0;
  double Integer = 0;
  double Fp64 = 0;
  double Special = 0;
  /// Dense FP16 operations; 0 with no tensor cores.
  double TensorFlops = 0;
  double Wavefronts = 1;
  /// Its share of what the L2 cache delivers when all SMs read.
  double L2Bytes = 0;
  /// The L1 cache, with the shared memory that is carved out of it.
  double L1KiB = 0;
};

struct Rates {
  std::string_view CardName;
  double NumSMs = 0;
  double Megahertz = 0;
  /// The data sheet's peak.
  double DramGigabytes = 0;
  double L2MiB = 0;
  SMRates PerSM;
  /// Nobody has held these against the card.
  bool Presumed = true;

  /// What can be reached, over the whole card.
  double dramBytesPerCycle() const;
};

/// A product that `--arch` accepts by name.
struct Card {
  /// "h100".
  std::string_view Name;
  std::string_view Arch;
  Rates Own;
};

/// Oldest first.
llvm::ArrayRef<Card> allCards();

/// Those of the card that was named, or else of the architecture's reference
/// card.
Rates ratesOf(const Target &GPU);

/// What utils/accuracy/rates.cu measures on Hopper, in cycles. Other cards are
/// presumed to be alike.
namespace cycles {
inline constexpr double Arithmetic = 4.4;
inline constexpr double SharedLoad = 29;
inline constexpr double Barrier = 29;
inline constexpr double L2Hit = 290;
inline constexpr double Dram = 740;
/// Of one SM.
inline constexpr double BlockStart = 157;
inline constexpr double ConstantRead = 2;
/// Of one slice of the L2 cache, for one sector.
inline constexpr double AtomicPass = 1.17;
} // namespace cycles

} // namespace warplint

#endif
