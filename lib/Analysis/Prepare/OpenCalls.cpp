// Calls whose target or depth is settled only at run time.
//
// A call through a pointer becomes a choice among the functions that it can
// hold. A recursive function becomes a loop: at each call of itself it may
// start over with the new arguments, or go on with an unknown result. That
// reaches all that any depth does, and the executor's handling of loops finds
// which arguments the lanes still share.

#include "Prepare/Builtins.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace warplint {
namespace {

/// Methods that call one another through a vtable nest in every order.
constexpr int64_t MostInstructions = 200'000;

/// The entry of the vtable that \p Call goes through, if it is a virtual call.
std::optional<uint64_t> slotOf(const CallBase &Call) {
  const auto *Entry = dyn_cast<LoadInst>(Call.getCalledOperand());
  if (!Entry)
    return std::nullopt;
  const DataLayout &Layout = Call.getDataLayout();
  APInt Offset(Layout.getIndexTypeSizeInBits(Entry->getPointerOperandType()),
               0);
  const Value *Table =
      Entry->getPointerOperand()->stripAndAccumulateConstantOffsets(
          Layout, Offset, /*AllowNonInbounds=*/true);
  if (!Table->getName().starts_with("vtable"))
    return std::nullopt;
  return Offset.getZExtValue() / Layout.getPointerSize();
}

/// Adds the methods at \p Slot of a class's vtable, which has a part for each
/// base. A part's methods follow its offset and its type information.
void addMethods(GlobalVariable &Table, uint64_t Slot,
                SetVector<Function *> &Found) {
  constexpr uint64_t FirstMethod = 2;
  // Virtual bases, which a VTT gives away, put more offsets in front.
  const bool IsShifted = Table.getParent()->getNamedValue(
      ("_ZTT" + Table.getName().drop_front(4)).str());
  for (Value *Part : Table.getInitializer()->operands())
    for (auto [Index, Entry] : enumerate(cast<Constant>(Part)->operands()))
      if (auto *Method = dyn_cast<Function>(Entry->stripPointerCasts());
          Method && (IsShifted || Index == FirstMethod + Slot))
        Found.insert(Method);
}

/// The functions that an indirect call may reach, in the module's order.
SmallVector<Function *, 0> targetsOf(CallBase &Call) {
  const std::optional<uint64_t> Slot = slotOf(Call);
  SetVector<Function *> Found;
  for (GlobalVariable &Table : Call.getModule()->globals())
    if (Slot && Table.getName().starts_with("_ZTV") && Table.hasInitializer())
      addMethods(Table, *Slot, Found);
  for (Function &F : *Call.getModule())
    if (!Slot && F.hasAddressTaken() &&
        F.getCallingConv() == Call.getCallingConv())
      Found.insert(&F);
  Found.remove_if([&](const Function *F) {
    return F->getFunctionType() != Call.getFunctionType() ||
           F->getName().starts_with("__cxa_");
  });
  return Found.takeVector();
}

std::vector<CallBase *> callsIn(Function &F) {
  std::vector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  return Calls;
}

/// Returns whether there was any target to choose from.
bool branchOverTargets(CallBase &Call) {
  const SmallVector<Function *, 0> Targets = targetsOf(Call);
  if (Targets.empty())
    return false;
  IRBuilder<> Builder(&Call);
  emitBuiltin(Builder, CallBuiltin, Builder.getVoidTy());
  for (Function *Target : drop_end(Targets)) {
    BasicBlock *Before = Call.getParent();
    promoteCallWithIfThenElse(Call, Target);
    // The source has no such branch.
    Before->getTerminator()->setDebugLoc({});
  }
  promoteCall(Call, Targets.back());
  return true;
}

/// In \p Copy, lets each call of \p Original go back to the start.
void loopBack(Function &Copy, const Function &Original) {
  std::vector<CallBase *> Calls = callsIn(Copy);
  std::erase_if(Calls, [&](const CallBase *Call) {
    return Call->getCalledFunction() != &Original;
  });
  if (Calls.empty())
    return;
  BasicBlock &Entry = Copy.getEntryBlock();
  BasicBlock *Start = Entry.splitBasicBlock(Entry.begin());
  for (Instruction &I : make_early_inc_range(*Start))
    if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
      I.moveBefore(Entry.getTerminator()->getIterator());
  IRBuilder<> Builder(&Start->front());
  SmallVector<PHINode *> Parameters;
  for (Argument &Parameter : Copy.args()) {
    PHINode *Phi = Builder.CreatePHI(Parameter.getType(), Calls.size() + 1);
    Parameter.replaceAllUsesWith(Phi);
    Phi->addIncoming(&Parameter, &Entry);
    Parameters.push_back(Phi);
  }

  // The stand-in takes the arguments, since the call may write through them.
  auto Obscure = [&](Instruction &At, Type *Result,
                     ArrayRef<Value *> Operands) {
    Builder.SetInsertPoint(&At);
    return emitBuiltin(Builder, CallBuiltin, Result, Operands);
  };
  for (CallBase *Call : Calls) {
    BasicBlock *Before = Call->getParent();
    BasicBlock *After = Before->splitBasicBlock(Call);
    Before->getTerminator()->eraseFromParent();
    Builder.SetInsertPoint(Before);
    Builder.SetCurrentDebugLocation({});
    Builder.CreateCondBr(
        emitBuiltin(Builder, "block.uniform", Builder.getInt1Ty()), Start,
        After);
    const SmallVector<Value *> Arguments(Call->args());
    for (auto [Phi, Given] : zip(Parameters, Arguments))
      Phi->addIncoming(Given, Before);
    Call->replaceAllUsesWith(Obscure(*Call, Call->getType(), Arguments));
    Call->eraseFromParent();
  }
  // The loop returns from any depth, where the function does from the first.
  for (BasicBlock &Block : Copy)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
        Return && Return->getReturnValue())
      Return->setOperand(
          0, Obscure(*Return, Copy.getReturnType(), Return->getReturnValue()));
}

struct Follower {
  void follow(Function &F) {
    for (CallBase *Call : callsIn(F))
      if (Call->isIndirectCall())
        ChoseTargets |= branchOverTargets(*Call);
    for (CallBase *Call : callsIn(F)) {
      Function *Callee = Call->getCalledFunction();
      if (!Callee || Callee->isDeclaration() || is_contained(Open, Callee) ||
          Room < 0)
        continue;
      Function *Copy = closedCopyOf(*Callee);
      Call->setCalledFunction(Copy);
      InlineFunctionInfo Info;
      if (!InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                          /*InsertLifetime=*/false)
               .isSuccess())
        Call->setCalledFunction(Callee);
      Copy->eraseFromParent();
    }
  }

  /// A copy that calls nothing but the functions that are still open.
  Function *closedCopyOf(Function &Original) {
    ValueToValueMapTy Map;
    Function *Copy = CloneFunction(&Original, Map);
    Open.push_back(&Original);
    runPasses(*Copy, AM, flattenFunctionPipeline(Open), FoldBranchesPass());
    AM.clear(*Copy, Copy->getName());
    Room -= Copy->getInstructionCount();
    follow(*Copy);
    Open.pop_back();
    loopBack(*Copy, Original);
    return Copy;
  }

  FunctionAnalysisManager &AM;
  int64_t Room = 0;
  SmallVector<Function *> Open;
  bool ChoseTargets = false;
};

} // namespace

PreservedAnalyses FollowOpenCallsPass::run(Function &F,
                                           FunctionAnalysisManager &AM) {
  Follower Calls{AM, MostInstructions - F.getInstructionCount()};
  Calls.follow(F);
  KernelContext &Context = kernelContext(F, AM);
  if (Calls.ChoseTargets && Context.Options.Relocatable)
    Context.addGap("it calls through a function pointer, and with -rdc the "
                   "target may be in another file");
  // As after any inlining.
  AM.clear(F, F.getName());
  return PreservedAnalyses::none();
}

} // namespace warplint
