#include "Prepare/Prepare.h"

#include "Prepare/Amdgcn.h"
#include "Prepare/Passes.h"
#include "Prepare/Steps.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace warplint {
namespace {

Function *copyOf(Function &F) {
  ValueToValueMapTy Map;
  return CloneFunction(&F, Map);
}

/// Clang computes a loop's `a && b` as a value, then branches on it. Branching
/// on each half, as it does for an `if`, lets us count the trips. This must run
/// while variables are still in memory, when there are no other phis to mend.
void threadShortCircuits(Function &F) {
  for (BasicBlock *Block : post_order(&F)) {
    auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Phi = dyn_cast<PHINode>(&Block->front());
    if (!Test || !Phi || !Test->isConditional() ||
        Test->getCondition() != Phi || Phi->getNextNode() != Test ||
        !Phi->hasOneUse() || any_of(successors(Block), [](BasicBlock *Next) {
          return isa<PHINode>(Next->front());
        }))
      continue;
    for (unsigned I = Phi->getNumIncomingValues(); I-- > 0;) {
      auto *Known = dyn_cast<ConstantInt>(Phi->getIncomingValue(I));
      if (!Known || Phi->getNumIncomingValues() == 1)
        continue;
      Phi->getIncomingBlock(I)->getTerminator()->replaceSuccessorWith(
          Block, Test->getSuccessor(Known->isOne() ? 0 : 1));
      Phi->removeIncomingValue(I, /*DeletePHIIfEmpty=*/false);
    }
  }
}

/// A struct argument that the kernel changes becomes a variable. Any other is
/// constant, which lets its loads be shared.
void separateArguments(Function &F) {
  for (Argument &Parameter : F.args()) {
    if (!Parameter.hasByValAttr())
      continue;
    auto Reaches = [&](const Value *Pointer) {
      return getUnderlyingObject(Pointer, 0) == &Parameter;
    };
    const bool Written = any_of(instructions(F), [&](Instruction &I) {
      if (auto *Store = dyn_cast<StoreInst>(&I))
        return Reaches(Store->getPointerOperand());
      auto *Fill = dyn_cast<MemIntrinsic>(&I);
      return Fill && Reaches(Fill->getDest());
    });
    if (!Written) {
      for (Instruction &I : instructions(F))
        if (isa<LoadInst>(I) && Reaches(I.getOperand(0)))
          I.setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
      continue;
    }
    IRBuilder<> Builder(&F.getEntryBlock().front());
    Type *Struct = Parameter.getParamByValType();
    AllocaInst *Copy =
        Builder.CreateAlloca(Struct, nullptr, Parameter.getName() + ".copy");
    Parameter.replaceAllUsesWith(Copy);
    Builder.CreateMemCpy(Copy, Copy->getAlign(), &Parameter,
                         Parameter.getParamAlign(),
                         F.getDataLayout().getTypeAllocSize(Struct));
  }
}

/// A shared array that nothing reads takes no memory under nvcc.
void dropUnreadSharedArrays(Function &F) {
  constexpr unsigned SharedAddressSpace = 3;
  SmallPtrSet<const Value *, 8> Read;
  SmallVector<StoreInst *> Stores;
  for (Instruction &I : instructions(F)) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
      continue;
    for (Use &Operand : I.operands()) {
      const Value *Used = Operand.get();
      if (auto *Cast = dyn_cast<PtrToIntOperator>(Used))
        Used = Cast->getPointerOperand();
      else if (isa<ConstantExpr>(Used) && !Used->getType()->isPointerTy())
        return;
      if (!Used->getType()->isPointerTy())
        continue;
      auto *Store = dyn_cast<StoreInst>(&I);
      if (Store && Store->isSimple() && Operand.getOperandNo() == 1)
        Stores.push_back(Store);
      else
        Read.insert(getUnderlyingObject(Used, 0));
    }
  }
  for (StoreInst *Store : Stores) {
    auto *Array = dyn_cast<GlobalVariable>(
        getUnderlyingObject(Store->getPointerOperand(), 0));
    if (Array && Array->getAddressSpace() == SharedAddressSpace &&
        Array->hasInitializer() && !Read.contains(Array))
      Store->eraseFromParent();
  }
}

/// Removes branches on constants and joins the blocks that this leaves in a
/// line, without the speculation and sinking of SimplifyCFG.
void foldBranches(Function &F) {
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block, /*DeleteDeadConditions=*/true);
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&Block);
}

/// A failed assertion ends the kernel. Left in, it would keep the lanes of an
/// enclosing branch from ever meeting again.
void dropFatalPaths(Function &F) {
  for (BasicBlock *Block : post_order(&F)) {
    auto *Test = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Test || !Test->isConditional())
      continue;
    for (unsigned Side : {0, 1}) {
      if (isa<UnreachableInst>(Test->getSuccessor(Side)->getTerminator()) &&
          !isa<UnreachableInst>(Test->getSuccessor(1 - Side)->getTerminator()))
        Test->setCondition(ConstantInt::getBool(F.getContext(), Side == 1));
    }
  }
  foldBranches(F);
}

/// A struct that is returned by value is built field by field, and taken apart
/// base by base. InstSimplify sees through only one level of that.
void forwardFields(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Field = dyn_cast<ExtractValueInst>(&I);
    if (!Field || Field->getType()->isAggregateType())
      continue;
    if (Value *Stored = FindInsertedValue(Field->getAggregateOperand(),
                                          Field->getIndices())) {
      Field->replaceAllUsesWith(Stored);
      Field->eraseFromParent();
    }
  }
}

/// As ADCE, but a branch with nothing left to do stays, since we report it.
void dropDeadValues(Function &F) {
  SmallPtrSet<Instruction *, 32> Live;
  SmallVector<Instruction *> Pending;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && Live.insert(&I).second)
      Pending.push_back(&I);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operands())
      if (auto *Used = dyn_cast<Instruction>(Operand);
          Used && Live.insert(Used).second)
        Pending.push_back(Used);
  for (Instruction &I : instructions(F))
    if (!Live.contains(&I)) {
      I.dropAllReferences();
      Pending.push_back(&I);
    }
  for (Instruction *Dead : Pending)
    Dead->eraseFromParent();
}

/// Inlines the calls of \p F, and turns its variables into values.
void flatten(Function &F, Passes &Run, ArrayRef<Function *> Kept = {}) {
  inlineCalls(F, Kept);
  nameAssignedValues(F);
  threadShortCircuits(F);
  Run.run(F, "mem2reg");
  keepVectorStoresWhole(F);
  Run.run(F, "sroa<preserve-cfg>,instsimplify");
}

/// Layers of templates, as in CuTe, come to millions of instructions if they
/// are inlined as they stand, and to a few if each is tidied first.
void tidyCallees(Function &Kernel, Passes &Run) {
  constexpr StringLiteral Tidied = "warplint-tidied";
  for (Function *Callee : calleesWorthTidying(Kernel)) {
    if (Callee->hasFnAttribute(Tidied))
      continue;
    Callee->addFnAttr(Tidied);
    flatten(*Callee, Run);
    forwardFields(*Callee);
    dropDeadValues(*Callee);
    foldBranches(*Callee);
  }
}

bool isIrreducible(Function &F) {
  const DominatorTree Dominators(F);
  const LoopInfo Loops(Dominators);
  ReversePostOrderTraversal<const Function *> Order(&F);
  return containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
}

} // namespace

KernelViews prepareKernel(Function &Kernel, unsigned WarpLanes,
                          bool Relocatable) {
  constexpr unsigned MostRounds = 8;
  constexpr unsigned MostCallRounds = 34;
  Passes Run;
  KernelViews Views;
  const bool IsAmd = isAmdgcn(Kernel);
  if (IsAmd)
    setBuiltinBodiesAside(*Kernel.getParent());
  tidyCallees(Kernel, Run);
  Function &Flat = *(Views.Flat = copyOf(Kernel));
  flatten(Flat, Run);
  // By now a function pointer that was held in a variable is a direct call, and
  // a recursive call may have constant arguments.
  for (unsigned Round = 0; Round < MostCallRounds; ++Round) {
    for (BasicBlock &Block : Flat)
      if (Block.getTerminator()->getNumSuccessors() > 1)
        if (const DILocation *Where = Block.getTerminator()->getDebugLoc())
          Views.Branches.push_back(Where);
    foldBranches(Flat);
    if (!inlineCalls(Flat))
      break;
    Run.run(Flat, "sroa<preserve-cfg>,instsimplify");
  }
  const auto FlattenCallee = [](Function &Callee, ArrayRef<Function *> Kept) {
    Passes Own;
    flatten(Callee, Own, Kept);
    foldBranches(Callee);
  };
  if (followOpenCalls(Flat, FlattenCallee) && Relocatable)
    Views.Gaps.emplace_back("it calls through a function pointer, and with "
                            "-rdc the target may be in another file");

  if (IsAmd) {
    exposeAmdgcnParameters(Flat);
    append_range(Views.Gaps, lowerAmdgcn(Flat, WarpLanes));
  }
  lowerOpenCL(Flat, WarpLanes);
  lowerLibdevice(Flat);
  separateArguments(Flat);
  if (!IsAmd)
    ignoreVolatileLocals(Flat);

  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    foldBranches(Flat);
    Run.run(Flat, "sroa<preserve-cfg>");
    forwardFields(Flat);
    Run.run(Flat, "instsimplify,loop-simplify,lcssa");
    if (!unrollLoops(Flat, Run.analyses()) && !splitCopies(Flat))
      break;
  }
  splitCopies(Flat);
  foldBranches(Flat);
  if (!IsAmd && promoteIndexedArrays(Flat))
    Run.run(Flat, "dce,sroa<preserve-cfg>");
  dropUnreadSharedArrays(Flat);
  Run.run(Flat, "early-cse<memssa>");
  dropDeadValues(Flat);
  foldBranches(Flat);
  append_range(Views.Gaps, describeOpaqueCalls(Flat));

  Function &Executable = *(Views.Executable = copyOf(Flat));
  lowerInlinePtx(Executable);
  markIntrinsicAccesses(Executable);
  dropFatalPaths(Executable);
  if (isIrreducible(Executable))
    Run.run(Executable, "lower-switch,fix-irreducible");
  Run.run(Executable, "scalarizer,dce,loop-simplify,lcssa");
  return Views;
}

} // namespace warplint
