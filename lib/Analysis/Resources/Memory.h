// Where pointers point, as far as registers and ordering go.

#ifndef WARPLINT_ANALYSIS_RESOURCES_MEMORY_H
#define WARPLINT_ANALYSIS_RESOURCES_MEMORY_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallSet.h"

namespace llvm {
class Loop;
class Value;
} // namespace llvm

namespace warplint {

/// ReadOnly is behind a `__restrict__` pointer, which no other pointer changes.
enum class Memory { Global, Shared, Local, ReadOnly, Bank, Any };

/// \p Root is a pointer with its offsets stripped.
Memory memoryOf(const llvm::Value &Root);

/// Whether an address there is one word.
inline bool isNarrow(Memory Points) {
  return Points != Memory::Global && Points != Memory::ReadOnly;
}

/// What a loop writes.
class LoopWrites {
public:
  explicit LoopWrites(const llvm::Loop &L);

  bool mayChange(const llvm::Value &Pointer, Memory Points) const;

private:
  llvm::SmallSet<Memory, 4> Memories;
  llvm::SmallPtrSet<const llvm::Value *, 4> Objects;
};

} // namespace warplint

#endif
