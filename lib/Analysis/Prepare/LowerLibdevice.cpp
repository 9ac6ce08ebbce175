// With a toolkit's headers, `min` and `__mul24` are calls into libdevice, which
// we do not link. Those that compute indices become arithmetic here.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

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
