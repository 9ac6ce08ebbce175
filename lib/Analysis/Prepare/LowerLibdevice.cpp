// With a toolkit's headers, `min` and `__mul24` are calls into libdevice, which
// we do not link. Those that compute indices become arithmetic here.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {
namespace {

Value *lowerInteger(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  const bool Unsigned = Name.consume_front("u");
  Name.consume_front("ll");
  Name.consume_back("ll");
  Value *X = Call.getArgOperand(0);
  Value *Y = Call.getArgOperand(Call.arg_size() - 1);
  if (Name == "min")
    return B.CreateBinaryIntrinsic(Unsigned ? Intrinsic::umin : Intrinsic::smin,
                                   X, Y);
  if (Name == "max")
    return B.CreateBinaryIntrinsic(Unsigned ? Intrinsic::umax : Intrinsic::smax,
                                   X, Y);
  if (Name == "mul24" || Name == "mul24.i" || Name == "mul24.ui")
    return B.CreateMul(X, Y);
  if (Name == "abs")
    return B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  if (Name == "brev")
    return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, X);
  if (Name == "popc")
    return B.CreateUnaryIntrinsic(Intrinsic::ctpop, X);
  if (Name == "clz")
    return B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse());
  if (Name == "ffs")
    return B.CreateSelect(
        B.CreateIsNull(X), X,
        B.CreateAdd(B.CreateBinaryIntrinsic(Intrinsic::cttz, X, B.getFalse()),
                    ConstantInt::get(X->getType(), 1)));
  return nullptr;
}

/// \p V in 64 bits, if it is the least or the greatest of integers that became
/// floats. It is exact up to 2^24.
Value *asInteger(Value *V, IRBuilder<> &B) {
  if (const auto *Number = dyn_cast<ConstantFP>(V)) {
    APSInt Whole(64, /*isUnsigned=*/false);
    bool IsExact = false;
    Number->getValue().convertToInteger(Whole, APFloat::rmTowardZero, &IsExact);
    return IsExact ? B.getInt(Whole) : nullptr;
  }
  if (isa<SIToFPInst, UIToFPInst>(V))
    return B.CreateIntCast(cast<CastInst>(V)->getOperand(0), B.getInt64Ty(),
                           isa<SIToFPInst>(V));
  const auto *Call = dyn_cast<CallInst>(V);
  const StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
  const bool IsLeast =
      Name.starts_with("__nv_fmin") || Name.starts_with("llvm.minnum");
  if (!IsLeast && !Name.starts_with("__nv_fmax") &&
      !Name.starts_with("llvm.maxnum"))
    return nullptr;
  Value *X = asInteger(Call->getArgOperand(0), B);
  Value *Y = X ? asInteger(Call->getArgOperand(1), B) : nullptr;
  return Y ? B.CreateBinaryIntrinsic(
                 IsLeast ? Intrinsic::smin : Intrinsic::smax, X, Y)
           : nullptr;
}

/// `int size = fminf(n - start, 64)`, which bounds a loop as `min` does.
void lowerFloatClamp(Instruction &Cast) {
  if (!Cast.getType()->isIntegerTy() || !isa<CallInst>(Cast.getOperand(0)))
    return;
  IRBuilder<> B(&Cast);
  if (Value *Wide = asInteger(Cast.getOperand(0), B)) {
    Value *Same = B.CreateSExtOrTrunc(Wide, Cast.getType());
    Same->takeName(&Cast);
    Cast.replaceAllUsesWith(Same);
  }
}

/// `sincosf(x, &s, &c)` and the like, whose pointers do not escape.
bool lowerOutParameters(CallInst &Call, StringRef Name) {
  Name.consume_front("fast_");
  const bool GivesInteger =
      Name.starts_with("frexp") || Name.starts_with("remquo");
  if (!GivesInteger && !Name.starts_with("sincos") && !Name.starts_with("modf"))
    return false;
  IRBuilder<> B(&Call);
  SmallVector<Value *> Inputs;
  unsigned Count = 0;
  for (Value *Operand : Call.args()) {
    if (!Operand->getType()->isPointerTy())
      Inputs.push_back(Operand);
    else if (!Inputs.empty())
      B.CreateStore(
          emitBuiltin(B, ("pure." + Name + "." + Twine(++Count)).str(),
                      GivesInteger ? B.getInt32Ty() : Inputs[0]->getType(),
                      Inputs),
          Operand);
  }
  if (!Call.getType()->isVoidTy())
    Call.replaceAllUsesWith(
        emitBuiltin(B, ("pure." + Name).str(), Call.getType(), Inputs));
  return true;
}

} // namespace

PreservedAnalyses LowerLibdevicePass::run(Function &F,
                                          FunctionAnalysisManager &) {
  lower(F);
  return PreservedAnalyses::none();
}

void LowerLibdevicePass::lower(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<FPToSIInst, FPToUIInst>(I))
      lowerFloatClamp(I);
    auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Call->arg_empty())
      continue;
    StringRef Name = Callee->getName();
    if (!Name.consume_front("__nv_") && !Name.consume_front("llvm.nvvm."))
      continue;
    if (Call->getType()->isIntegerTy() &&
        Call->getArgOperand(0)->getType()->isIntegerTy()) {
      if (Value *Replacement = lowerInteger(*Call, Name)) {
        Call->replaceAllUsesWith(
            IRBuilder<>(Call).CreateZExtOrTrunc(Replacement, Call->getType()));
        Call->eraseFromParent();
        continue;
      }
    }
    if (Callee->isIntrinsic())
      continue;
    if (any_of(Call->args(),
               [](const Use &Arg) { return Arg->getType()->isPointerTy(); })) {
      if (lowerOutParameters(*Call, Name))
        Call->eraseFromParent();
    } else {
      Call->setDoesNotAccessMemory();
      Call->setDoesNotThrow();
      Call->addFnAttr(Attribute::WillReturn);
    }
  }
}

} // namespace warplint
