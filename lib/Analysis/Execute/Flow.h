// The lanes of one warp that are on their way to a basic block, and the
// branches that brought them there.

#ifndef WARPLINT_ANALYSIS_EXECUTE_FLOW_H
#define WARPLINT_ANALYSIS_EXECUTE_FLOW_H

#include "Execute/Program.h"

namespace warplint {

enum class Side : uint8_t {
  True,
  False,
  /// Flows from both sides were merged, ahead of the branch's own join.
  Both
};

enum class Reachability : uint8_t {
  /// The side runs, so what happens on it can be counted.
  Certain,
  /// It is run to see what it would do.
  Possible
};

/// A branch that a flow has passed, and whose join it has not reached. Only a
/// branch that is open, or at which lanes diverge, makes one.
///
/// Invariants: a flow has at most one fork for each branch. Waiting is not 0
/// only if the lanes diverged there, and LeftOut only if the condition is open.
struct Fork {
  BlockId Block = 0;
  /// Tells the executions of one branch by one warp apart, and the merges of
  /// their sides.
  unsigned Serial = 0;
  /// With Block, names this execution in every warp.
  uint64_t Path = 0;
  /// The same, but alike for all cases of a switch.
  uint64_t IterationPath = 0;
  Side Taken = Side::True;
  /// The condition's, for the values that are merged at the join.
  OpenCondition Test;
  const llvm::Instruction *Source = nullptr;
  Assumption Assumed;
  Reachability Reached = Reachability::Certain;
  /// The flow's mask may be wrong even in a warp that passes every bounds
  /// check, so no figure on this side is exact.
  bool MaskIsApproximate = false;
  /// In truth at most one lane is here, whichever the flow's mask holds.
  bool HoldsOneLane = false;
  /// The lanes that might take this side, but are not run on it.
  LaneMask LeftOut = 0;
  /// They might get to the join by a way that no lane was run on.
  bool HidesWay = false;
  /// How many lanes reached the branch, and how many of them wait for this
  /// flow.
  unsigned NumBefore = 0;
  unsigned Waiting = 0;
};

/// An empty mask means that nothing flows.
struct Flow {
  LaneMask Active = 0;
  /// How often it happens for each run of the loops' current iterations.
  double Weight = 1;
  /// Outermost first.
  llvm::SmallVector<Fork, 0> Forks;
  /// For the phis of the block that it is bound for.
  std::vector<WarpValue> Values;
  /// The last branch that it passed, and in which iteration.
  BlockId LastBranch = NoBlock;
  uint64_t LastIterationPath = 0;

  /// Null if it has none for that branch.
  Fork *forkAt(BlockId Branch) {
    Fork *Found =
        llvm::find_if(Forks, [&](const Fork &F) { return F.Block == Branch; });
    return Found == Forks.end() ? nullptr : Found;
  }
};

/// A flow on an edge.
struct Exit {
  BlockId From = 0;
  BlockId To = 0;
  Flow Lanes;
};

/// An exit test that compares assumed values may take any lanes out of a loop,
/// where a bound takes them from one end.
inline ConditionUniformity uniformityOfExit(const OpenCondition &Test,
                                            const Assumption &Assumed) {
  return Test.Kind == ConditionUniformity::Boundary && Assumed.On != 0
             ? ConditionUniformity::Scattered
             : Test.Kind;
}

} // namespace warplint

#endif
