#include "Resources/Memory.h"

#include "AddressSpaces.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

Memory memoryOf(const Value &Root) {
  if (const auto *Parameter = dyn_cast<Argument>(&Root)) {
    if (Parameter->hasByValAttr())
      return Memory::Bank;
    if (Parameter->hasNoAliasAttr())
      return Memory::ReadOnly;
  }
  if (isa<AllocaInst>(Root))
    return Memory::Local;
  const Space Named = addressSpaceOf(Root);
  return Named == Space::Shared     ? Memory::Shared
         : Named == Space::Constant ? Memory::Bank
                                    : Memory::Global;
}

LoopWrites::LoopWrites(const Loop &L) {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Store = dyn_cast<StoreInst>(&I)) {
        const Value *Object = getUnderlyingObject(Store->getPointerOperand());
        Objects.insert(Object);
        Memories.insert(memoryOf(*Object));
      } else if (I.mayWriteToMemory() && !isa<LoadInst>(I)) {
        Memories.insert(Memory::Any);
      }
}

bool LoopWrites::mayChange(const Value &Pointer, Memory Points) const {
  if (Points == Memory::ReadOnly)
    return Objects.contains(getUnderlyingObject(&Pointer));
  return Memories.contains(Points) || Memories.contains(Memory::Any);
}

} // namespace warplint
