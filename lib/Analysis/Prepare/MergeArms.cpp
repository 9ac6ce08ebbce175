// The accesses that become one end up side by side, with one address. So each
// keeps its line, and planRequests() makes one request of them.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether both are computed alike from the same values.
bool isSameValue(const Value *A, const Value *B, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 10;
  if (A == B)
    return true;
  const auto *One = dyn_cast<Instruction>(A);
  const auto *Other = dyn_cast<Instruction>(B);
  return One && Other && Depth < MostDepth &&
         isa<BinaryOperator, CastInst, GetElementPtrInst>(One) &&
         One->isSameOperationAs(Other) &&
         all_of(
             zip_equal(One->operands(), Other->operands()),
             [&](const auto &Pair) {
               return isSameValue(std::get<0>(Pair), std::get<1>(Pair),
                                  Depth + 1);
             });
}

/// \p Last and those before it that it repeats, in order.
void addWithTwins(Instruction &Last, SmallVectorImpl<Instruction *> &All) {
  if (repeatsPrevious(Last))
    addWithTwins(*Last.getPrevNode(), All);
  All.push_back(&Last);
}

/// Moves \p Accesses before \p At, with a copy of what their address needs.
void moveAccesses(ArrayRef<Instruction *> Accesses, Instruction &At,
                  const DominatorTree &Dominators) {
  SmallDenseMap<Value *, Instruction *> Copies;
  const auto Provide = [&](const auto &Self, Value *Needed) -> Value * {
    if (Dominators.dominates(Needed, &At))
      return Needed;
    if (!Copies.contains(Needed)) {
      Instruction *Copy = cast<Instruction>(Needed)->clone();
      for (Use &Part : Copy->operands())
        Part.set(Self(Self, Part));
      Copy->insertBefore(At.getIterator());
      Copies[Needed] = Copy;
    }
    return Copies[Needed];
  };
  Value *Address = Provide(Provide, getLoadStorePointerOperand(Accesses[0]));
  for (Instruction *Each : Accesses) {
    Each->moveBefore(At.getIterator());
    Each->setOperand(Each->getNumOperands() - 1, Address);
  }
}

SmallVector<LoadInst *> leadingLoads(BasicBlock &Arm) {
  constexpr size_t MostLoads = 32;
  SmallVector<LoadInst *> Loads;
  for (Instruction &I : Arm) {
    if (I.mayHaveSideEffects() || Loads.size() == MostLoads)
      break;
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && !repeatsPrevious(*I.getNextNode()))
      Loads.push_back(Load);
  }
  return Loads;
}

void hoistLoads(BasicBlock &Block, const DominatorTree &Dominators) {
  auto *Test = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Test || !Test->isConditional() ||
      !all_of(successors(Test), [](const BasicBlock *Arm) {
        return Arm->getSinglePredecessor() != nullptr;
      }))
    return;
  SmallVector<LoadInst *> Others = leadingLoads(*Test->getSuccessor(1));
  for (LoadInst *Load : leadingLoads(*Test->getSuccessor(0))) {
    auto *Twin = find_if(Others, [&](const LoadInst *Other) {
      return Load->isSameOperationAs(Other) &&
             isSameValue(Load->getPointerOperand(), Other->getPointerOperand());
    });
    if (Twin == Others.end())
      continue;
    SmallVector<Instruction *> Loads;
    addWithTwins(*Load, Loads);
    addWithTwins(**Twin, Loads);
    moveAccesses(Loads, *Test, Dominators);
    Others.erase(Twin);
  }
}

StoreInst *trailingStore(BasicBlock &Arm) {
  if (!Arm.getSingleSuccessor())
    return nullptr;
  for (Instruction &I : reverse(Arm))
    if (I.mayReadOrWriteMemory()) {
      auto *Store = dyn_cast<StoreInst>(&I);
      return Store && Store->isSimple() ? Store : nullptr;
    }
  return nullptr;
}

/// Returns whether it moved one.
bool sinkStore(BasicBlock &Join, const DominatorTree &Dominators) {
  SmallVector<StoreInst *> Stores;
  for (BasicBlock *Arm : predecessors(&Join)) {
    StoreInst *Store = trailingStore(*Arm);
    if (!Store || Dominators.dominates(&Join, Arm))
      return false;
    Stores.push_back(Store);
    if (!Store->isSameOperationAs(Stores[0]) ||
        !isSameValue(Store->getPointerOperand(),
                     Stores[0]->getPointerOperand()))
      return false;
  }
  if (Stores.size() < 2)
    return false;
  PHINode *Chosen = IRBuilder<>(&Join, Join.begin())
                        .CreatePHI(Stores[0]->getValueOperand()->getType(), 2);
  SmallVector<Instruction *> All;
  for (StoreInst *Store : Stores) {
    Chosen->addIncoming(Store->getValueOperand(), Store->getParent());
    addWithTwins(*Store, All);
  }
  moveAccesses(All, *Join.getFirstInsertionPt(), Dominators);
  for (Instruction *Store : All)
    Store->setOperand(0, Chosen);
  return true;
}

} // namespace

PreservedAnalyses MergeArmsPass::run(Function &F, FunctionAnalysisManager &AM) {
  const auto &Dominators = AM.getResult<DominatorTreeAnalysis>(F);
  const SmallVector<BasicBlock *> InnerFirst(post_order(&F));
  for (BasicBlock *Block : InnerFirst)
    hoistLoads(*Block, Dominators);
  for (BasicBlock *Block : reverse(InnerFirst))
    while (sinkStore(*Block, Dominators)) {
    }
  return PreservedAnalyses::none();
}

} // namespace warplint
