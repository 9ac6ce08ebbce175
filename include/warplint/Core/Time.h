// The work that a kernel does, and the time that it is predicted to take.

#ifndef WARPLINT_CORE_TIME_H
#define WARPLINT_CORE_TIME_H

#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// What a kernel may have to wait for.
enum class Resource {
  Issue,
  Fp64,
  Special,
  Tensor,
  L1,
  L2,
  Dram,
  Atomic,
  Constant,
  Latency,
  Launch
};
template <> struct Names<Resource> {
  static constexpr std::string_view List[] = {
      "issue", "fp64",   "special",  "tensor",  "l1",    "l2",
      "dram",  "atomic", "constant", "latency", "launch"};
};

/// A number for each Resource.
struct ByResource {
  std::array<double, std::size(Names<Resource>::List)> Values{};

  double &operator[](Resource Which) {
    return Values[static_cast<size_t>(Which)];
  }
  double operator[](Resource Which) const {
    return Values[static_cast<size_t>(Which)];
  }
  Resource largest() const;

  bool operator==(const ByResource &) const = default;
};

/// What the average warp of a launch does. A repair's saving is one too.
struct Work {
  /// Machine instructions: all, and those of each pipe.
  double Instructions = 0;
  double Fp32 = 0;
  double Integer = 0;
  double Fp64 = 0;
  double Special = 0;
  /// On the tensor cores, as the FP16 operations that take as long.
  double TensorFlops = 0;
  /// Of all kinds.
  double Flops = 0;
  /// Of the L1 cache and shared memory, which have one pipe.
  double Wavefronts = 0;
  /// As the dense sector reads that take as long.
  double L2Sectors = 0;
  double DramBytes = 0;
  /// At the busiest slice of the L2 cache.
  double AtomicPasses = 0;
  /// Addresses beyond the first of each request.
  double ConstantReads = 0;
  double BlockStarts = 0;
  /// These three are of the block's longest warp, running alone: its cycles on
  /// the SM, and how often it waits for the L2 cache and for DRAM.
  double ChainCycles = 0;
  double L2Waits = 0;
  double DramWaits = 0;

  Work &operator+=(const Work &Other);
  Work operator*(double Factor) const;
  friend Work operator+(Work A, const Work &B) { return A += B; }
  friend Work operator-(Work A, const Work &B) { return A += B * -1; }

  /// The last three alone.
  Work latency() const;

  bool operator==(const Work &) const = default;
};

/// The operations in double precision at one place in the source.
struct DoubleWork {
  Span Where;
  /// If they were in single precision.
  Work Saved;
  /// One of them converts to or from single precision.
  bool Converts = false;

  bool operator==(const DoubleWork &) const = default;
};

struct Workload {
  Work PerWarp;
  /// How many of its wavefronts are those of shared memory.
  double SharedWavefronts = 0;
  /// The part of it that is spill code.
  Work Spills;
  std::vector<DoubleWork> Doubles;
  /// Every trip count and size is known.
  bool IsCounted = true;
  /// Some address depends on the index of the block.
  bool SpansGrid = true;
  /// As phrases.
  std::vector<std::string> Assumptions;

  bool operator==(const Workload &) const = default;
};

/// One block's share of a grid that fills the card.
struct BlockShare {
  double Microseconds = 0;
  double DramBytes = 0;
  double Flops = 0;

  bool operator==(const BlockShare &) const = default;
};

struct TimeEstimate {
  /// Nothing unless the grid and the trip counts are known. The rest then
  /// speaks of a grid that fills the card.
  std::optional<double> Microseconds;
  std::optional<double> DramBytes;
  std::optional<double> Flops;
  Resource LimitedBy = Resource::Issue;
  /// The share of the time for which each is busy.
  ByResource Utilisation;
  /// The share of Resource::L1 that is shared memory.
  double SharedShare = 0;
  BlockShare PerBlock;
  /// The card whose rates were used.
  std::string Card;
  std::vector<std::string> Assumptions;

  /// "shared memory".
  std::string_view nameOfLimiter() const;

  bool operator==(const TimeEstimate &) const = default;
};

/// How many times as fast a kernel is with all of a rule's findings repaired.
struct Speedup {
  std::string Rule;
  double Factor = 1;

  bool operator==(const Speedup &) const = default;
};

/// \p Value with that many significant digits.
double roundToDigits(double Value, int Digits);

} // namespace warplint

#endif
