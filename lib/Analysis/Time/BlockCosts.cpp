// The IR is not optimised, so the usual optimisations are allowed for here. An
// invariant is paid for before its loop. The linear part of an address comes to
// one or two instructions, and addresses that differ by a constant share them.
// The copies of an unrolled loop share its counter and its test.

#include "Time/BlockCosts.h"

#include "Execute/AddressForm.h"
#include "Resources/Unrolling.h"
#include "warplint/Hardware/Rates.h"

#include "llvm/IR/Instructions.h"

#include <set>

using namespace llvm;

namespace warplint {
namespace {

bool isLinear(const Instruction &I) {
  if (is_contained({Instruction::Mul, Instruction::Shl}, I.getOpcode()))
    return any_of(I.operands(), IsaPred<Constant>);
  return isa<GetElementPtrInst, CastInst>(I) ||
         is_contained({Instruction::Add, Instruction::Sub}, I.getOpcode());
}

class Planner {
public:
  Planner(const Program &Code, const OperationOptions &Options,
          BlockCosts &Costs)
      : Code(Code), Options(Options), Costs(Costs) {
    for (const Request &Planned : Code.Requests)
      for (const Instruction *Member : Planned.Members)
        Requests[Member] = &Planned;
    for (const BlockPlan &Block : reverse(Code.Blocks))
      for (const Instruction &I : reverse(*Block.Source))
        if (isLinear(I) &&
            all_of(I.uses(), [&](const Use &Each) { return isAddress(Each); }))
          AddressParts.insert(&I);
    for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id)
      addOperations(Id);
    for (const Request &Planned : Code.Requests)
      addRequest(Planned);
    for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id)
      Costs.Blocks[Id].IsPredicated = isPredicated(Id);
    for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id)
      addBranch(Id);
  }

private:
  /// The cycles until a value is ready: from the start of its block, and from
  /// what the last iteration left.
  struct Depth {
    double Own = 0;
    std::optional<double> Carried;
  };

  bool isAddress(const Use &Operand) const {
    const auto *User = cast<Instruction>(Operand.getUser());
    return AddressParts.contains(User) ||
           (Requests.contains(User) &&
            Operand.getOperandNo() == (isa<StoreInst>(User) ? 1 : 0)) ||
           (isa<LoadInst>(User) && !Requests.contains(User));
  }

  const Loop *loopOf(const Instruction &I) const {
    return Code.Loops.getLoopFor(I.getParent());
  }

  /// The innermost loop in whose iterations \p I changes.
  const Loop *findHome(const Instruction &I) const {
    const Loop *Own = loopOf(I);
    if (const Request *Planned = Requests.lookup(&I))
      return Planned->MovedOutOf ? Own->getParentLoop() : Own;
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Own || isa<PHINode>(I) ||
        (Call &&
         (!Call->doesNotAccessMemory() ||
          is_contained({Builtin::LoadedData, Builtin::Shuffle, Builtin::Vote},
                       classifyCall(*Call).Kind))))
      return Own;
    const Loop *Home = nullptr;
    for (const Value *Operand : I.operand_values()) {
      const Loop *Theirs = Homes.lookup(Operand);
      while (Theirs && !Theirs->contains(Own))
        Theirs = Theirs->getParentLoop();
      if (Theirs && (!Home || Home->contains(Theirs)))
        Home = Theirs;
    }
    return Home;
  }

  BlockId placeOf(const Instruction &I) const {
    const BasicBlock *Block = I.getParent();
    for (const Loop *L = loopOf(I); L != Homes.lookup(&I);
         L = L->getParentLoop())
      if (L->getLoopPreheader())
        Block = L->getLoopPreheader();
    return Code.idOf(Block);
  }

  bool isCounter(const Value *V, const Loop *L) const {
    return L && stepOf(V, *L);
  }

  /// Whether it steps or tests the counter of \p L.
  bool controlsLoop(const Instruction &I, const Loop *L) const {
    return isa<ICmpInst>(I) ? L && L->isLoopExiting(I.getParent())
                            : any_of(I.users(), [&](const User *Each) {
                                return isCounter(Each, L);
                              });
  }

  void addOperations(BlockId Id) {
    const BasicBlock &Block = *Code.Blocks[Id].Source;
    const Loop *L = Code.Loops.getLoopFor(&Block);
    const double Copies = Costs.Copies.lookup(L);
    DenseMap<const Value *, Depth> Depths;
    Depth Longest;
    for (const Instruction &I : Block) {
      Homes[&I] = findHome(I);
      const std::optional<Work> Known =
          AddressParts.contains(&I) ? Work() : costOfOperation(I, Options);
      Costs.HasUnknownProduct |= !Known;
      Work Cost =
          Known.value_or(Work()) * (controlsLoop(I, L) ? 1 / Copies : 1);
      const BlockId Place = placeOf(I);
      if (involvesDouble(I) && Cost.Fp64 != 0)
        addDouble(I, Place, Cost);
      const auto *Call = dyn_cast<CallBase>(&I);
      Costs.Blocks[Id].Cooperates |=
          Call && classifyCall(*Call).Kind == Builtin::Sync;

      double Latency = std::exchange(Cost.ChainCycles, 0);
      Costs.Blocks[Place].Own += Cost;
      if (Place != Id)
        continue;
      if (const Request *Planned = Requests.lookup(&I);
          Planned && Planned->Op != AccessOp::Store)
        Latency = cycles::SharedLoad;
      const Depth Own = Depths[&I] = depthOf(I, Latency, Depths);
      Longest = {std::max(Longest.Own, Own.Own),
                 std::max(Longest.Carried, Own.Carried)};
    }
    // The copies overlap, but for what each needs of the one before.
    Costs.Blocks[Id].Own.ChainCycles =
        std::max(Longest.Own / Copies, Longest.Carried.value_or(0));
  }

  Depth depthOf(const Instruction &I, double Latency,
                const DenseMap<const Value *, Depth> &Depths) const {
    const Loop *L = loopOf(I);
    Depth Made;
    if (isa<PHINode>(I))
      return Made;
    for (const Value *Operand : I.operand_values()) {
      Depth Theirs = Depths.lookup(Operand);
      if (const auto *Phi = dyn_cast<PHINode>(Operand);
          Phi && L && Phi->getParent() == L->getHeader() && !isCounter(Phi, L))
        Theirs.Carried = 0;
      Made = {std::max(Made.Own, Theirs.Own),
              std::max(Made.Carried, Theirs.Carried)};
    }
    Made.Own += Latency;
    if (Made.Carried)
      *Made.Carried += Latency;
    return Made;
  }

  void addDouble(const Instruction &I, BlockId Place, const Work &Cost) {
    OperationOptions Single = Options;
    Single.InSinglePrecision = true;
    Costs.Doubles.push_back(
        {&I, Place, Cost - costOfOperation(I, Single).value_or(Cost)});
  }

  void addRequest(const Request &Planned) {
    const Instruction &First = *Planned.Members[0];
    const BlockId Id = placeOf(First);
    BlockCost &Block = Costs.Blocks[Id];
    const ObjectId Object = Code.Objects.trace(Planned.Address);
    const Space Memory =
        Object >= 0 ? Code.Objects[Object].Memory : Planned.Memory;
    // A constant at a fixed address is an operand.
    if (Memory == Space::Constant && isa<Constant>(Planned.Address))
      return;
    const double Count = 1.0 / Planned.Iterations;
    Block.Own.Instructions += Count;
    if (Planned.Instruction > MemoryInstruction::Store)
      Block.Cooperates = true;
    else
      Block.Accesses += Count;
    Block.SharedAccesses += Memory == Space::Shared ? Count : 0;

    AddressForm Form;
    Form.add(Planned.Address, 1, First.getDataLayout());
    const Loop *L = Code.Loops.getLoopFor(Code.Blocks[Id].Source);
    if (!Forms.emplace(L, Form.Terms).second)
      return;
    double Cost = 0;
    for (const Value *Term : make_first_range(Form.Terms))
      if (isa<Instruction>(Term) && Homes.lookup(Term) == L)
        Cost += isCounter(Term, L) ? 1.0 / Costs.Copies.lookup(L) : 1;
    Block.Own.Instructions +=
        std::min(Cost, 2.0) * (Memory == Space::Global && L ? 1.5 : 1);
  }

  bool isPredicated(BlockId Id) const {
    constexpr double MostInstructions = 7;
    const BlockPlan &Block = Code.Blocks[Id];
    const BasicBlock *Before = Block.Source->getSinglePredecessor();
    return Before && isa<BranchInst>(Before->getTerminator()) &&
           Block.Edges.size() == 1 &&
           Block.Edges[0].To == Code.Blocks[Block.Dominator].Join &&
           Code.Loops.getLoopFor(Before) ==
               Code.Loops.getLoopFor(Code.Blocks[Block.Edges[0].To].Source) &&
           Costs.Blocks[Id].Own.Instructions <= MostInstructions;
  }

  void addBranch(BlockId Id) {
    const BlockPlan &Block = Code.Blocks[Id];
    BlockCost &Cost = Costs.Blocks[Id];
    const Loop *L = Code.Loops.getLoopFor(Block.Source);
    if (Block.Condition && any_of(Block.Edges, [&](const Edge &Out) {
          return Out.To != Block.Join && !Costs.Blocks[Out.To].IsPredicated;
        })) {
      constexpr double BranchCycles = 12;
      const double Share = L && L->isLoopExiting(Block.Source)
                               ? 1.0 / Costs.Copies.lookup(L)
                               : 1;
      Cost.Own += Work{.Instructions = 1, .ChainCycles = BranchCycles} * Share;
    }
    Cost.Own.ChainCycles =
        std::max(Cost.Own.ChainCycles, Cost.Own.Instructions);
    if (const auto *Test = dyn_cast_or_null<ICmpInst>(Block.Condition))
      if (const auto *Left = dyn_cast<Instruction>(Test->getOperand(0));
          Left && Left->isIntDivRem() && Left->hasOneUse() &&
          placeOf(*Left) == Id)
        Cost.Division = *costOfOperation(*Left, Options);
  }

  const Program &Code;
  const OperationOptions &Options;
  BlockCosts &Costs;
  DenseMap<const Instruction *, const Request *> Requests;
  DenseSet<const Instruction *> AddressParts;
  DenseMap<const Value *, const Loop *> Homes;
  std::set<std::pair<const Loop *, std::map<const Value *, int64_t>>> Forms;
};

} // namespace

BlockCosts::BlockCosts(const Program &Code, const OperationOptions &Options)
    : Blocks(Code.Blocks.size()) {
  // Loading the arguments, and leaving.
  constexpr double InstructionsOfAnyKernel = 6;
  Blocks[0].Own.Instructions = InstructionsOfAnyKernel;
  Copies[nullptr] = 1;
  for (const Loop *L : Code.Loops.getLoopsInPreorder())
    Copies[L] = std::max(unrolledCopies(*L, Options.FastMath), 1U);
  Planner(Code, Options, *this);
}

} // namespace warplint
