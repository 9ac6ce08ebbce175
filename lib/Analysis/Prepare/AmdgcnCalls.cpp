// How amdgcn kernels receive their parameters and reach our headers' built-ins.

#include "Prepare/Amdgcn.h"
#include "Prepare/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral BodyPrefix = "body.";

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
