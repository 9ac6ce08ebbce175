#include "Execute/Program.h"

#include "Execute/BlockLayout.h"
#include "Prepare/KernelContextAnalysis.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

/// Whether a loop that leaves on \p Condition does so within a few trips.
bool endsSoon(const Value *Condition) {
  using namespace PatternMatch;
  const auto *Test = dyn_cast_or_null<ICmpInst>(Condition);
  if (!Test || !Test->isEquality())
    return false;
  const auto Pointer = m_PtrToInt(m_Value());
  return any_of(Test->operand_values(), [&](const Value *Side) {
    const auto *Field = dyn_cast<ExtractValueInst>(Side);
    return (Field && isa<AtomicCmpXchgInst>(Field->getAggregateOperand())) ||
           match(Side, m_URem(Pointer, m_ConstantInt())) ||
           match(Side, m_And(Pointer, m_ConstantInt()));
  });
}

const Value *conditionOf(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator();
  if (const auto *Test = dyn_cast<BranchInst>(Last))
    return Test->isConditional() ? Test->getCondition() : nullptr;
  return isa<SwitchInst>(Last) ? Last->getOperand(0) : nullptr;
}

} // namespace

AnalysisKey ProgramAnalysis::Key;

ProgramAnalysis::Result ProgramAnalysis::run(Function &F,
                                             FunctionAnalysisManager &AM) {
  return std::make_unique<Program>(F, kernelContext(F, AM).Decl);
}

Program::Program(Function &Kernel, const KernelDecl &Decl,
                 WatchPlanner PlanWatches)
    : Kernel(Kernel), Decl(Decl), Dominators(Kernel), PostDominators(Kernel),
      Loops(Dominators), Objects(Kernel, Decl),
      Sources(Kernel, Objects, PostDominators) {
  if (PlanWatches)
    Watches = PlanWatches(*this);
  else
    Requests = planRequests(Kernel, Objects, Loops, Dominators);
  for (const BasicBlock *Block : layOutBlocks(Kernel, Loops)) {
    const BlockId Id = Ids[Block] = Blocks.size();
    Blocks.push_back({.Source = Block, .Condition = conditionOf(*Block)});
    const Loop *L = Loops.getLoopFor(Block);
    Plans[L].Nodes.push_back(Id);
    if (L && L->getHeader() == Block)
      Plans[L->getParentLoop()].Nodes.push_back(Id);
  }
  findNeededValues();
  Reductions = findButterflies(*this);
  for (BlockPlan &Plan : Blocks)
    for (const PHINode &Phi : Plan.Source->phis())
      if (Slots.contains(&Phi))
        Plan.Phis.push_back(&Phi);
  const SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (const Loop *L : reverse(OuterFirst))
    planLoop(*L);

  DenseMap<const Instruction *, SmallVector<unsigned, 1>> Issued;
  for (auto [Index, Planned] : enumerate(Requests))
    Issued[Planned.Members.front()].push_back(Index);
  for (BlockPlan &Plan : Blocks)
    planBlock(Plan, Issued);
}

Slot Program::need(const Value *V) {
  const auto [Entry, IsNew] = Slots.try_emplace(V, Values.size());
  if (IsNew)
    Values.push_back(V);
  return Entry->second;
}

void Program::findNeededValues() {
  for (const BlockPlan &Plan : Blocks)
    if (Plan.Condition)
      need(Plan.Condition);
  for (const Request &Planned : Requests) {
    need(Planned.Address);
    if (Planned.Predicate)
      need(Planned.Predicate);
    if (Planned.Bytes)
      need(Planned.Bytes);
  }
  for (auto [Index, Each] : enumerate(Watches)) {
    WatchAt[Each.At] = Index;
    for (const Value *V : Each.Values)
      need(V);
    for (const Loop *L = Loops.getLoopFor(Each.At->getParent()); L;
         L = L->getParentLoop())
      Plans[L].NeedsAllIterations |= Each.NeedsAllIterations;
  }
  // What writes each per-thread array, which is needed once a load of it is.
  DenseMap<ObjectId, std::vector<const Instruction *>> Writers;
  for (const Instruction &I : instructions(Kernel)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (const CallMeaning Meaning = Call ? classifyCall(*Call) : CallMeaning();
        Meaning.HasMask || Meaning.Kind == Builtin::Subscript ||
        Meaning.Meets != Meeting::Never)
      need(Call->getArgOperand(0));
    else if (Meaning.Kind == Builtin::Sync)
      for (const Value *Operand : Call->args())
        need(Operand);
    if (!I.mayWriteToMemory() || isa<LoadInst>(I))
      continue;
    for (const Value *Operand : I.operands())
      if (Operand->getType()->isPointerTy() && !isa<Function>(Operand))
        if (const ObjectId Id = Objects.trace(Operand);
            Id >= 0 && Objects[Id].Memory == Space::Local)
          Writers[Id].push_back(&I);
  }

  for (size_t Next = 0; Next < Values.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Values[Next]);
    if (!I)
      continue;
    for (const Value *Operand : I->operands())
      if (!isa<MetadataAsValue>(Operand))
        need(Operand);
    const ObjectId Read =
        isa<LoadInst>(I) ? Objects.trace(I->getOperand(0)) : NoObject;
    for (const Instruction *Writer : std::exchange(Writers[Read], {})) {
      need(Writer);
      for (const Loop *L = Loops.getLoopFor(Writer->getParent()); L;
           L = L->getParentLoop())
        if (!is_contained(Plans[L].Arrays, Read))
          Plans[L].Arrays.push_back(Read);
    }
  }
}

void Program::planLoop(const Loop &L) {
  LoopPlan &Plan = Plans[&L];
  for (const PHINode *Phi : Blocks[idOf(L.getHeader())].Phis) {
    std::optional<Increment> &Counter = Plan.Counters.emplace_back();
    if (const std::optional<Summands> Parts =
            Increments.findIncrement(*Phi, L)) {
      Counter.emplace();
      for (auto [Part, Factor] : *Parts)
        Counter->Parts.emplace_back(need(Part), Factor);
    }
  }
  Plan.EndsSoon = any_of(L.blocks(), [&](const BasicBlock *Block) {
    return L.isLoopExiting(Block) && endsSoon(conditionOf(*Block));
  });
  SmallVector<BasicBlock *> Exits;
  L.getExitBlocks(Exits);
  Plan.HasResults = any_of(Exits, [&](const BasicBlock *Exit) {
    return !Blocks[idOf(Exit)].Phis.empty();
  });
}

void Program::planBlock(
    BlockPlan &Plan,
    const DenseMap<const Instruction *, SmallVector<unsigned, 1>> &Issued) {
  const std::vector<const Instruction *> InOrder =
      Increments.instructionsOf(*Plan.Source);
  for (const Instruction &I : make_pointee_range(InOrder)) {
    if (isa<PHINode>(I) || I.isTerminator())
      continue;
    Step Next{
        .I = &I, .Computes = Slots.contains(&I), .Requests = Issued.lookup(&I)};
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call)
      Next.Call = classifyCall(*Call);
    if (Next.Computes) {
      Next.Result = slotOf(&I);
      for (const Value *Operand : Call ? Call->args() : I.operands())
        if (!isa<MetadataAsValue>(Operand))
          Next.Operands.push_back(slotOf(Operand));
    }
    if (const auto Found = WatchAt.find(&I); Found != WatchAt.end())
      Next.Watched = Found->second;
    if (is_contained({Builtin::Barrier, Builtin::Sync}, Next.Call.Kind))
      for (const Loop *L = Loops.getLoopFor(Plan.Source); L;
           L = L->getParentLoop())
        (Next.Call.Kind == Builtin::Sync ? Plans[L].HasSyncOp
                                         : Plans[L].HasBarrier) = true;
    if (Next.Computes || Next.Watched || !Next.Requests.empty() ||
        Next.Call.HasMask ||
        is_contained({Builtin::Barrier, Builtin::Sync, Builtin::Subscript},
                     Next.Call.Kind))
      Plan.Steps.push_back(std::move(Next));
  }

  for (const BasicBlock *Successor : successors(Plan.Source)) {
    Edge &Out = Plan.Edges.emplace_back(Edge{idOf(Successor)});
    for (const PHINode *Phi : Blocks[Out.To].Phis)
      Out.Incoming.push_back(
          slotOf(Phi->getIncomingValueForBlock(Plan.Source)));
  }
  auto Parent = [&](const DomTreeNode *Node) {
    const DomTreeNode *Above = Node ? Node->getIDom() : nullptr;
    return Above && Above->getBlock() ? idOf(Above->getBlock()) : NoBlock;
  };
  Plan.Dominator = Parent(Dominators.getNode(Plan.Source));
  Plan.Join = Parent(PostDominators.getNode(Plan.Source));
}

} // namespace warplint
