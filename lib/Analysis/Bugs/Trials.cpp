#include "Bugs/Trials.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

/// Null unless \p V is an argument or a field of one, give or take casts.
const ParameterSlot *parameterOf(const Value *V, const Program &Code) {
  while (isa<CastInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  int64_t Offset = 0;
  const Value *Base = V;
  if (const auto *Load = dyn_cast<LoadInst>(V))
    Base = GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                            Code.Kernel.getDataLayout());
  const auto *Parameter = dyn_cast<Argument>(Base);
  if (!Parameter || !V->getType()->isIntegerTy() ||
      Parameter->hasByValAttr() != isa<LoadInst>(V))
    return nullptr;
  const auto Found =
      find_if(Code.Decl.Parameters, [&](const ParameterSlot &Slot) {
        return Slot.ParameterIndex == Parameter->getArgNo() &&
               std::cmp_equal(Slot.OffsetBytes, Offset);
      });
  return Found == Code.Decl.Parameters.end() ? nullptr : &*Found;
}

/// Whether the launch leaves something open that \p V is computed from.
bool isOpen(const Value *V, const Program &Code, const Launch &How) {
  constexpr size_t MostVisited = 64;
  SmallSetVector<const Value *, 16> Parts;
  Parts.insert(V);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    if (const ParameterSlot *Slot = parameterOf(Parts[Next], Code)) {
      if (!How.Arguments.contains(Slot->Name))
        return true;
    } else if (isa<Argument, LoadInst>(Parts[Next]) || Next == MostVisited) {
      return true;
    } else if (const auto *I = dyn_cast<Instruction>(Parts[Next])) {
      Parts.insert_range(I->operand_values());
    }
  }
  return !How.Grid && (Code.Sources.of(V) & Dependence::Block) != 0;
}

} // namespace

std::vector<BlockId> findUntakenBranches(const Operations &Ops,
                                         const Launch &How,
                                         const std::vector<bool> &Reached) {
  const Program &Code = Ops.Code;
  SetVector<BlockId> Branches;
  for (const Operation &Op : Ops.List) {
    if (!Op.Access ||
        (Op.Access->Memory != Space::Shared &&
         Op.Access->Op == AccessOp::Load) ||
        Op.Access->Memory == Space::Local ||
        !Code.Dominators.isReachableFromEntry(Op.I->getParent()))
      continue;
    BlockId Id = Code.idOf(Op.I->getParent());
    if (Reached[Id])
      continue;
    while (Id != NoBlock && !Reached[Id])
      Id = Code.Blocks[Id].Dominator;
    if (Id != NoBlock && Code.Blocks[Id].Condition &&
        isOpen(Code.Blocks[Id].Condition, Code, How))
      Branches.insert(Id);
  }
  return {Branches.begin(), Branches.end()};
}

std::vector<BlockId> findBranchesToTry(const Operations &Ops, const Launch &How,
                                       const std::vector<bool> &Reached) {
  std::vector<BlockId> Branches = findUntakenBranches(Ops, How, Reached);
  for (auto [Id, Block] : enumerate(Ops.Code.Blocks))
    if (Reached[Id] && Block.Join != NoBlock &&
        !Ops.Code.Blocks[Block.Join].Phis.empty() &&
        any_of(Block.Edges, [&](const Edge &Out) { return !Reached[Out.To]; }))
      Branches.push_back(Id);
  return Branches;
}

std::optional<std::pair<std::string, int64_t>>
argumentToTake(const Program &Code, BlockId Branch,
               const std::vector<bool> &Reached) {
  const BlockPlan &Block = Code.Blocks[Branch];
  const auto *Test = dyn_cast<ICmpInst>(Block.Condition);
  const ParameterSlot *Slot =
      parameterOf(Test ? Test->getOperand(0) : Block.Condition, Code);
  if (!Slot)
    return std::nullopt;
  if (const auto *Switch =
          dyn_cast<SwitchInst>(Block.Source->getTerminator())) {
    for (const auto &Case : Switch->cases())
      if (!Reached[Block.Edges[Case.getSuccessorIndex()].To])
        return std::pair(Slot->Name, Case.getCaseValue()->getSExtValue());
    return std::nullopt;
  }
  const bool Wanted = !Reached[Block.Edges[0].To];
  if (!Test)
    return std::pair(Slot->Name, Wanted ? 1 : 0);
  if (const auto *Limit = dyn_cast<ConstantInt>(Test->getOperand(1)))
    for (const APInt &Value :
         {Limit->getValue(), Limit->getValue() - 1, Limit->getValue() + 1})
      if (ICmpInst::compare(Value, Limit->getValue(), Test->getPredicate()) ==
          Wanted)
        return std::pair(Slot->Name, Value.getSExtValue());
  return std::nullopt;
}

} // namespace warplint
