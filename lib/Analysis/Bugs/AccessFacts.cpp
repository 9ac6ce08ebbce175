// What the IR alone says of one access.

#include "AddressSpaces.h"
#include "Bugs/Operations.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr size_t MostVisited = 24;

/// Whether something that is computed from \p From, in a few steps, satisfies
/// \p Holds.
bool leadsTo(const Instruction &From,
             function_ref<bool(const Instruction &)> Holds) {
  SmallSetVector<const Instruction *, 16> Reached;
  Reached.insert(&From);
  for (size_t Next = 0; Next < Reached.size() && Next < MostVisited; ++Next)
    for (const User *By : Reached[Next]->users()) {
      const auto &I = *cast<Instruction>(By);
      if (Holds(I))
        return true;
      if (!isa<LoadInst, StoreInst>(I))
        Reached.insert(&I);
    }
  return false;
}

bool isUnused(const Instruction &I, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 6;
  return !I.use_empty() && all_of(I.users(), [&](const User *By) {
    const auto &Next = *cast<Instruction>(By);
    return readEvidence(Next) ||
           (Depth < MostDepth && !Next.mayHaveSideEffects() &&
            isUnused(Next, Depth + 1));
  });
}

/// Whether it reads one place until the value lets it leave a loop.
bool spins(const Instruction &I, const Value &Address, const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(I.getParent());
  const auto *Computed = dyn_cast<Instruction>(&Address);
  return L && (!Computed || !L->contains(Computed) || L->getNumBlocks() <= 3) &&
         leadsTo(I, [&](const Instruction &By) {
           return By.isTerminator() && L->contains(&By) &&
                  L->isLoopExiting(By.getParent());
         });
}

/// Whether \p I is inline PTX that a loop repeats at one address. The compiler
/// keeps such a load, so it polls as a volatile one does.
bool polls(const Instruction &I, const AccessFacts &Facts,
           const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(I.getParent());
  return L && isa<CallBase>(I) &&
         Facts.Instruction == MemoryInstruction::Load &&
         L->isLoopInvariant(Facts.Address) &&
         none_of(L->blocks(),
                 [](const BasicBlock *Block) {
                   return any_of(*Block, IsaPred<LoadInst, StoreInst>);
                 }) &&
         spins(I, *Facts.Address, Loops);
}

bool isFence(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return isa<FenceInst>(I) ||
         (Call && classifyCall(*Call).Kind == Builtin::Sync &&
          readSync(*Call).Op == SyncOp::Fence);
}

/// Whether the ordered load \p I looks at a flag once. With no fence, a
/// volatile one is more likely the racy test of `if (v > best) best = v`.
bool testsFlag(const Instruction &I, const AccessFacts &Facts,
               const Program &Code) {
  return Facts.Op == AccessOp::Load && !Code.dependsOnThread(Facts.Address) &&
         leadsTo(I, IsaPred<BranchInst>) &&
         (Facts.IsAtomic || any_of(instructions(Code.Kernel), isFence));
}

bool updates(const StoreInst &Store) {
  const auto *Computed = dyn_cast<BinaryOperator>(Store.getValueOperand());
  return Computed && any_of(Computed->operand_values(), [&](const Value *V) {
           return isa<LoadInst>(V) && cast<LoadInst>(V)->getPointerOperand() ==
                                          Store.getPointerOperand();
         });
}

/// Whether an mbarrier learns of the end of the copy that \p Marker stands for.
bool signalsEnd(const Instruction &Marker) {
  for (const Instruction *Next = Marker.getNextNode(); Next;
       Next = Next->getNextNode())
    if (const auto *Call = dyn_cast<CallBase>(Next))
      if (const Builtin Kind = classifyCall(*Call).Kind; Kind != Builtin::Pure)
        return Kind == Builtin::Sync &&
               readSync(*Call).Op == SyncOp::CompleteTx;
  return false;
}

bool isWithin(const Value *Index, int64_t Extent, const DataLayout &Layout) {
  const KnownBits Bits = computeKnownBits(Index, Layout);
  if (Bits.isNonNegative() && Bits.getMaxValue().ult(Extent))
    return true;
  if (isa<SExtInst, ZExtInst>(Index))
    Index = cast<Instruction>(Index)->getOperand(0);
  return computeConstantRange(Index, /*ForSigned=*/false)
      .getUnsignedMax()
      .ult(Extent);
}

/// Whether \p Pointer is known to point to a \p Row of something larger.
bool pointsToRow(const Value *Pointer, Type *Row) {
  if (const auto *Element = dyn_cast<GetElementPtrInst>(Pointer))
    return Element->getResultElementType() == Row;
  const auto *Whole =
      isa<Constant>(Pointer)
          ? dyn_cast<GlobalVariable>(getUnderlyingObject(Pointer, 0))
          : nullptr;
  // Row 0 of a matrix is the matrix itself, and a flat index may run on from
  // there.
  return Whole && (Whole != Pointer || Whole->getValueType()->isStructTy()) &&
         is_contained(Whole->getValueType()->subtypes(), Row);
}

void findSubscripts(AccessFacts &Facts, const DataLayout &Layout) {
  const auto Bare = [](const Value *Pointer) {
    while (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
      Pointer = Cast->getPointerOperand();
    return Pointer;
  };
  bool AllWithin = true;
  // Pointer arithmetic may come back from beyond a row, so it ends the search.
  for (const auto *Element = dyn_cast<GetElementPtrInst>(Bare(Facts.Address));
       Element && Element->getNumIndices() == 2 &&
       isa<Constant>(Element->getOperand(1)) &&
       cast<Constant>(Element->getOperand(1))->isNullValue();
       Element =
           dyn_cast<GetElementPtrInst>(Bare(Element->getPointerOperand()))) {
    const auto *Row = dyn_cast<ArrayType>(Element->getSourceElementType());
    const Value *Base = Bare(Element->getPointerOperand());
    const Value *Index = Element->getOperand(2);
    const bool IsWithin =
        !Row || isWithin(Index, Row->getNumElements(), Layout);
    AllWithin &= IsWithin;
    const auto *Variable = dyn_cast<GlobalVariable>(Base);
    const auto *Local = dyn_cast<AllocaInst>(Base);
    const Type *Whole = Variable ? Variable->getValueType()
                        : Local  ? Local->getAllocatedType()
                                 : nullptr;
    Facts.StaysInside = AllWithin && Whole == Element->getSourceElementType() &&
                        Layout.getTypeAllocSize(
                            cast<GetElementPtrInst>(Bare(Facts.Address))
                                ->getResultElementType()) >= Facts.WidthBytes;
    if (!IsWithin && Row->getNumElements() > 1 &&
        pointsToRow(Base, Element->getSourceElementType()))
      Facts.Subscripts.push_back(
          {Index, static_cast<int64_t>(Row->getNumElements()),
           static_cast<int64_t>(
               Layout.getTypeAllocSize(Row->getElementType()))});
  }
}

void describePlain(const Instruction &I, AccessFacts &Facts) {
  const DataLayout &Layout = I.getDataLayout();
  const auto *Store = dyn_cast<StoreInst>(&I);
  Facts.Address = I.getOperand(Store ? 1 : 0);
  Facts.Memory = addressSpaceOf(*Facts.Address);
  Facts.IsOrdered = I.isVolatile() || I.isAtomic();
  Facts.IsAtomic = I.isAtomic();
  if (Store || isa<LoadInst>(I)) {
    Facts.Instruction =
        Store ? MemoryInstruction::Store : MemoryInstruction::Load;
    Facts.WidthBytes = Layout.getTypeStoreSize(getLoadStoreType(&I));
    Facts.Stored = Store ? Store->getValueOperand() : nullptr;
    Facts.Initializes = Store != nullptr;
    Facts.Updates = Store && updates(*Store);
    Facts.IsUnused = !Store && !I.isVolatile() && isUnused(I);
    if (!I.hasMetadata(UnprovenAlignment))
      Facts.AlignBytes = std::min<uint64_t>(
          {getLoadStoreAlignment(&I).value(),
           Facts.WidthBytes & -Facts.WidthBytes, WidestAccessBytes});
  } else {
    Facts.Instruction = MemoryInstruction::Atomic;
    Facts.Stored = I.getOperand(I.getNumOperands() - 1);
    Facts.AlignBytes = Facts.WidthBytes =
        Layout.getTypeStoreSize(Facts.Stored->getType());
    Facts.Initializes =
        isa<AtomicRMWInst>(I) &&
        cast<AtomicRMWInst>(I).getOperation() == AtomicRMWInst::Xchg;
  }
  Facts.Op = opOf(Facts.Instruction);
}

void describeMarker(const CallBase &Marker, AccessFacts &Facts) {
  static_cast<MarkedAccess &>(Facts) = readAccess(Marker);
  if (isa<Constant>(Facts.Predicate) &&
      cast<Constant>(Facts.Predicate)->isOneValue())
    Facts.Predicate = nullptr;
  Facts.IsAtomic = Facts.Op == AccessOp::Atomic || Facts.IsOrdered;
  Facts.Initializes = Facts.Op == AccessOp::Store;
  Facts.IsAsync = Facts.Instruction == MemoryInstruction::AsyncCopy ||
                  (Facts.Op == AccessOp::Load
                       ? Facts.Instruction == MemoryInstruction::BulkCopy ||
                             Facts.Instruction == MemoryInstruction::TensorCopy
                       : Facts.Instruction >= MemoryInstruction::AsyncStore &&
                             signalsEnd(Marker));
  constexpr unsigned TensorAlignBytes = 128;
  if (Facts.Instruction == MemoryInstruction::TensorCopy)
    Facts.AlignBytes = Facts.Memory == Space::Shared ? TensorAlignBytes : 1;
  else if (Facts.Instruction == MemoryInstruction::BulkCopy)
    Facts.AlignBytes = WidestAccessBytes;
  else if (isPowerOf2_32(Facts.WidthBytes))
    Facts.AlignBytes = Facts.WidthBytes;
}

} // namespace

std::unique_ptr<AccessFacts> describeAccess(const Instruction &I,
                                            const Program &Code) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call ? classifyCall(*Call).Kind != Builtin::Access
           : !isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return nullptr;
  auto Facts = std::make_unique<AccessFacts>();
  if (Call)
    describeMarker(*Call, *Facts);
  else
    describePlain(I, *Facts);
  const ObjectId Id = Code.Objects.trace(Facts->Address);
  if (Facts->Memory == Space::Texture ||
      (Id >= 0 && Code.Objects[Id].IsArguments) ||
      (Facts->Instruction == MemoryInstruction::TensorCopy &&
       Facts->Memory != Space::Shared))
    return nullptr;
  if (Id >= 0)
    Facts->Memory = Code.Objects[Id].Memory;
  const unsigned From = Code.Sources.of(Facts->Address);
  Facts->Distributed |= (From & Dependence::Mapped) != 0;
  if (polls(I, *Facts, Code.Loops))
    Facts->IsOrdered = Facts->IsAtomic = true;
  Facts->ReadsFlag =
      Facts->IsOrdered &&
      (spins(I, *Facts->Address, Code.Loops) || testsFlag(I, *Facts, Code));
  if (Facts->Memory != Space::Global)
    findSubscripts(*Facts, I.getDataLayout());
  if ((From & Dependence::Memory) != 0 && Id >= 0 &&
      (Facts->Memory == Space::Shared || Facts->Updates))
    Facts->Parts.add(Facts->Address, 1, I.getDataLayout());
  return Facts;
}

} // namespace warplint
