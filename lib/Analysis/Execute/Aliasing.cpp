#include "Execute/Aliasing.h"

#include "Prepare/Builtins.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

bool ordersMemory(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return isa<AtomicRMWInst, AtomicCmpXchgInst, FenceInst>(I);
  const Builtin Kind = classifyCall(*Call).Kind;
  if (Kind == Builtin::Access)
    return !is_contained(
        {MemoryInstruction::Load, MemoryInstruction::LoadMatrix},
        readAccess(*Call).Instruction);
  return Kind == Builtin::Barrier || Kind == Builtin::Sync ||
         Kind == Builtin::Opaque ||
         (Kind == Builtin::Harmless && Call->getType()->isVoidTy() &&
          !Call->onlyAccessesInaccessibleMemory());
}

bool mayOverlap(const Value *A, const Value *B) {
  auto IsRestrict = [](const Value *V) {
    return isa<Argument>(V) && cast<Argument>(V)->hasNoAliasAttr();
  };
  return A == B || !(IsRestrict(A) || IsRestrict(B) ||
                     (isIdentifiedObject(A) && isIdentifiedObject(B)));
}

bool isInvariant(const Loop &L, const Value *V, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return true;
  return Depth < 8 && !isa<PHINode>(I) && !I->mayReadOrWriteMemory() &&
         all_of(
             I->operands(),
             [&](const Value *Operand) {
               return isInvariant(L, Operand, Depth + 1);
             });
}

} // namespace warplint
