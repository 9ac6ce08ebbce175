// A struct is copied in the widest pieces that its alignment allows, so a
// float4 moves in one access and a float3 in three.

#include "Prepare/Passes.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr uint64_t MostPieces = 256;

Type *pieceType(IRBuilder<> &Builder, uint64_t Bytes) {
  if (Bytes <= 4)
    return Builder.getIntNTy(Bytes * 8);
  return FixedVectorType::get(Builder.getInt32Ty(), Bytes / 4);
}

bool split(MemIntrinsic &Call) {
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  auto *Copy = dyn_cast<MemTransferInst>(&Call);
  auto *Fill = Copy ? nullptr : dyn_cast<ConstantInt>(Call.getArgOperand(1));
  if (!Length || (!Copy && !Fill))
    return false;
  const Align To = Call.getDestAlign().valueOrOne();
  const Align From = Copy ? Copy->getSourceAlign().valueOrOne() : To;
  const uint64_t Total = Length->getZExtValue();
  const uint64_t Widest =
      std::min<uint64_t>({To.value(), From.value(), WidestAccessBytes});
  if (Total / Widest > MostPieces)
    return false;

  IRBuilder<> Builder(&Call);
  auto At = [&](Value *Base, uint64_t Offset) {
    return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Base,
                                              Offset);
  };
  SmallVector<std::pair<uint64_t, Value *>> Pieces;
  for (uint64_t Offset = 0; Offset < Total;) {
    const uint64_t Bytes = std::min(Widest, bit_floor(Total - Offset));
    Type *Piece = pieceType(Builder, Bytes);
    Value *Content = nullptr;
    if (Copy)
      Content = Builder.CreateAlignedLoad(
          Piece, At(Copy->getRawSource(), Offset),
          commonAlignment(From, Offset), Call.isVolatile());
    else
      Content =
          ConstantInt::get(Piece, APInt::getSplat(Piece->getScalarSizeInBits(),
                                                  Fill->getValue()));
    Pieces.emplace_back(Offset, Content);
    Offset += Bytes;
  }
  for (auto [Offset, Content] : Pieces)
    Builder.CreateAlignedStore(Content, At(Call.getRawDest(), Offset),
                               commonAlignment(To, Offset), Call.isVolatile());
  Call.eraseFromParent();
  return true;
}

} // namespace

PreservedAnalyses KeepVectorStoresPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Copy = dyn_cast<MemCpyInst>(&I);
    auto *Length = Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
    if (Length && Length->getZExtValue() <= WidestAccessBytes &&
        Copy->getDestAlign().valueOrOne() >= Length->getZExtValue() &&
        Copy->getSourceAlign().valueOrOne() >= Length->getZExtValue() &&
        !isa<AllocaInst>(getUnderlyingObject(Copy->getDest(), 0)))
      split(*Copy);
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses SplitCopiesPass::run(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<MemIntrinsic>(&I))
      Changed |= split(*Call);
  return preservedUnless(Changed);
}

} // namespace warplint
