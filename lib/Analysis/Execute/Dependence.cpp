#include "Execute/Dependence.h"

#include "Prepare/Builtins.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

namespace warplint {

static unsigned choiceOf(unsigned Condition) {
  using D = Dependence;
  return (Condition & (D::Thread | D::ThreadChoice) ? D::ThreadChoice : 0) |
         (Condition & (D::Block | D::BlockChoice) ? D::BlockChoice : 0);
}

Dependence::Dependence(const llvm::Function &Kernel,
                       const MemoryObjects &Objects,
                       const llvm::PostDominatorTree &Joins) {
  for (const llvm::Argument &Parameter : Kernel.args())
    Sources[&Parameter] = Argument;
  const llvm::ReversePostOrderTraversal<const llvm::Function *> Order(&Kernel);
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Seen;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Headers;
  for (const llvm::BasicBlock *Each : Order) {
    Seen.insert(Each);
    for (const llvm::BasicBlock *Next : successors(Each))
      if (Seen.contains(Next))
        Headers.insert(Next);
  }
  while (std::exchange(Changed, false)) {
    for (const llvm::BasicBlock *Each : Order) {
      const unsigned Before = choiceOf(of(Each->getTerminator()));
      for (const llvm::Instruction &I : *Each) {
        const unsigned Now =
            compute(I, Objects) |
            (llvm::isa<llvm::PHINode>(I) && Headers.contains(Each) ? Iteration
                                                                   : 0);
        Changed |= std::exchange(Sources[&I], Now) != Now;
      }
      if (const unsigned Choice = choiceOf(of(Each->getTerminator()));
          Choice != Before)
        spreadChoice(*Each, Choice, Joins);
    }
  }
}

void Dependence::spreadChoice(const llvm::BasicBlock &From, unsigned Choice,
                              const llvm::PostDominatorTree &Joins) {
  const llvm::DomTreeNode *Join = Joins.getNode(&From)->getIDom();
  llvm::SmallSetVector<const llvm::BasicBlock *, 8> Region;
  Region.insert_range(successors(&From));
  for (size_t Next = 0; Next < Region.size(); ++Next) {
    Choices[Region[Next]] |= Choice;
    if (!Join || Region[Next] != Join->getBlock())
      Region.insert_range(successors(Region[Next]));
  }
}

unsigned Dependence::compute(const llvm::Instruction &I,
                             const MemoryObjects &Objects) {
  unsigned Result = llvm::isa<llvm::PHINode, llvm::StoreInst>(I)
                        ? Choices.lookup(I.getParent())
                        : 0;
  for (const llvm::Value *Operand : I.operands())
    Result |= of(Operand);
  if (I.mayReadFromMemory())
    Result &= ~Mapped;
  auto StoreInto = [&](const llvm::Value *Address, unsigned What) {
    const ObjectId Id = Objects.trace(Address);
    if (Id < 0 || Objects[Id].Memory != Space::Local)
      return;
    Changed |= (What & ~Contents[Id]) != 0;
    Contents[Id] |= What;
  };

  if (const auto *Store = llvm::dyn_cast<llvm::StoreInst>(&I)) {
    StoreInto(Store->getPointerOperand(), Result);
  } else if (const auto *Load = llvm::dyn_cast<llvm::LoadInst>(&I)) {
    const ObjectId Id = Objects.trace(Load->getPointerOperand());
    if (Id >= 0 && Objects[Id].Memory == Space::Local)
      return Result | contentsOf(Id) | (Objects[Id].Escapes ? ThreadChoice : 0);
    return Id >= 0 && Objects[Id].IsArguments ? Result : Result | Memory;
  } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(I)) {
    return Result | Memory | Lane;
  } else if (const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I)) {
    const CallMeaning Meaning = classifyCall(*Call);
    switch (Meaning.Kind) {
    case Builtin::ThreadIndex:
      return ThreadX << Meaning.Detail;
    case Builtin::BlockIndex:
      return Block;
    case Builtin::LaneIndex:
    case Builtin::WarpIndex:
    case Builtin::LaneMaskOf:
    case Builtin::ActiveMask:
      return Lane;
    // Each warp has its own `%warpid`, and reads the clock at its own time.
    case Builtin::WarpUniform:
      return Call->getCalledOperand()->getName().contains(".sreg.") ? Lane
                                                                    : Result;
    case Builtin::Barrier:
    case Builtin::BlockUniform:
      return (Result & ~(Thread | ThreadChoice)) | Block;
    case Builtin::MapShared:
      return Result | Mapped;
    case Builtin::Access:
    case Builtin::LoadedData:
      return Result | Memory;
    case Builtin::Opaque:
    case Builtin::Harmless:
      for (const llvm::Value *Operand : Call->args())
        if (Operand->getType()->isPointerTy())
          StoreInto(Operand, Result | Memory | Lane);
      break;
    default:
      break;
    }
  }
  return Result;
}

} // namespace warplint
