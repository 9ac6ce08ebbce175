// Clang copies a struct for each call that takes it by value. The compilers
// read the kernel's own parameter instead, if neither is ever written.

#include "Prepare/Amdgcn.h"
#include "Prepare/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether nothing but \p Fill writes through \p Pointer, or lets it escape.
bool isOnlyFilledBy(const Value &Pointer, const MemCpyInst *Fill) {
  return all_of(Pointer.uses(), [&](const Use &Each) {
    const User *By = Each.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return isOnlyFilledBy(*By, Fill);
    return By == Fill || isa<LoadInst>(By) ||
           (isa<MemTransferInst>(By) && Each.getOperandNo() == 1);
  });
}

bool drop(MemCpyInst &Copy) {
  const DataLayout &Layout = Copy.getDataLayout();
  auto *Variable = dyn_cast<AllocaInst>(Copy.getDest());
  int64_t Offset = 0;
  auto *From = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(Copy.getSource(), Offset, Layout));
  if (!Variable || !From || !From->hasByValAttr() ||
      !isOnlyFilledBy(*Variable, &Copy) || !isOnlyFilledBy(*From, nullptr))
    return false;
  // nvcc keeps the copy of a part.
  if (!isAmdgcn(*Copy.getFunction()) &&
      Variable->getAllocationSize(Layout) !=
          Layout.getTypeAllocSize(From->getParamByValType()))
    return false;
  IRBuilder<> B(Variable);
  Value *Part = Offset == 0 ? From : B.CreatePtrAdd(From, B.getInt64(Offset));
  Variable->replaceAllUsesWith(
      B.CreateAddrSpaceCast(Part, Variable->getType()));
  Copy.eraseFromParent();
  return true;
}

} // namespace

PreservedAnalyses DropParameterCopiesPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  bool Changed = false;
  if (any_of(F.args(), std::mem_fn(&Argument::hasByValAttr)))
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Copy = dyn_cast<MemCpyInst>(&I))
        Changed |= drop(*Copy);
  return preservedUnless(Changed);
}

} // namespace warplint
