// From a kernel's work to its time, and from a repair's saving to its gain.

#ifndef WARPLINT_HARDWARE_TIME_H
#define WARPLINT_HARDWARE_TIME_H

#include "warplint/Core/Profile.h"
#include "warplint/Hardware/Rates.h"

namespace warplint {

/// The blocks of \p Kernel that share an SM. At least 1.
unsigned residentBlocks(const KernelProfile &Kernel);

/// The blocks of a grid that fills the card many times over.
double blocksToFill(const Rates &Card, unsigned BlocksPerSM);

class TimeModel {
public:
  /// \p Kernel must have a launch and a workload.
  TimeModel(const Target &GPU, const KernelProfile &Kernel);

  TimeEstimate estimate() const;

  /// How many times as fast the kernel is with \p After saved as with \p Before
  /// saved. It is the larger of the gains under its own launch and under one
  /// that fills the card, since tests launch toy sizes.
  double speedup(const Work &After, const Work &Before = {}) const;
  /// The same with that many blocks on each SM, under its own launch.
  double speedupWithResident(unsigned BlocksPerSM) const;
  /// The same if its work were cut into blocks that fill whole waves. Its grid
  /// must be known.
  double speedupIfSpread() const;

  /// Whether it is known to run long enough for its launch to be no toy.
  bool runsLong() const;
  const Rates &rates() const { return Card; }

private:
  struct Schedule {
    double Blocks = 0;
    double BlocksPerSM = 0;
  };

  /// For which each resource is busy.
  ByResource busyCycles(const Work &PerWarp, const Schedule &Run) const;
  double cycles(const Work &PerWarp, const Schedule &Run) const;

  const Workload &Load;
  const Rates Card;
  const double WarpLanes;
  const double WarpsPerBlock;
  Schedule Filled;
  /// Nothing if the grid is not known.
  std::optional<Schedule> Own;
  bool IsTimed = false;
};

} // namespace warplint

#endif
