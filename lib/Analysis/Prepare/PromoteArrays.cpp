// ptxas keeps a small stack frame in registers in spite of run-time indices: it
// compares the index with each position. It does so for the whole frame or not
// at all, and only if the comparisons are few beside all else that the kernel
// runs. The limits here are those that ptxas 13.0 shows on sm_75 to sm_120.

#include "Prepare/Amdgcn.h"
#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/DCE.h"
#include "llvm/Transforms/Scalar/SROA.h"

#include <cmath>
#include <numeric>

using namespace llvm;

namespace warplint {
namespace {

/// A load or store at an offset that is known only at run time.
struct Indexed {
  Instruction *Does = nullptr;
  AllocaInst *Array = nullptr;
  /// The offset is First plus a multiple of Stride.
  uint64_t First = 0;
  uint64_t Stride = 0;
  /// Each index is a counter, as a `break` from an unrolled loop left it.
  bool IsAtBreak = true;
};

bool isLeftByBreak(const Value *Index) {
  if (const auto *Cast = dyn_cast<CastInst>(Index))
    Index = Cast->getOperand(0);
  const auto *Phi = dyn_cast<PHINode>(Index);
  return Phi && all_of(Phi->incoming_values(), IsaPred<ConstantInt>) &&
         all_of(Phi->blocks(), [](const BasicBlock *Before) {
           return Before->getTerminator()->hasMetadata(UnrolledExit);
         });
}

/// Nothing if the array has some other use than loads and stores.
std::optional<SmallVector<Indexed>> findIndexedAccesses(AllocaInst &Array) {
  const DataLayout &Layout = Array.getDataLayout();
  const unsigned Bits = Layout.getIndexTypeSizeInBits(Array.getType());
  SmallVector<Indexed> Found;
  SmallVector<Indexed> Pointers{{&Array, &Array}};
  while (!Pointers.empty()) {
    const Indexed Pointer = Pointers.pop_back_val();
    for (User *Each : Pointer.Does->users()) {
      Indexed Next = Pointer;
      Next.Does = cast<Instruction>(Each);
      if (const auto *Element = dyn_cast<GetElementPtrInst>(Each)) {
        SmallMapVector<Value *, APInt, 4> Scales;
        APInt Constant(Bits, 0);
        if (!Element->collectOffset(Layout, Bits, Scales, Constant))
          return std::nullopt;
        Next.First += Constant.getSExtValue();
        for (const auto &[Index, Scale] : Scales) {
          Next.Stride = std::gcd(Next.Stride, Scale.getZExtValue());
          Next.IsAtBreak &= isLeftByBreak(Index);
        }
        Pointers.push_back(Next);
      } else if (getLoadStorePointerOperand(Each) != Pointer.Does ||
                 Next.Does->isVolatile()) {
        return std::nullopt;
      } else if (Next.Stride != 0) {
        const auto Stride = static_cast<int64_t>(Next.Stride);
        Next.First = mod(static_cast<int64_t>(Next.First), Stride);
        Found.push_back(Next);
      }
    }
  }
  return Found;
}

uint64_t bytesOf(const AllocaInst &Array) {
  return Array.getAllocationSize(Array.getDataLayout())
      .value_or(TypeSize::getZero());
}

uint64_t bytesOf(const Indexed &Each) {
  return Each.Does->getDataLayout().getTypeStoreSize(
      getLoadStoreType(Each.Does));
}

bool movesWords(const Indexed &Each) {
  return getLoadStoreType(Each.Does)->getScalarSizeInBits() == 8 * WordBytes &&
         getLoadStoreAlignment(Each.Does) >= WordBytes;
}

/// ptxas makes these a call, on their slow path.
bool isDivisionOrRoot(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.getOpcode() == Instruction::FDiv;
  const StringRef Name = Call->getCalledOperand()->getName();
  return Name.contains("sqrt") && !Name.contains("rsqrt");
}

/// ptxas gives up on an address that comes out of a call.
bool dependsOnCall(const Indexed &Each) {
  SmallSetVector<const Value *, 16> Inputs;
  Inputs.insert(getLoadStorePointerOperand(Each.Does));
  for (size_t Next = 0; Next < Inputs.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Inputs[Next]);
    if (I && isDivisionOrRoot(*I))
      return true;
    if (I && !isa<LoadInst, CmpInst>(I))
      Inputs.insert_range(I->operand_values());
  }
  return false;
}

/// nvcc keeps the array in registers by itself, before ptxas sees it.
bool isSettledEarly(const Indexed &Each) {
  constexpr uint64_t MostBytes = uint64_t{255} * WordBytes;
  if (bytesOf(*Each.Array) > MostBytes)
    return false;
  return Each.First + Each.Stride >= bytesOf(*Each.Array) ||
         (Each.IsAtBreak && isa<LoadInst>(Each.Does));
}

double timesRun(const Instruction &I, const LoopInfo &Loops) {
  constexpr double Trips = 8;
  constexpr double Copies = 4;
  const Loop *L = Loops.getLoopFor(I.getParent());
  if (!L)
    return 1;
  // A simple inner loop is unrolled, which multiplies its instructions.
  const bool IsUnrolled =
      L->isInnermost() && L->getNumBlocks() <= 3 &&
      !getBooleanLoopAttribute(L, "llvm.loop.unroll.disable");
  return std::pow(Trips, L->getLoopDepth()) * (IsUnrolled ? Copies : 1);
}

bool isWorthComparing(ArrayRef<Indexed> Accesses, uint64_t FrameBytes,
                      Function &F) {
  constexpr double PerInstruction = 0.4;
  constexpr double InstructionsOfCall = 15;
  const LoopInfo Loops{DominatorTree(F)};
  // Loops need the registers for themselves.
  const uint64_t MostWords = Loops.empty() ? 80 : 23;
  if (FrameBytes > MostWords * WordBytes || !all_of(Accesses, movesWords) ||
      any_of(Accesses, dependsOnCall))
    return false;
  if (Accesses.size() <= 2 && none_of(Accesses, [&](const Indexed &Each) {
        return Loops.getLoopFor(Each.Does->getParent());
      }))
    return true;
  double Instructions = 0;
  for (const Instruction &I : instructions(F)) {
    const auto *Element = dyn_cast<GetElementPtrInst>(&I);
    if (!isa<PHINode, CastInst, BranchInst, AllocaInst>(I) &&
        !(Element && Element->hasAllConstantIndices()))
      Instructions +=
          timesRun(I, Loops) * (isDivisionOrRoot(I) ? InstructionsOfCall : 1);
  }
  double Comparisons = 0;
  for (const Indexed &Each : Accesses) {
    const uint64_t Words = FrameBytes / Each.Stride * bytesOf(Each) / WordBytes;
    Comparisons += timesRun(*Each.Does, Loops) * static_cast<double>(Words);
  }
  return Comparisons <= PerInstruction * Instructions;
}

void compareWithEach(const Indexed &Access) {
  AllocaInst &Array = *Access.Array;
  Instruction &Old = *Access.Does;
  IRBuilder<> Builder(&Old);
  Value *Offset = Builder.getInt32(0);
  for (Value *At = getLoadStorePointerOperand(&Old); At != &Array;
       At = cast<GetElementPtrInst>(At)->getPointerOperand())
    Offset = Builder.CreateAdd(
        Offset,
        Builder.CreateTrunc(
            emitGEPOffset(&Builder, Array.getDataLayout(), cast<User>(At)),
            Builder.getInt32Ty()));
  auto *Store = dyn_cast<StoreInst>(&Old);
  Type *Moved = getLoadStoreType(&Old);
  Value *Chosen = nullptr;
  for (uint64_t Byte = Access.First; Byte + bytesOf(Access) <= bytesOf(Array);
       Byte += Access.Stride) {
    Value *Cell =
        Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), &Array, Byte);
    Value *Held = Builder.CreateLoad(Moved, Cell);
    Value *IsIt = Builder.CreateICmpEQ(Offset, Builder.getInt32(Byte));
    if (Store)
      Builder.CreateStore(
          Builder.CreateSelect(IsIt, Store->getValueOperand(), Held), Cell);
    else
      Chosen = Chosen ? Builder.CreateSelect(IsIt, Held, Chosen) : Held;
  }
  if (!Store)
    Old.replaceAllUsesWith(Chosen ? Chosen : PoisonValue::get(Moved));
  Old.eraseFromParent();
}

} // namespace

PreservedAnalyses PromoteIndexedArraysPass::run(Function &F,
                                                FunctionAnalysisManager &AM) {
  if (isAmdgcn(F))
    return PreservedAnalyses::all();
  SmallVector<Indexed> Promoted;
  SmallVector<Indexed> InFrame;
  uint64_t FrameBytes = 0;
  bool FrameStays = false;
  for (Instruction &I : instructions(F)) {
    auto *Array = dyn_cast<AllocaInst>(&I);
    if (!Array)
      continue;
    const auto Accesses = findIndexedAccesses(*Array);
    if (!Accesses) {
      FrameStays = true;
    } else if (all_of(*Accesses, isSettledEarly)) {
      append_range(Promoted, *Accesses);
    } else {
      append_range(InFrame, *Accesses);
      FrameBytes += bytesOf(*Array);
    }
  }
  if (!FrameStays && !InFrame.empty() &&
      isWorthComparing(InFrame, FrameBytes, F))
    append_range(Promoted, InFrame);
  if (Promoted.empty())
    return PreservedAnalyses::all();
  for (const Indexed &Each : Promoted)
    compareWithEach(Each);
  AM.invalidate(F, PreservedAnalyses::none());
  runPasses(F, AM, DCEPass(), SROAPass(SROAOptions::PreserveCFG));
  return PreservedAnalyses::none();
}

} // namespace warplint
