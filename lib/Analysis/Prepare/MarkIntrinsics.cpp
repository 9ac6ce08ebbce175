// Access markers for texture calls and long copies.

#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

unsigned bytesOf(const CallInst &Call, Type *Data) {
  return Data->isSized() ? Call.getDataLayout().getTypeStoreSize(Data) : 4;
}

std::optional<MemoryInstruction> textureInstruction(StringRef Name) {
  if (Name.starts_with("_Z"))
    Name = Name.drop_front(2).drop_while(isDigit);
  return StringSwitch<std::optional<MemoryInstruction>>(Name)
      .StartsWith("write_image", MemoryInstruction::Store)
      .StartsWith("__warplint_surf_write", MemoryInstruction::Store)
      .StartsWith("llvm.nvvm.sust", MemoryInstruction::Store)
      .StartsWith("read_image", MemoryInstruction::Load)
      .StartsWith("__warplint_tex", MemoryInstruction::Load)
      .StartsWith("__warplint_surf_read", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.tex.", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.tld4", MemoryInstruction::Load)
      .StartsWith("llvm.nvvm.suld", MemoryInstruction::Load)
      .Default(std::nullopt);
}

/// A copy that was too long, or of unknown length, to split: a loop in which
/// each thread moves one piece after another.
void markCopy(IRBuilder<> &B, MemIntrinsic &Call) {
  auto Width = [&](MaybeAlign Alignment) -> unsigned {
    return isa<ConstantInt>(Call.getLength())
               ? std::min<uint64_t>(Alignment.valueOrOne().value(), 16)
               : 1;
  };
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    emitAccess(B, {.Address = Copy->getRawSource(),
                   .WidthBytes = Width(Copy->getSourceAlign())});
  emitAccess(B, {.Address = Call.getRawDest(),
                 .Instruction = MemoryInstruction::Store,
                 .WidthBytes = Width(Call.getDestAlign())});
}

} // namespace

PreservedAnalyses MarkIntrinsicAccessesPass::run(Function &F,
                                                 FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || !Callee->isDeclaration())
      continue;
    IRBuilder<> B(Call);
    StringRef Name = Callee->getName();
    if (auto *Copy = dyn_cast<MemIntrinsic>(Call)) {
      markCopy(B, *Copy);
    } else if (std::optional<MemoryInstruction> Kind =
                   textureInstruction(Name)) {
      Type *Data = *Kind == MemoryInstruction::Load || Call->arg_empty()
                       ? Call->getType()
                       : Call->getArgOperand(Call->arg_size() - 1)->getType();
      emitAccess(B, {.Instruction = *Kind,
                     .WidthBytes = bytesOf(*Call, Data),
                     .Memory = Space::Texture});
      markAsLoaded(*Call);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
