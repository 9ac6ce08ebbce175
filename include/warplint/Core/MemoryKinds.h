// The memory spaces, and what can be done to them.

#ifndef WARPLINT_CORE_MEMORYKINDS_H
#define WARPLINT_CORE_MEMORYKINDS_H

#include "warplint/Support/Names.h"

namespace warplint {

enum class Space { Shared, Global, Local, Constant, Texture, Generic };
template <> struct Names<Space> {
  static constexpr std::string_view List[] = {"shared",   "global",  "local",
                                              "constant", "texture", "generic"};
};

enum class AccessOp { Load, Store, Atomic };
template <> struct Names<AccessOp> {
  static constexpr std::string_view List[] = {"load", "store", "atomic"};
};

/// The kinds of instruction that the memory system serves differently.
enum class MemoryInstruction {
  Load,
  Store,
  Atomic,
  LoadMatrix,
  StoreMatrix,
  AsyncCopy,
  /// Adds the constant 1 and drops the result, so lanes on one word are counted
  /// in one pass.
  AtomicIncrement,
  /// `st.async` and `red.async`.
  AsyncStore,
  // The rest move a whole range for the thread that issues them, and have no
  // lane pattern.
  BulkCopy,
  TensorCopy,
  /// A matrix in shared memory that `wgmma` or `tcgen05` reads.
  MatrixOperand
};
inline bool isBulk(MemoryInstruction Kind) {
  return Kind >= MemoryInstruction::BulkCopy;
}
template <> struct Names<MemoryInstruction> {
  static constexpr std::string_view List[] = {
      "load",      "store",       "atomic",        "ldmatrix",
      "stmatrix",  "cp-async",    "atomic-inc",    "st-async",
      "bulk-copy", "tensor-copy", "matrix-operand"};
};

} // namespace warplint

#endif
