// From live words to the registers that ptxas would give, and what it spills.

#ifndef WARPLINT_ANALYSIS_RESOURCES_REGISTERMODEL_H
#define WARPLINT_ANALYSIS_RESOURCES_REGISTERMODEL_H

#include "warplint/Core/Profile.h"
#include "warplint/Hardware/Target.h"

namespace warplint {

/// The most words that are live at once.
struct Demand {
  /// In the source's order, and the same if ptxas saves what it can.
  double Live = 0;
  double Least = 0;
  /// With loops unrolled, and in the order that hides latency.
  double Scheduled = 0;
  double Instructions = 0;
  /// Registers, and not words: the fewest that its instructions allow.
  double Floor = 0;
};

struct Allocation {
  Registers Regs;
  RegisterCap Cap;
  /// The room that spilled values take, and the bytes of all their stores.
  uint64_t SpilledBytes = 0;
  uint64_t SpillCodeBytes = 0;
};

/// \p Flag is the value of `-maxrregcount`.
RegisterCap capOf(const KernelDecl &Kernel, const Target &GPU,
                  std::optional<unsigned> Flag);

Allocation allocateRegisters(const Demand &Words, const KernelDecl &Kernel,
                             const Target &GPU, const RegisterCap &Cap);

} // namespace warplint

#endif
