// Clang gives each subscript a `getelementptr` of its own, whose type is that
// of the array or row that it indexes.

#include "AddressSpaces.h"
#include "Prepare/Builtins.h"
#include "Prepare/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace warplint {

PreservedAnalyses MarkSubscriptsPass::run(Function &F,
                                          FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F)) {
    auto *Element = dyn_cast<GetElementPtrInst>(&I);
    auto *Array =
        Element && Element->getNumIndices() == 2
            ? dyn_cast<GlobalVariable>(getUnderlyingObject(Element, 0))
            : nullptr;
    if (!Array || addressSpaceOf(*Array) != Space::Shared)
      continue;
    unsigned Dimension = 0;
    for (Type *Row = Array->getValueType(); Row->isArrayTy();
         Row = Row->getArrayElementType(), ++Dimension)
      if (Dimension > 0 && Row == Element->getSourceElementType()) {
        IRBuilder<> B(Element);
        emitSubscript(B, {Element->getOperand(2), Array, Dimension,
                          static_cast<int64_t>(Row->getArrayNumElements())});
      }
  }
  return PreservedAnalyses::none();
}

} // namespace warplint
