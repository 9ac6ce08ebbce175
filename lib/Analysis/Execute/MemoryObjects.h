// The arrays, variables and buffers that a kernel can address, and where the
// shared ones lie.

#ifndef WARPLINT_ANALYSIS_EXECUTE_MEMORYOBJECTS_H
#define WARPLINT_ANALYSIS_EXECUTE_MEMORYOBJECTS_H

#include "Values/WarpValue.h"
#include "warplint/Core/Profile.h"

#include "llvm/ADT/DenseMap.h"

#include <map>

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace warplint {

struct MemoryObject {
  /// As in the source.
  std::string Name;
  Space Memory = Space::Global;
  /// The global, alloca or argument. Null for a pointer in a struct argument.
  const llvm::Value *Definition = nullptr;
  /// From the start of the block's shared memory.
  uint64_t SharedOffset = 0;
  /// A struct argument, whose fields are the launch's values and not accesses.
  bool IsArguments = false;
  /// A per-thread variable that may be written through a pointer which trace()
  /// does not lead back to it.
  bool Escapes = false;
};

class MemoryObjects {
public:
  MemoryObjects(const llvm::Function &Kernel, const KernelDecl &Decl);

  const MemoryObject &operator[](ObjectId Id) const { return Objects[Id]; }
  ObjectId size() const { return Objects.size(); }
  ObjectId find(const llvm::Value *Definition) const {
    return ByDefinition.lookup_or(Definition, NoObject);
  }
  /// The buffer that a field of a struct argument may point to.
  ObjectId findField(const std::string &Name) const;

  /// The object that \p Pointer points into, if the IR alone shows it. Of
  /// several in one space, the first.
  ObjectId trace(const llvm::Value *Pointer) const;

  /// What a pointer is that may be to \p A or to \p B.
  ObjectId unite(ObjectId A, ObjectId B) const;

  uint64_t staticSharedBytes() const { return StaticSharedBytes; }

private:
  void add(MemoryObject Object);
  void layOutShared(const llvm::Function &Kernel);

  std::vector<MemoryObject> Objects;
  llvm::DenseMap<const llvm::Value *, ObjectId> ByDefinition;
  std::map<std::string, ObjectId> ByField;
  uint64_t StaticSharedBytes = 0;
};

} // namespace warplint

#endif
