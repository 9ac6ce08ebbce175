// Loads that are issued together cost one wait. So each value gets a level: the
// number of waits before it is ready. A load is one level above its address,
// and above any store, barrier or branch that it cannot be moved ahead of. A
// block waits as often as it raises the highest level that has been used.

#include "Time/Waits.h"

#include "Execute/Aliasing.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

bool isGlobal(const Program &Code, const Request &Planned) {
  const ObjectId Id = Code.Objects.trace(Planned.Address);
  const Space Memory = Id >= 0 ? Code.Objects[Id].Memory : Planned.Memory;
  return !Planned.MovedOutOf &&
         Planned.Instruction <= MemoryInstruction::Atomic &&
         is_contained({Space::Global, Space::Generic, Space::Texture}, Memory);
}

const Value *baseOf(const Request &Planned) {
  return getUnderlyingObject(Planned.Address, 0);
}

/// The levels at one point of the code.
struct Levels {
  /// The highest that was used, the highest that was asked for, and the lowest
  /// at which a load can be issued.
  unsigned Used = 0;
  unsigned Asked = 0;
  unsigned Floor = 0;
};

class LevelFinder {
public:
  explicit LevelFinder(const Program &Code)
      : Code(Code), After(Code.Blocks.size()) {
    for (const Request &Planned : Code.Requests)
      if (isGlobal(Code, Planned))
        for (const Instruction *Member : Planned.Members)
          Requests[Member] = &Planned;
  }

  /// For each block in order.
  unsigned waitsIn(BlockId Id) {
    const BlockPlan &Block = Code.Blocks[Id];
    Levels &Now = After[Id];
    for (const BasicBlock *Before : predecessors(Block.Source)) {
      const Levels &Theirs = After[Code.idOf(Before)];
      Now = {std::max(Now.Used, Theirs.Used), std::max(Now.Asked, Theirs.Asked),
             std::max(Now.Floor, Theirs.Floor)};
    }
    const unsigned Start = Now.Used;
    for (const Instruction &I : *Block.Source)
      visit(I, Now);
    // Loads stay in their loop, and behind all but a short arm.
    constexpr size_t MostInShortArm = 24;
    for (const Edge &Out : Block.Edges) {
      const BasicBlock *Next = Code.Blocks[Out.To].Source;
      if (Code.Loops.isLoopHeader(Next))
        Now.Floor = Now.Used = Now.Asked;
      else if (Block.Condition && Out.To != Block.Join &&
               Next->size() > MostInShortArm)
        Now.Floor = Now.Used;
    }
    return Now.Used - Start;
  }

private:
  void visit(const Instruction &I, Levels &Now) {
    unsigned Level = 0;
    for (const Value *Operand : I.operand_values())
      Level = std::max(Level, Ready.lookup(Operand));
    if (!isa<PHINode>(I))
      Now.Used = std::max(Now.Used, Level);
    const Request *Planned = Requests.lookup(&I);
    if (Planned && Planned->Op == AccessOp::Store) {
      Stores[baseOf(*Planned)] = Now.Used;
    } else if (Planned && !I.use_empty()) {
      Level = std::max(Level, Now.Floor);
      // Those to one array are told apart by their offsets.
      for (auto [Base, StoredAt] : Stores)
        if (Base != baseOf(*Planned) && mayOverlap(Base, baseOf(*Planned)))
          Level = std::max(Level, StoredAt);
      Now.Asked = std::max(Now.Asked, ++Level);
    } else if (I.isTerminator()) {
      Now.Floor = std::max(Now.Floor, Level);
    }
    if (ordersMemory(I))
      Now.Floor = Now.Used;
    if (Level != 0)
      Ready[&I] = Level;
  }

  const Program &Code;
  DenseMap<const Instruction *, const Request *> Requests;
  DenseMap<const Value *, unsigned> Ready;
  /// The level of the last store to each object.
  SmallDenseMap<const Value *, unsigned> Stores;
  std::vector<Levels> After;
};

IterationOrder orderOf(const Program &Code, const Loop &L) {
  if (any_of(L.blocks(), [](const BasicBlock *Block) {
        return any_of(*Block, ordersMemory);
      }))
    return IterationOrder::Fixed;
  SmallPtrSet<const Value *, 8> Read;
  SmallVector<const Request *> Stores;
  for (const Request &Planned : Code.Requests) {
    if (!L.contains(Planned.Members[0]) || !isGlobal(Code, Planned))
      continue;
    if (Planned.Op == AccessOp::Store)
      Stores.push_back(&Planned);
    else
      Read.insert(baseOf(Planned));
  }
  IterationOrder Order = IterationOrder::Free;
  for (const Request *Store : Stores)
    if (any_of(Read, [&](const Value *Base) {
          return mayOverlap(Base, baseOf(*Store));
        }))
      Order =
          std::max(Order, Store->Accumulates ? IterationOrder::ByAccumulators
                                             : IterationOrder::Fixed);
  return Order;
}

} // namespace

Waits::Waits(const Program &Code) {
  LevelFinder Finder(Code);
  for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id)
    InBlock.push_back(Finder.waitsIn(Id));
  Orders[nullptr] = IterationOrder::Fixed;
  for (const Loop *L : Code.Loops.getLoopsInPreorder())
    Orders[L] = L->isInnermost() ? orderOf(Code, *L) : IterationOrder::Fixed;
}

} // namespace warplint
