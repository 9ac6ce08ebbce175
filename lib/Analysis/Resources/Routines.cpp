// Each figure is what ptxas 13.0 gives, for sm_80, to a kernel that applies the
// one operation to loaded values, less what it gives to one that adds them.
// Those for calls, divisions, sines and the long routines in double precision
// also follow the least cap under which kernels that use them do not spill.

#include "Resources/Routines.h"

#include "Prepare/Builtins.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

Routine singleFunction(StringRef Name, bool FastMath) {
  if (FastMath &&
      is_contained({"sin", "cos", "sincos", "tan", "exp", "exp2", "exp10",
                    "log", "log2", "log10", "pow", "sqrt", "tanh"},
                   Name))
    return {};
  return StringSwitch<Routine>(Name)
      .Cases({"sin", "cos", "sincos"}, {11, 0, true, 28})
      .Cases({"tan", "atan2"}, {14, 0, true})
      .Cases({"pow", "fmod", "lgamma", "tgamma"}, {8, 0, true})
      .Case("sqrt", {4, 0, true})
      .Cases({"exp", "exp2", "rsqrt"}, {2})
      .Default({4});
}

Routine doubleFunction(StringRef Name) {
  return StringSwitch<Routine>(Name)
      .Cases({"sin", "cos", "sincos", "tan"}, {16, 40, true})
      .Cases({"pow", "atan2"}, {21, 0, true})
      .Cases({"sqrt", "hypot", "acos", "asin"}, {14, 0, true})
      .Cases({"exp", "rsqrt"}, {5, 0, true})
      .Default({10, 0, true});
}

/// `sincos` gives both results at once. To us it is two calls: in the built-in
/// headers from the start, and with the toolkit's once it is lowered.
bool isSecondOfSincos(const CallBase &Call, StringRef Name) {
  if (Name.starts_with("sincos"))
    return Name.contains(".2");
  const DILocation *Where = Call.getDebugLoc();
  return Name.starts_with("cos") && Where &&
         Where->getScope()->getSubprogram()->getName().starts_with("sincos");
}

Routine callOf(const CallBase &Call, bool FastMath) {
  // A real call may use every register that its caller does not save.
  constexpr Routine RealCall{20, 0, true};
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return Call.isInlineAsm() ? Routine{} : RealCall;
  StringRef Name = Callee->getName();
  if (Name == "__warplint_skip_ahead")
    return isa<Constant>(Call.getArgOperand(0)) ? Routine{}
                                                : Routine{27, 0, true};
  const bool IsDouble = Call.getType()->isDoubleTy();
  if (Callee->getIntrinsicID() == Intrinsic::sqrt ||
      Name.starts_with("llvm.nvvm.sqrt.rn") || Name == "llvm.nvvm.sqrt.f")
    Name = "sqrt";
  else if (!Name.consume_front("__nv_") &&
           !Name.consume_front("warplint.pure."))
    return Name == "vprintf" || Name == "__assertfail" || Name == "malloc" ||
                   Name.contains(CallBuiltin) || !Callee->isDeclaration()
               ? RealCall
               : Routine{};
  // nvcc folds a call with constants.
  if (all_of(Call.args(), IsaPred<Constant>) || isSecondOfSincos(Call, Name))
    return {};
  Name = Name.split('.').first;
  if (!IsDouble && !Call.getType()->isFloatTy())
    return {};
  if (!IsDouble)
    Name.consume_back("f");
  // Conversions, intrinsics and these are one instruction.
  if (Name.contains('_') ||
      is_contained({"fabs", "fmin", "fmax", "fma", "floor", "ceil", "trunc",
                    "rint", "nearbyint", "round", "copysign", "saturate"},
                   Name))
    return {};
  return IsDouble ? doubleFunction(Name) : singleFunction(Name, FastMath);
}

} // namespace

bool isLibraryFunction(const CallBase &Call) {
  return Call.doesNotAccessMemory() &&
         Call.getCalledOperand()->getName().starts_with("__nv_");
}

Routine routineOf(const Instruction &I, bool FastMath) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return callOf(*Call, FastMath);
  const bool IsWide = I.getType()->getScalarSizeInBits() > 32;
  if (I.isIntDivRem()) {
    if (isa<Constant>(I.getOperand(1)))
      return {};
    return IsWide ? Routine{11, 0, true} : Routine{5};
  }
  if (I.getOpcode() != Instruction::FDiv && I.getOpcode() != Instruction::FRem)
    return {};
  const auto *Divisor = dyn_cast<ConstantFP>(I.getOperand(1));
  if (Divisor && Divisor->getValueAPF().getExactInverse(nullptr))
    return {};
  const bool IsReciprocal = isa<Constant>(I.getOperand(0));
  if (IsWide)
    return {Divisor || IsReciprocal ? 15U : 18U, 0, true};
  return FastMath ? Routine{} : Routine{IsReciprocal ? 5U : 8U, 0, true};
}

} // namespace warplint
