// How amdgcn kernels receive their parameters and reach our headers' built-ins.

#include "Prepare/Amdgcn.h"
#include "Prepare/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral BodyPrefix = "body.";

/// Whether nothing but \p Fill writes through \p Pointer, or lets it escape.
bool isOnlyFilledBy(const Value &Pointer, const MemCpyInst &Fill) {
  return all_of(Pointer.uses(), [&](const Use &Each) {
    const User *By = Each.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return isOnlyFilledBy(*By, Fill);
    return By == &Fill || isa<LoadInst>(By) ||
           (isa<MemTransferInst>(By) && Each.getOperandNo() == 1);
  });
}

/// Clang copies a struct parameter into a variable, and the optimiser drops a
/// copy that is only read.
void dropCopyOfParameter(MemCpyInst &Copy) {
  auto *Variable = dyn_cast<AllocaInst>(Copy.getDest());
  const auto *From = dyn_cast<Argument>(getUnderlyingObject(Copy.getSource()));
  if (!Variable || !From || !From->hasByValAttr() ||
      !Copy.getParent()->isEntryBlock() || !isOnlyFilledBy(*Variable, Copy))
    return;
  int64_t Offset = 0;
  Value *Base = GetPointerBaseWithConstantOffset(Copy.getSource(), Offset,
                                                 Copy.getDataLayout());
  if (Base != From)
    return;
  IRBuilder<> B(Variable);
  Variable->replaceAllUsesWith(B.CreateAddrSpaceCast(
      B.CreatePtrAdd(Base, B.getInt64(Offset)), Variable->getType()));
  Copy.eraseFromParent();
}

} // namespace

bool isAmdgcn(const Function &F) {
  return F.getParent()->getTargetTriple().isAMDGCN();
}

PreservedAnalyses HideBuiltinBodiesPass::run(Function &F,
                                             FunctionAnalysisManager &) {
  if (!isAmdgcn(F))
    return PreservedAnalyses::all();
  Module &Code = *F.getParent();
  for (Function &Body : Code) {
    if (Body.isDeclaration() || !Body.getName().starts_with("warplint."))
      continue;
    const std::string Name = Body.getName().str();
    Body.setName(BodyPrefix + Name);
    Function *Builtin = Function::Create(
        Body.getFunctionType(), GlobalValue::ExternalLinkage, Name, Code);
    Builtin->setAttributes(Body.getAttributes());
    if (Body.doesNotAccessMemory())
      Builtin->setWillReturn();
    else if (Body.isConvergent() && StringRef(Name).contains("shfl"))
      Builtin->setOnlyAccessesInaccessibleMemory();
    Body.replaceAllUsesWith(Builtin);
  }
  return PreservedAnalyses::none();
}

Function *bodyOfBuiltin(const Function &Builtin) {
  return Builtin.isDeclaration() ? Builtin.getParent()->getFunction(
                                       (BodyPrefix + Builtin.getName()).str())
                                 : nullptr;
}

PreservedAnalyses ExposeAmdgcnParametersPass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  if (!isAmdgcn(F))
    return PreservedAnalyses::all();
  for (Argument &Parameter : F.args()) {
    if (Type *Struct = Parameter.hasByRefAttr() ? Parameter.getParamByRefType()
                                                : nullptr) {
      // AMD's convention has no `byval`. The back end compiles another copy.
      F.setCallingConv(CallingConv::PTX_Kernel);
      Parameter.removeAttr(Attribute::ByRef);
      Parameter.addAttr(Attribute::getWithByValType(F.getContext(), Struct));
    }
  }
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Copy = dyn_cast<MemCpyInst>(&I)) {
      dropCopyOfParameter(*Copy);
      continue;
    }
    // A global pointer becomes a generic one by way of an integer.
    const auto *Number = isa<IntToPtrInst>(I)
                             ? dyn_cast<PtrToIntInst>(I.getOperand(0))
                             : nullptr;
    if (Number && isa<Argument>(Number->getOperand(0)))
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateAddrSpaceCast(
          Number->getOperand(0), I.getType()));
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
