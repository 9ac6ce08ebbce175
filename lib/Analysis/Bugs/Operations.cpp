#include "Bugs/Operations.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

bool isLaneShift(const Instruction &I, const Program &Code) {
  return I.getOpcode() == Instruction::Shl && I.getType()->isIntegerTy(32) &&
         isa<Constant>(I.getOperand(0)) &&
         (Code.Sources.of(I.getOperand(1)) & Dependence::Thread) != 0;
}

bool isUnknown(const CallBase &Call, Builtin Kind) {
  // The stand-in for a call that is followed has no operands.
  return Kind == Builtin::Opaque || isUnmodelled(Call) ||
         (!Call.arg_empty() &&
          Call.getCalledOperand()->getName().contains(CallBuiltin));
}

Operation describe(const Instruction &I, const Program &Code,
                   const Target &GPU) {
  using enum Operation::Kind;
  Operation Made{.I = &I, .Access = describeAccess(I, Code)};
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call)
    Made.Call = classifyCall(*Call);
  if (Made.Access) {
    Made.Is = Access;
  } else if (readEvidence(I)) {
    Made.Is = Evidence;
  } else if (Call && isUnknown(*Call, Made.Call.Kind)) {
    Made.Is = Unknown;
  } else if (Made.Call.Kind == Builtin::Barrier) {
    Made.Is = Barrier;
  } else if (Made.Call.Kind == Builtin::Sync) {
    Made.Is = Sync;
    Made.Sync = readSync(*Call);
  } else if (Made.Call.HasMask ||
             is_contained({Builtin::Shuffle, Builtin::Vote, Builtin::Reduction,
                           Builtin::ActiveMask},
                          Made.Call.Kind) ||
             (Call && Made.Call.Kind == Builtin::Harmless &&
              Call->getCalledOperand()->getName().contains("subgroup.sync"))) {
    Made.Is = WarpCall;
  } else if (const std::optional<ProductFacts> Facts =
                 describeProduct(I, Code)) {
    Made.Is = Product;
    Made.Product = *Facts;
  } else if (GPU.WarpLanes > 32 && isLaneShift(I, Code)) {
    Made.Is = LaneShift;
  }
  return Made;
}

SmallVector<const Value *, 2> valuesFor(const Operation &Op, bool FollowsData) {
  SmallVector<const Value *, 2> Values;
  const auto Add = [&](const Value *V) {
    if (V && !is_contained(Values, V))
      Values.push_back(V);
  };
  const Instruction &I = *Op.I;
  if (const AccessFacts *Access = Op.Access.get()) {
    for (const Value *V : {Access->Address, Access->Predicate, Access->Bytes})
      Add(V);
    for (const Subscript &Each : Access->Subscripts)
      Add(Each.Index);
    for (const Value *V : make_first_range(Access->Parts.Terms))
      Add(V);
  } else if (Op.Is == Operation::Kind::Sync) {
    for (const Value *V : {Op.Sync.Predicate, Op.Sync.Subject, Op.Sync.Amount})
      Add(V);
  } else if (Op.Is == Operation::Kind::Product ||
             Op.Is == Operation::Kind::LaneShift) {
    for_each(I.operand_values(), Add);
  }
  if (Op.Call.HasMask)
    Add(I.getOperand(0));
  if (Op.Call.Kind == Builtin::Shuffle)
    for (const Value *V :
         drop_begin(cast<CallBase>(I).args(), cast<CallBase>(I).arg_size() - 2))
      Add(V);
  if (!FollowsData)
    return Values;
  if (isa<SelectInst>(I))
    Add(I.getOperand(0));
  if (I.getType()->isIntOrPtrTy() && !Op.Access)
    Add(&I);
  return Values;
}

/// `old = *p; do { ... atomicCAS(p, old, new) }` reads early, and checks later.
void pairLoadsWithAtomics(MutableArrayRef<Operation> List) {
  SmallPtrSet<const Value *, 8> Updated;
  for (const Operation &Op : List)
    if (Op.Access && Op.Access->Op == AccessOp::Atomic)
      Updated.insert(Op.Access->Address->stripPointerCasts());
  for (Operation &Op : List)
    if (Op.Access && Op.Access->Op == AccessOp::Load &&
        Updated.contains(Op.Access->Address->stripPointerCasts()) &&
        !isa<Constant>(Op.Access->Address) &&
        Op.Access->Memory != Space::Shared)
      Op.Access->IsAtomic = true;
}

} // namespace

Operations::Operations(Function &Kernel, const KernelDecl &Decl,
                       const Target &GPU, bool FollowsData)
    : FollowsData(FollowsData), Code(Kernel, Decl, [&](const Program &Begun) {
        return plan(Begun, GPU);
      }) {}

std::vector<Watch> Operations::plan(const Program &Begun, const Target &GPU) {
  std::vector<Watch> Watches;
  for (const Instruction &I : instructions(Begun.Kernel)) {
    if (isa<PHINode>(I) || I.isTerminator())
      continue;
    Operation Op = describe(I, Begun, GPU);
    if (Op.Is == Operation::Kind::Value && !FollowsData)
      continue;
    // What a loop that is cut short may have written is not checked.
    const bool Fills = Op.Access && Op.Access->Initializes &&
                       Op.Access->Memory != Space::Global;
    Watches.push_back({&I, valuesFor(Op, FollowsData), Fills});
    List.push_back(std::move(Op));
  }
  pairLoadsWithAtomics(List);
  return Watches;
}

} // namespace warplint
