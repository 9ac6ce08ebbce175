// Control flow for one warp.
//
// Blocks run in reverse post-order, each once for all the flows that reach it;
// so lanes that diverge have reconverged by the time that their join runs. An
// inner loop is one node in that order, and Loops.cpp runs it.
//
//   Walker.cpp    the order of the blocks
//   Branches.cpp  one flow to two
//   Joins.cpp     two flows to one
//   Loops.cpp     which iterations run, and what they stand for
//   PathLoops.cpp the same, for a run along one path

#ifndef WARPLINT_ANALYSIS_EXECUTE_WALKER_H
#define WARPLINT_ANALYSIS_EXECUTE_WALKER_H

#include "Execute/Flow.h"
#include "Execute/Widening.h"

#include "llvm/ADT/SmallSet.h"

namespace warplint {

/// Where one pass over a loop's body, or over the kernel, stands.
struct IterationContext {
  /// Null for the code outside all loops.
  const llvm::Loop *L = nullptr;
  /// These two are described at ExecutionContext.
  uint64_t Path = 0;
  std::optional<uint64_t> Iteration;
  /// The steps that a loop entered from here may take.
  uint64_t Allowance = 0;
  /// Along one path: an open exit test is taken to end the loop.
  bool IsLast = false;
};

/// What comes out of such a pass.
struct IterationResult {
  /// The lanes that go round again.
  Flow Back;
  std::vector<Exit> Exits;
  /// The loop's own exit tests that were open. Unsure holds all their lanes.
  std::vector<std::pair<BlockId, OpenCondition>> OpenExits;
  /// Along one path: the outcome of an exit test was assumed.
  bool AssumedExit = false;
};

class Walker {
public:
  Walker(WarpEvaluator &Evaluator, uint64_t StepLimit)
      : Evaluator(Evaluator), Code(Evaluator.Code), Events(Evaluator.Events),
        StepLimit(StepLimit), Pending(Code.Blocks.size()),
        LastWeight(Code.Blocks.size()) {}

  /// One pass over the body of `Here.L`, or over the kernel.
  IterationResult runIteration(Flow Entry, const IterationContext &Here);

  WarpEvaluator &Evaluator;
  const Program &Code;
  Trace &Events;
  Widening Widened{Evaluator};
  /// Along one path: the iteration from which the first warp left out the rest
  /// of a loop with barriers, by the loop and its IterationContext::Path.
  llvm::DenseMap<uint64_t, int64_t> SkippedFrom;
  /// How often a choice of the whole block was assumed, other than a loop's
  /// end.
  unsigned NumAssumedChoices = 0;

private:
  /// One execution of a two-way branch. A switch is a chain of these.
  struct BranchSite {
    BlockId Block = 0;
    /// Tells the cases of a switch apart.
    unsigned Case = 0;
    /// Whether the true side, and the false one, leaves the loop.
    std::array<bool, 2> Leaves = {};
    const IterationContext &Here;

    bool leavesLoop() const { return Leaves[0] || Leaves[1]; }
    uint64_t path() const { return llvm::hash_combine(Here.Path, Case); }
  };

  // Walker.cpp
  void runBlock(BlockId Id, Flow Lanes, const IterationContext &Here,
                IterationResult &Result);
  void runTerminator(BlockId Id, Flow Lanes, const IterationContext &Here,
                     IterationResult &Result);
  /// No lane went to \p Untaken, but those left out of \p Lanes might. Until
  /// their join they would meet flows that never passed their branch.
  void markHiddenWay(BlockId Untaken, const Flow &Lanes);
  void deliver(Exit Arrival, const llvm::Loop *L, IterationResult &Result);

  // Branches.cpp
  /// The flows for a true and for a false \p Condition.
  std::array<Flow, 2> branch(const BranchSite &Site, const Flow &Lanes,
                             const WarpValue &Condition,
                             IterationResult &Result);
  BranchEvent recordBranch(const BranchSite &Site, const Flow &Lanes,
                           const WarpValue &Condition);
  void noteOpenCondition(const BranchSite &Site, const OpenCondition &Test,
                         const Assumption &Assumed);

  // PathLoops.cpp
  /// \p Condition, decided if the path may assume its outcome. \p Leaves says
  /// of its true and its false side whether it leaves the loop.
  WarpValue choosePath(BlockId Id, const WarpValue &Condition, LaneMask Active,
                       std::array<bool, 2> Leaves, const IterationContext &Here,
                       IterationResult &Result);

  // Joins.cpp
  /// Ends the branches that join at \p At.
  void closeForks(Flow &Lanes, BlockId At);
  /// Merges two flows that are both bound for the block \p At.
  void merge(Flow &Into, Flow From, BlockId At);

  const uint64_t StepLimit;
  /// By block: what waits to run it, and the weight with which it last ran.
  std::vector<Flow> Pending;
  std::vector<double> LastWeight;
  /// The blocks that this warp's left-out lanes may get to, and the joins that
  /// they are bound for.
  llvm::DenseMap<BlockId, llvm::SmallSet<BlockId, 2>> HiddenWays;
  unsigned NextSerial = 0;
};

/// Runs all iterations of \p L, or what stands for them, and returns the flows
/// that leave it.
std::vector<Exit> runLoop(Walker &Walk, const llvm::Loop &L, Flow Entry,
                          const IterationContext &Outside);

/// The same along one path.
std::vector<Exit> followLoop(Walker &Walk, const llvm::Loop &L, Flow Entry,
                             const IterationContext &Outside);

/// Along one path: leaves out the iterations from \p Entry on, but for the last
/// one if it can count them. Declines if \p Affordable is not 0, unless there
/// are known to be more than that.
std::optional<std::vector<Exit>> skipIterations(Walker &Walk,
                                                const llvm::Loop &L, Flow Entry,
                                                const IterationContext &Outside,
                                                int64_t Affordable);

/// What an iteration of \p L adds to PathEvent::Turns.
uint64_t turnOf(const llvm::Loop &L);

} // namespace warplint

#endif
