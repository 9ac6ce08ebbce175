// The translator's part for what threads do together.

#include "Prepare/Ptx/Translator.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace warplint::ptx {
namespace {

Meeting meetingOf(const Statement &Own) {
  return Own.Opcode[0] == "bar" || Own.has("aligned") ? Meeting::ByWarp
                                                      : Meeting::ByThread;
}

/// The first of \p Words that \p Own has; empty if none.
StringRef oneOf(const Statement &Own, ArrayRef<StringRef> Words) {
  const auto *Found =
      find_if(Words, [&](StringRef Word) { return Own.has(Word); });
  return Found == Words.end() ? "" : *Found;
}

/// Whether \p L does nothing but wait, and all who leave it go one way.
bool onlyWaits(const Loop &L) {
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  if (count_if(Exits, [](const BasicBlock *Exit) {
        return !isa<UnreachableInst>(Exit->getTerminator());
      }) != 1)
    return false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call && I.mayReadOrWriteMemory())
        return false;
      const CallMeaning Meaning =
          Call ? classifyCall(*Call) : CallMeaning{Builtin::Pure};
      // libcu++ polls with a load where the barrier is not in shared memory.
      if (Meaning.Kind == Builtin::Access && readAccess(*Call).IsOrdered &&
          readAccess(*Call).Op == AccessOp::Load)
        continue;
      if (Meaning.HasMask ||
          is_contained({Builtin::Opaque, Builtin::Access, Builtin::Barrier},
                       Meaning.Kind) ||
          (Meaning.Kind == Builtin::Sync && !isWait(readSync(*Call).Op)))
        return false;
    }
  return true;
}

} // namespace

void Translator::translateBarrier() {
  const bool Reduces = Now->has("red");
  const size_t First = Reduces ? 1 : 0;
  Value *Id = source(First, 32);
  if (Now->Operands.size() > (Reduces ? 3U : 1U)) {
    emitSync(B, {Now->has("arrive") ? SyncOp::NamedArrive : SyncOp::NamedSync,
                 Guard, Id, source(First + 1, 32)});
    if (Reduces)
      writeResults(emitBuiltin(B, "warp.uniform", B.getInt32Ty()));
    return;
  }
  underGuard([&] {
    Value *Result = emitBarrier(B, Id, SyncScope::Block, meetingOf(*Now));
    if (Reduces)
      writeResults(Result);
  });
}

/// All must arrive, and all must wait, so each half has an id of its own.
void Translator::translateClusterBarrier() {
  underGuard([&] {
    emitBarrier(B, B.getInt32(Now->has("wait") ? 1 : 0), SyncScope::Cluster,
                meetingOf(*Now));
  });
}

bool Translator::translateWarpCall() {
  if (Op != "activemask" && Now->Operands.empty())
    return false;
  Type *Word = B.getInt32Ty();
  underGuard([&] {
    if (Op == "activemask")
      return writeResults(emitBuiltin(B, "activemask", Word));
    // Without `.sync`, the call is of the lanes that are there.
    const std::string Sync = Now->has("sync") ? ".sync" : "";
    SmallVector<Value *> In;
    if (!Sync.empty())
      In.push_back(source(Now->Operands.size() - 1, 32));
    if (Op == "shfl") {
      In.append({source(1, 32), source(2, 32), source(3, 32)});
      const StringRef Mode = oneOf(*Now, {"up", "down", "bfly", "idx"});
      return writeResults(
          emitBuiltin(B, "shfl" + Sync + "." + Mode.str() + ".i32", Word, In));
    }
    if (Op == "vote") {
      In.push_back(source(1, 1));
      const StringRef Mode = oneOf(*Now, {"all", "any", "uni", "ballot"});
      return writeResults(emitBuiltin(B, "vote." + Mode.str() + Sync,
                                      B.getIntNTy(std::min(Bits, 32U)), In));
    }
    if (Op == "redux")
      return writeResults(
          emitBuiltin(B, "redux.any", Word, {source(1, 32), source(2, 32)}));
    if (Op == "match") {
      In.push_back(source(1, Bits));
      return writeResults(emitBuiltin(
          B, "match." + oneOf(*Now, {"any", "all"}).str() + Sync, Word, In));
    }
    if (In.empty())
      return;
    emitBuiltin(B, "bar.warp.sync", B.getVoidTy(), In);
    if (Op != "elect")
      return;
    Value *Leader =
        B.CreateBinaryIntrinsic(Intrinsic::cttz, In[0], B.getFalse());
    writeResults(
        {Leader, B.CreateICmpEQ(readSpecialRegister("laneid"), Leader)});
  });
  return true;
}

void Translator::translateEvent(SyncOp Kind) {
  const auto Places = addresses();
  const size_t Next = Places.empty() ? 0 : Places[0] + 1;
  MarkedSync Event{Kind, Guard};
  if (!Places.empty())
    Event.Subject = address(Places[0]);
  if (Next < Now->Operands.size() && Kind != SyncOp::TensorCoreCommit)
    Event.Amount = source(Next, 0);
  else if (Kind == SyncOp::Arrive || Kind == SyncOp::ArriveDrop)
    Event.Amount = B.getInt32(1);
  emitSync(B, Event);
  if (Op != "mbarrier" || Places.empty() || Places[0] == 0)
    return;
  // Lanes that ask the same of one mbarrier get one answer.
  SmallVector<Value *> In{emitBuiltin(B, "warp.uniform", B.getInt32Ty()),
                          Event.Subject};
  if (isWait(Kind) && Event.Amount)
    In.push_back(Event.Amount);
  Value *Result =
      emitBuiltin(B, "pure.mbarrier", B.getIntNTy(isWait(Kind) ? 1 : 64), In);
  if (isWait(Kind))
    WaitResults.emplace_back(Result);
  writeResults(Result);
}

/// A loop that polls an mbarrier is one wait, so its first test succeeds.
void Translator::endSpinLoops() {
  if (WaitResults.empty())
    return;
  const DominatorTree Dominators(F);
  const LoopInfo Loops(Dominators);
  for (const WeakVH &Each : WaitResults)
    if (auto *Result = cast_or_null<Instruction>(Each))
      if (const Loop *L = Loops.getLoopFor(Result->getParent());
          L && onlyWaits(*L))
        replaceAndRecursivelySimplify(Result, B.getTrue());
}

} // namespace warplint::ptx
