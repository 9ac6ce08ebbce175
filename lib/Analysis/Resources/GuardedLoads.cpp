// From Hopper on, ptxas issues as many guarded loads together as it has
// predicates, even where that takes it past a step of occupancy. With 16 bytes
// each it ends at 32 or 34 registers, and we take the larger.

#include "Resources/GuardedLoads.h"

#include "AddressSpaces.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

static bool isWideGlobalLoad(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && Load->getAlign() >= WidestAccessBytes &&
         addressSpaceOf(*getUnderlyingObject(Load->getPointerOperand())) !=
             Space::Shared;
}

unsigned guardedLoadFloor(const Function &Kernel, const Target &GPU) {
  constexpr unsigned NumPredicates = 7;
  constexpr unsigned Others = 6;
  if (GPU.Capability < 90)
    return 0;
  unsigned InRow = 0;
  for (const BasicBlock *Block :
       ReversePostOrderTraversal<const Function *>(&Kernel)) {
    if (any_of(*Block,
               [](const Instruction &I) { return I.mayWriteToMemory(); }))
      InRow = 0;
    else if (Block->getSinglePredecessor() && Block->getSingleSuccessor() &&
             any_of(*Block, isWideGlobalLoad) && ++InRow == NumPredicates)
      return (NumPredicates * WidestAccessBytes / WordBytes) + Others;
  }
  return 0;
}

} // namespace warplint
