// A kernel, arranged for the executor: only the instructions that addresses and
// branches depend on, with numbered values, in an order in which lanes that
// diverge reconverge.

#ifndef WARPLINT_ANALYSIS_EXECUTE_PROGRAM_H
#define WARPLINT_ANALYSIS_EXECUTE_PROGRAM_H

#include "Execute/Butterflies.h"
#include "Execute/Dependence.h"
#include "Execute/LoopCounters.h"
#include "Execute/MemoryObjects.h"
#include "Execute/Requests.h"
#include "Prepare/Builtins.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassManager.h"

namespace warplint {

/// The number of an IR value.
using Slot = unsigned;
/// The number of a basic block, in the order of layOutBlocks().
using BlockId = unsigned;
constexpr BlockId NoBlock = ~0U;

/// An instruction that the executor runs.
struct Step {
  const llvm::Instruction *I = nullptr;
  /// Whether its result, or what it stores in a per-thread array, is needed.
  bool Computes = false;
  Slot Result = 0;
  /// Filled if it computes.
  llvm::SmallVector<Slot, 3> Operands;
  CallMeaning Call;
  /// Indices into Program::Requests.
  llvm::SmallVector<unsigned, 1> Requests;
  /// An index into Program::Watches.
  std::optional<unsigned> Watched;
};

/// An instruction at which a run along one path records some values.
struct Watch {
  const llvm::Instruction *At = nullptr;
  llvm::SmallVector<const llvm::Value *, 2> Values;
  /// A loop around it should run to its end, if that is affordable.
  bool NeedsAllIterations = false;
};

struct Edge {
  BlockId To = 0;
  /// What each of the target's phis receives.
  llvm::SmallVector<Slot, 2> Incoming;
};

struct BlockPlan {
  const llvm::BasicBlock *Source = nullptr;
  std::vector<const llvm::PHINode *> Phis;
  std::vector<Step> Steps;
  /// In the order of the terminator's successors.
  llvm::SmallVector<Edge, 2> Edges;
  /// Of a conditional branch or a switch.
  const llvm::Value *Condition = nullptr;
  /// The immediate dominator.
  BlockId Dominator = NoBlock;
  /// The immediate post-dominator, where lanes that diverge here reconverge.
  BlockId Join = NoBlock;
};

/// What a counter gains in each iteration: multiples of invariant values.
struct Increment {
  llvm::SmallVector<std::pair<Slot, int64_t>, 1> Parts;
};

struct LoopPlan {
  /// Its own blocks and the headers of the loops directly in it, in order.
  std::vector<BlockId> Nodes;
  /// For each phi of the header; nothing if it is not a counter.
  std::vector<std::optional<Increment>> Counters;
  /// The per-thread arrays that it writes and that the executor follows.
  std::vector<ObjectId> Arrays;
  /// Whether code after it needs a value from it.
  bool HasResults = false;
  /// Whether it has a barrier, and whether it has a marker of emitSync().
  bool HasBarrier = false;
  bool HasSyncOp = false;
  /// It retries an atomic, or runs until a counter is aligned.
  bool EndsSoon = false;
  /// Some watch in it does.
  bool NeedsAllIterations = false;
};

class Program {
public:
  /// It may use the analyses of the program, which has no blocks yet.
  using WatchPlanner = llvm::function_ref<std::vector<Watch>(const Program &)>;

  /// \p Kernel must have been through the `lower-for-executor` pipeline. With
  /// \p PlanWatches it is for runs along one path, and has no requests.
  Program(llvm::Function &Kernel, const KernelDecl &Decl,
          WatchPlanner PlanWatches = nullptr);

  bool needs(const llvm::Value *V) const { return Slots.contains(V); }
  Slot slotOf(const llvm::Value *V) const { return Slots.at(V); }
  BlockId idOf(const llvm::BasicBlock *Block) const { return Ids.at(Block); }
  /// Whether threads of one block may differ in the condition of \p Id.
  bool dependsOnThread(BlockId Id) const {
    return dependsOnThread(Blocks[Id].Condition);
  }
  bool dependsOnThread(const llvm::Value *V) const {
    return (Sources.of(V) & (Dependence::Thread | Dependence::ThreadChoice)) !=
           0;
  }
  /// Whether it may reach the shared memory of another block.
  bool isDistributed(const Request &Planned) const {
    return Planned.Distributed ||
           (Sources.of(Planned.Address) & Dependence::Mapped) != 0;
  }
  /// Null stands for the code outside all loops.
  const LoopPlan &planOf(const llvm::Loop *L) const { return Plans.at(L); }

  void print(llvm::raw_ostream &OS) const;

  const llvm::Function &Kernel;
  const KernelDecl &Decl;
  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  MemoryObjects Objects;
  Dependence Sources;
  std::vector<Request> Requests;
  std::vector<Watch> Watches;
  std::vector<BlockPlan> Blocks;
  Butterflies Reductions;
  /// By slot.
  std::vector<const llvm::Value *> Values;

private:
  Slot need(const llvm::Value *V);
  void findNeededValues();
  void planBlock(BlockPlan &Plan,
                 const llvm::DenseMap<const llvm::Instruction *,
                                      llvm::SmallVector<unsigned, 1>> &Issued);
  void planLoop(const llvm::Loop &L);

  llvm::DenseMap<const llvm::Value *, Slot> Slots;
  llvm::DenseMap<const llvm::BasicBlock *, BlockId> Ids;
  llvm::DenseMap<const llvm::Loop *, LoopPlan> Plans;
  llvm::DenseMap<const llvm::Instruction *, unsigned> WatchAt;
  LoopCounters Increments;
};

struct ProgramAnalysis : llvm::AnalysisInfoMixin<ProgramAnalysis> {
  using Result = std::unique_ptr<Program>;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
  static llvm::AnalysisKey Key;
};

} // namespace warplint

#endif
