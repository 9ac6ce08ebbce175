// Where pointers point, as far as registers and ordering go.

#ifndef WARPLINT_ANALYSIS_RESOURCES_MEMORY_H
#define WARPLINT_ANALYSIS_RESOURCES_MEMORY_H

#include "llvm/ADT/SmallSet.h"

namespace llvm {
class Loop;
class Value;
} // namespace llvm

namespace warplint {

enum class Memory { Global, Shared, Local, ReadOnly, Bank, Any };

/// \p Root is a pointer with its offsets stripped.
Memory memoryOf(const llvm::Value &Root);

/// Whether an address there is one word.
inline bool isNarrow(Memory Points) {
  return Points != Memory::Global && Points != Memory::ReadOnly;
}

using Memories = llvm::SmallSet<Memory, 4>;

Memories writtenIn(const llvm::Loop &L);

} // namespace warplint

#endif
