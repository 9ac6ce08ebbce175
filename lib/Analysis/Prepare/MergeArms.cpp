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

/// Moves \p Access before \p At, with copies of what its address needs.
void moveAccess(Instruction &Access, Instruction &At,
                const DominatorTree &Dominators) {
  Access.moveBefore(At.getIterator());
  SmallDenseMap<Instruction *, Instruction *> Copies;
  const auto Provide = [&](const auto &Self, Use &Operand) -> void {
    auto *Needed = dyn_cast<Instruction>(Operand);
    if (!Needed || Dominators.dominates(Needed, &Access))
      return;
    if (!Copies.contains(Needed)) {
      Instruction *Copy = Copies[Needed] = Needed->clone();
      for (Use &Part : Copy->operands())
        Self(Self, Part);
      Copy->insertBefore(Access.getIterator());
    }
    Operand.set(Copies[Needed]);
  };
  Provide(Provide, Access.getOperandUse(Access.getNumOperands() - 1));
}

SmallVector<LoadInst *> leadingLoads(BasicBlock &Arm) {
  constexpr size_t MostLoads = 32;
  SmallVector<LoadInst *> Loads;
  for (Instruction &I : Arm) {
    if (I.mayHaveSideEffects() || Loads.size() == MostLoads)
      break;
    if (auto *Load = dyn_cast<LoadInst>(&I))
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
    moveAccess(*Load, *Test, Dominators);
    (*Twin)->replaceAllUsesWith(Load);
    (*Twin)->eraseFromParent();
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
  PHINode *Value = IRBuilder<>(&Join, Join.begin())
                       .CreatePHI(Stores[0]->getValueOperand()->getType(), 2);
  for (StoreInst *Store : Stores)
    Value->addIncoming(Store->getValueOperand(), Store->getParent());
  // The first in the source stands for them all.
  StoreInst *Kept = *min_element(Stores, [](const auto *A, const auto *B) {
    return A->getDebugLoc() && B->getDebugLoc() &&
           A->getDebugLoc().getLine() < B->getDebugLoc().getLine();
  });
  Kept->setOperand(0, Value);
  moveAccess(*Kept, *Join.getFirstInsertionPt(), Dominators);
  for (StoreInst *Store : Stores)
    if (Store != Kept)
      Store->eraseFromParent();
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
