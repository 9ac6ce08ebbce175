// Markers for what the passes would remove as undefined or unused, and the
// search for bugs must still see.

#ifndef WARPLINT_ANALYSIS_PREPARE_EVIDENCE_H
#define WARPLINT_ANALYSIS_PREPARE_EVIDENCE_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace llvm {
class Instruction;
} // namespace llvm

namespace warplint {

struct Evidence {
  enum class Kind {
    /// A use of a loaded value that has no other.
    Unused,
    /// Its result stands for a variable that was never written.
    Unwritten,
    /// An access at a constant offset outside a variable.
    OverrunLoad,
    OverrunStore
  };

  Kind Is = Kind::Unused;
  llvm::StringRef Variable;
  /// These three are of an overrun.
  int64_t OffsetBytes = 0;
  int64_t VariableBytes = 0;
  int64_t ElementBytes = 0;
};

/// Nothing unless \p I is such a marker.
std::optional<Evidence> readEvidence(const llvm::Instruction &I);

} // namespace warplint

#endif
