// Finds the kernels that a unit's NVIDIA target does not suit.

#ifndef WARPLINT_DRIVER_ARCH_OBSTACLES_H
#define WARPLINT_DRIVER_ARCH_OBSTACLES_H

#include "Arch/Guards.h"
#include "warplint/Frontend/Compile.h"

namespace warplint {

/// What nvcc's `-arch` names.
struct PtxTarget {
  unsigned Capability = 0;
  /// It has the instructions that later chips may lack.
  bool IsSpecific = false;

  static PtxTarget of(const CompileRequest &Request) {
    return {Request.Capability, !Request.ArchSuffix.empty()};
  }
  /// "sm_90a".
  std::string str() const;

  auto operator<=>(const PtxTarget &) const = default;
};

struct Obstacle {
  /// From the mildest.
  enum class Cause {
    None,
    /// It calls a function that a guard leaves with nothing but a trap.
    Stub,
    /// It has a guard, and writes nothing.
    NoCode,
    Clusters,
    Instruction,
    /// It uses a name that another target may declare.
    Error
  };

  Cause Why = Cause::None;
  /// What is said of the kernel: "uses `wgmma.fence`".
  std::string Predicate;
  /// Newer targets on which it may be gone. For clusters and instructions, the
  /// oldest on which it is.
  std::set<PtxTarget> Remedies;
  /// It may have nothing to do with the target.
  bool IsGuess = false;
  /// It uses an instruction that only this very target may have.
  bool IsTied = false;
};

/// For each of the unit's kernels, in order.
std::vector<Obstacle> findObstacles(const CompiledUnit &Unit, PtxTarget Built,
                                    GuardIndex &Guards);

/// For each of \p Capabilities, the `a` target or else the plain one of the
/// oldest GPU that has it, if that is newer than \p Built.
std::set<PtxTarget> newerTargets(const std::set<unsigned> &Capabilities,
                                 PtxTarget Built);

} // namespace warplint

#endif
