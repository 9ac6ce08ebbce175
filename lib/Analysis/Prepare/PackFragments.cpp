// A fragment is filled and read in halves, and multiplied in whole words. Left
// to itself, SROA would give each half a value, and so a register, of its own.

#include "Prepare/Passes.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {
namespace {

struct Fragment {
  /// The offsets of the words that some access moves whole.
  DenseSet<int64_t> Words;
  /// The accesses to less than a word, and their offsets.
  SmallVector<std::pair<Instruction *, int64_t>> Parts;
  bool IsIndexed = false;
};

void widen(Instruction &Part, AllocaInst &Array, int64_t Offset) {
  IRBuilder<> B(&Part);
  Type *Own = getLoadStoreType(&Part);
  const unsigned Bytes = Own->getPrimitiveSizeInBits() / 8;
  Type *Element = B.getIntNTy(8 * Bytes);
  Value *Address = B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), &Array,
                                                alignDown(Offset, WordBytes));
  Value *Word =
      B.CreateLoad(FixedVectorType::get(Element, WordBytes / Bytes), Address);
  const uint64_t Index = Offset % WordBytes / Bytes;
  if (auto *Store = dyn_cast<StoreInst>(&Part))
    B.CreateStore(
        B.CreateInsertElement(
            Word, B.CreateBitCast(Store->getValueOperand(), Element), Index),
        Address);
  else
    Part.replaceAllUsesWith(
        B.CreateBitCast(B.CreateExtractElement(Word, Index), Own));
  Part.eraseFromParent();
}

} // namespace

PreservedAnalyses PackFragmentsPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  MapVector<AllocaInst *, Fragment> Arrays;
  for (Instruction &I : instructions(F)) {
    Value *Address = getLoadStorePointerOperand(&I);
    auto *Array = Address
                      ? dyn_cast<AllocaInst>(getUnderlyingObject(Address, 0))
                      : nullptr;
    if (!Array)
      continue;
    Fragment &Own = Arrays[Array];
    int64_t Offset = 0;
    Own.IsIndexed |= GetPointerBaseWithConstantOffset(
                         Address, Offset, F.getDataLayout()) != Array ||
                     Offset < 0 || I.isVolatile();
    const int64_t Bits = getLoadStoreType(&I)->getPrimitiveSizeInBits();
    if ((Bits == 8 || Bits == 16) && Offset % (Bits / 8) == 0)
      Own.Parts.emplace_back(&I, Offset);
    else if (Bits == 8 * WordBytes && Offset % WordBytes == 0)
      Own.Words.insert(Offset);
  }
  bool Changed = false;
  for (auto &[Array, Own] : Arrays)
    for (const auto &[Part, Offset] : Own.Parts)
      if (!Own.IsIndexed && Own.Words.contains(alignDown(Offset, WordBytes))) {
        widen(*Part, *Array, Offset);
        Changed = true;
      }
  return preservedUnless(Changed);
}

} // namespace warplint
