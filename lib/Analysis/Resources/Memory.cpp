#include "Resources/Memory.h"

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
  const unsigned AddressSpace = Root.getType()->isPointerTy()
                                    ? Root.getType()->getPointerAddressSpace()
                                    : 0;
  return AddressSpace == 3   ? Memory::Shared
         : AddressSpace == 4 ? Memory::Bank
                             : Memory::Global;
}

Memories writtenIn(const Loop &L) {
  Memories Written;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        Written.insert(
            memoryOf(*getUnderlyingObject(Store->getPointerOperand())));
      else if (I.mayWriteToMemory() && !isa<LoadInst>(I))
        Written.insert(Memory::Any);
  return Written;
}

} // namespace warplint
