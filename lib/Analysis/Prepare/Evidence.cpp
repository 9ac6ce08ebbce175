#include "Prepare/Evidence.h"

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral Tag = "warplint.evidence";
/// On an access that has its marker.
constexpr StringLiteral Marked = "warplint.overrun";

void tag(Instruction &Marker, const Evidence &Of) {
  LLVMContext &Context = Marker.getContext();
  SmallVector<Metadata *> Fields{MDString::get(Context, Of.Variable)};
  for (const int64_t Number : {static_cast<int64_t>(Of.Is), Of.OffsetBytes,
                               Of.VariableBytes, Of.ElementBytes})
    Fields.push_back(ConstantAsMetadata::get(
        ConstantInt::getSigned(Type::getInt64Ty(Context), Number)));
  Marker.setMetadata(Tag, MDNode::get(Context, Fields));
}

/// A call that nothing drops, and that costs no more than its operands.
Instruction &emitUse(IRBuilder<> &B, Value *Used) {
  return *B.CreateIntrinsic(Intrinsic::fake_use, {}, Used);
}

bool comesFromLoad(const Value *V, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 4;
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return !isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand(), 0));
  return Depth < MostDepth && isa<BinaryOperator, CastInst, CmpInst>(V) &&
         any_of(
             cast<Instruction>(V)->operand_values(),
             [&](const Value *Each) { return comesFromLoad(Each, Depth + 1); });
}

/// Such a store goes too, if nothing reads the variable.
bool storesVolatileLocal(const User *By) {
  const auto *Store = dyn_cast<StoreInst>(By);
  return Store && Store->isVolatile() &&
         isa<AllocaInst>(Store->getPointerOperand()->stripPointerCasts());
}

/// SROA builds words and aggregates from undefined parts, and copies the
/// padding of structs. Neither is a reading.
bool reads(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(
               getUnderlyingObject(Store->getPointerOperand(), 0)) &&
           !Store->getPointerOperand()->getName().contains("sroa_idx");
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return is_contained({Builtin::Pure, Builtin::Shuffle},
                        classifyCall(*Call).Kind);
  return isa<CmpInst, AtomicRMWInst>(I) ||
         (isa<BitCastInst>(I) && any_of(I.users(),
                                        [](const User *By) {
                                          return isa<CallBase>(By) &&
                                                 reads(*cast<Instruction>(By));
                                        })) ||
         (isa<BinaryOperator>(I) && !I.isBitwiseLogicOp() && !I.isShift());
}

/// \p User, or if it is a phi, the first in the source that reads it.
Instruction *readerOf(Instruction &User) {
  constexpr size_t MostPhis = 8;
  SmallSetVector<Instruction *, 8> Reached;
  Reached.insert(&User);
  const auto LineOf = [](const Instruction *I) {
    return I->getDebugLoc() ? I->getDebugLoc().getLine() : UINT_MAX;
  };
  Instruction *First = nullptr;
  for (size_t Next = 0; Next < Reached.size() && Next < MostPhis; ++Next) {
    if (reads(*Reached[Next]) &&
        (!First || LineOf(Reached[Next]) < LineOf(First)))
      First = Reached[Next];
    if (isa<PHINode>(Reached[Next]))
      for (llvm::User *By : Reached[Next]->users())
        Reached.insert(cast<Instruction>(By));
  }
  return First;
}

} // namespace

std::optional<Evidence> readEvidence(const Instruction &I) {
  const MDNode *Fields =
      isa<FreezeInst, CallInst>(I) ? I.getMetadata(Tag) : nullptr;
  if (!Fields)
    return std::nullopt;
  const auto Number = [&](unsigned Index) {
    return mdconst::extract<ConstantInt>(Fields->getOperand(Index))
        ->getSExtValue();
  };
  return Evidence{static_cast<Evidence::Kind>(Number(1)),
                  cast<MDString>(Fields->getOperand(0))->getString(), Number(2),
                  Number(3), Number(4)};
}

PreservedAnalyses MarkUnusedLoadsPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F))
    if (!I.getType()->isPointerTy() && comesFromLoad(&I) &&
        all_of(I.users(), storesVolatileLocal)) {
      IRBuilder<> B(I.getNextNode());
      tag(emitUse(B, &I), {});
    }
  return PreservedAnalyses::none();
}

PreservedAnalyses MarkOverrunsPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  const DataLayout &Layout = F.getDataLayout();
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    const Value *Address = getLoadStorePointerOperand(&I);
    int64_t Offset = 0;
    const auto *Array =
        Address ? dyn_cast<AllocaInst>(
                      GetPointerBaseWithConstantOffset(Address, Offset, Layout))
                : nullptr;
    if (!Array || !Array->isStaticAlloca() || !holdsVariable(*Array) ||
        !Array->getAllocatedType()->isArrayTy())
      continue;
    const int64_t Size = *Array->getAllocationSize(Layout);
    const int64_t Width = Layout.getTypeStoreSize(getLoadStoreType(&I));
    if ((Offset >= 0 && Offset <= Size - Width) || I.hasMetadata(Marked))
      continue;
    I.setMetadata(Marked, MDNode::get(I.getContext(), {}));
    IRBuilder<> B(&I);
    tag(emitUse(B, B.getTrue()),
        {isa<StoreInst>(I) ? Evidence::Kind::OverrunStore
                           : Evidence::Kind::OverrunLoad,
         stemOf(*Array), Offset, Size,
         static_cast<int64_t>(Layout.getTypeAllocSize(
             Array->getAllocatedType()->getArrayElementType()))});
    Changed = true;
  }
  return preservedUnless(Changed);
}

PreservedAnalyses MarkUnwrittenPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands()) {
      if (!isa<UndefValue>(Operand) || isa<PoisonValue>(Operand) ||
          (!Operand->getType()->isIntegerTy() &&
           !Operand->getType()->isFloatingPointTy()))
        continue;
      auto *Phi = dyn_cast<PHINode>(&I);
      const Instruction *Reader = readerOf(I);
      if (!Reader ||
          (Phi && count(Phi->blocks(), Phi->getIncomingBlock(Operand)) > 1))
        continue;
      auto *Marker = new FreezeInst(
          Operand, "",
          (Phi ? Phi->getIncomingBlock(Operand)->getTerminator() : &I)
              ->getIterator());
      Marker->setDebugLoc(Reader->getDebugLoc());
      tag(*Marker, {Evidence::Kind::Unwritten,
                    Phi && holdsVariable(I) ? stemOf(I) : ""});
      Operand = Marker;
      Changed = true;
    }
  return preservedUnless(Changed);
}

PreservedAnalyses DropEvidencePass::run(Function &F,
                                        FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (readEvidence(I)) {
      if (isa<FreezeInst>(I))
        I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
      Changed = true;
    }
  return preservedUnless(Changed);
}

} // namespace warplint
