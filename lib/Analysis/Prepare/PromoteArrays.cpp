// ptxas keeps a small array of words in registers in spite of a few run-time
// indices: it compares the index with each position. The limits here are those
// that ptxas 13.0 shows on sm_75 to sm_120.

#include "Prepare/Steps.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

constexpr uint64_t WordBytes = 4;

/// The loads and stores of \p Array at run-time offsets. Empty if there are
/// none, or if some use could not be turned into registers anyway.
SmallVector<Instruction *> findIndexedAccesses(AllocaInst &Array) {
  SmallVector<Instruction *> Found;
  SmallVector<std::pair<Value *, bool>> Pointers{{&Array, false}};
  while (!Pointers.empty()) {
    const auto [Pointer, Varies] = Pointers.pop_back_val();
    for (User *Each : Pointer->users()) {
      auto *I = cast<Instruction>(Each);
      if (auto *Element = dyn_cast<GetElementPtrInst>(I)) {
        Pointers.emplace_back(I, Varies || !Element->hasAllConstantIndices());
        continue;
      }
      if (getLoadStorePointerOperand(I) != Pointer || I->isVolatile())
        return {};
      if (!Varies)
        continue;
      if (getLoadStoreType(I)->getPrimitiveSizeInBits() != 8 * WordBytes ||
          getLoadStoreAlignment(I) < WordBytes)
        return {};
      Found.push_back(I);
    }
  }
  return Found;
}

uint64_t mostWords(ArrayRef<Instruction *> Accesses, const LoopInfo &Loops) {
  constexpr double LoopWeight = 4;
  double Weight = 0;
  for (const Instruction *I : Accesses) {
    const Loop *L = Loops.getLoopFor(I->getParent());
    // An inner loop is unrolled, which multiplies its accesses.
    const bool Unrolled =
        L && L->isInnermost() && L->getNumBlocks() <= 3 &&
        !getBooleanLoopAttribute(L, "llvm.loop.unroll.disable");
    Weight += std::pow(LoopWeight, (L ? L->getLoopDepth() : 0) + Unrolled);
  }
  return Weight <= 2 ? 64 : Weight <= 4 ? 8 : Weight <= 16 ? 4 : 2;
}

void compareWithEach(Instruction &Access, AllocaInst &Array, uint64_t Words) {
  IRBuilder<> Builder(&Access);
  Value *Offset = Builder.getInt32(0);
  for (Value *At = getLoadStorePointerOperand(&Access); At != &Array;
       At = cast<GetElementPtrInst>(At)->getPointerOperand())
    Offset = Builder.CreateAdd(
        Offset,
        Builder.CreateTrunc(
            emitGEPOffset(&Builder, Array.getDataLayout(), cast<User>(At)),
            Builder.getInt32Ty()));
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *Chosen = nullptr;
  for (uint64_t Byte = 0; Byte < Words * WordBytes; Byte += WordBytes) {
    Value *Cell =
        Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), &Array, Byte);
    Value *Old = Builder.CreateLoad(getLoadStoreType(&Access), Cell);
    Value *IsIt = Builder.CreateICmpEQ(Offset, Builder.getInt32(Byte));
    if (Store)
      Builder.CreateStore(
          Builder.CreateSelect(IsIt, Store->getValueOperand(), Old), Cell);
    else
      Chosen = Chosen ? Builder.CreateSelect(IsIt, Old, Chosen) : Old;
  }
  if (Chosen)
    Access.replaceAllUsesWith(Chosen);
  Access.eraseFromParent();
}

} // namespace

bool promoteIndexedArrays(Function &F) {
  SmallVector<AllocaInst *> Arrays;
  for (Instruction &I : instructions(F))
    if (auto *Array = dyn_cast<AllocaInst>(&I))
      Arrays.push_back(Array);
  if (Arrays.empty())
    return false;
  const LoopInfo Loops{DominatorTree(F)};
  bool Changed = false;
  for (AllocaInst *Array : Arrays) {
    const SmallVector<Instruction *> Accesses = findIndexedAccesses(*Array);
    const uint64_t Words = Array->getAllocationSize(F.getDataLayout())
                               .value_or(TypeSize::getZero()) /
                           WordBytes;
    if (Accesses.empty() || Words == 0 || Words > mostWords(Accesses, Loops))
      continue;
    for (Instruction *Access : Accesses)
      compareWithEach(*Access, *Array, Words);
    Changed = true;
  }
  return Changed;
}

} // namespace warplint
