#include "Execute/LoopCounters.h"

#include "Prepare/Builtins.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace warplint {

static bool isArithmetic(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return is_contained({Builtin::Pure, Builtin::ThreadIndex,
                         Builtin::BlockIndex, Builtin::BlockSize,
                         Builtin::GridSize, Builtin::ClusterSize,
                         Builtin::WarpSize},
                        classifyCall(*Call).Kind);
  if (isa<LoadInst>(I))
    return I.hasMetadata(LLVMContext::MD_invariant_load);
  return isa<BinaryOperator, CastInst, GetElementPtrInst, CmpInst, SelectInst>(
      I);
}

const BasicBlock *LoopCounters::blockOf(const Instruction &I) const {
  return Hoisted.lookup_or(&I, I.getParent());
}

/// Moves \p V before \p L if every iteration computes the same. The executor
/// does not trap, so even a division may move.
bool LoopCounters::hoist(const Value *V, const Loop &L, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(blockOf(*I)))
    return true;
  if (Depth > 8 || !isArithmetic(*I) ||
      !all_of(I->operands(),
              [&](const Value *Op) { return hoist(Op, L, Depth + 1); }))
    return false;
  Hoisted[I] = L.getLoopPreheader();
  Received[L.getLoopPreheader()].push_back(I);
  return true;
}

std::optional<Summands> LoopCounters::findIncrement(const PHINode &Phi,
                                                    const Loop &L) {
  if (!L.isLoopSimplifyForm() || Phi.getType()->isIntegerTy(1))
    return std::nullopt;
  const DataLayout &Layout = Phi.getDataLayout();
  Summands Parts;
  for (Value *At = Phi.getIncomingValueForBlock(L.getLoopLatch());
       At != &Phi;) {
    auto *I = dyn_cast<Instruction>(At);
    if (!I || !L.contains(blockOf(*I)))
      return std::nullopt;
    if (auto *Element = dyn_cast<GEPOperator>(I)) {
      APInt Constant(Layout.getIndexTypeSizeInBits(I->getType()), 0);
      SmallMapVector<Value *, APInt, 4> Indices;
      if (!Element->collectOffset(Layout, Constant.getBitWidth(), Indices,
                                  Constant))
        return std::nullopt;
      Parts.emplace_back(ConstantInt::get(I->getContext(), Constant), 1);
      for (const auto &[Index, Scale] : Indices)
        Parts.emplace_back(Index, Scale.getSExtValue());
      At = Element->getPointerOperand();
    } else if (I->getOpcode() == Instruction::Add) {
      const unsigned Step = hoist(I->getOperand(1), L) ? 1 : 0;
      Parts.emplace_back(I->getOperand(Step), 1);
      At = I->getOperand(1 - Step);
    } else if (I->getOpcode() == Instruction::Sub) {
      Parts.emplace_back(I->getOperand(1), -1);
      At = I->getOperand(0);
    } else if (isa<SExtInst, ZExtInst, TruncInst>(I) &&
               Phi.getType()->getScalarSizeInBits() >= 32 &&
               I->getType()->getScalarSizeInBits() >= 32) {
      At = I->getOperand(0);
    } else {
      return std::nullopt;
    }
  }
  if (!all_of(Parts, [&](const auto &Part) { return hoist(Part.first, L); }))
    return std::nullopt;
  return Parts;
}

std::vector<const Instruction *>
LoopCounters::instructionsOf(const BasicBlock &Block) const {
  std::vector<const Instruction *> All;
  for (const Instruction &I : drop_end(Block))
    All.push_back(&I);
  append_range(All, Received.lookup(&Block));
  All.push_back(Block.getTerminator());
  std::erase_if(All,
                [&](const Instruction *I) { return blockOf(*I) != &Block; });
  return All;
}

} // namespace warplint
