// Control flow for one warp.
//
// Blocks run in reverse post-order, a loop at a time, each with all the lanes
// that reach it; so lanes that part meet again at the join. A lane whose way
// is not known goes both ways, and its values are united where the ways meet.

#ifndef WARPLINT_ANALYSIS_EXECUTE_WALKER_H
#define WARPLINT_ANALYSIS_EXECUTE_WALKER_H

#include "Execute/Interpreter.h"

namespace warplint {

/// A branch whose sides have not met again.
struct Fork {
  BlockId Block = 0;
  /// Tells the executions of one branch apart.
  unsigned Serial = 0;
  /// With Block, names this execution in every warp.
  uint64_t Path = 0;
  /// Names the iteration, which the cases of a switch share.
  uint64_t Iteration = 0;
  /// 0 or 1, or 2 once ways from both sides are united.
  uint8_t Side = 0;
  Outcome Test;
  const llvm::Instruction *Source = nullptr;
  Assumption Assumed;
  /// This side is a possibility, not known to be taken.
  bool Speculative = false;
  bool Blurred = false;
  /// Those that might take this side, are not run on it, and have not rejoined.
  LaneMask LeftOut = 0;
  /// The lanes before the branch, and how many of them are known to wait.
  unsigned Before = 0;
  unsigned Waiting = 0;
};

/// An exit that rests on a guess may take any lanes, unlike a bound.
inline Doubt doubtOfExit(const Outcome &Test, const Assumption &Assumed) {
  return Test.Kind == Doubt::Boundary && Assumed.On != 0 ? Doubt::Scattered
                                                         : Test.Kind;
}

/// The lanes that are on their way to a block.
struct Flow {
  LaneMask Active = 0;
  double Weight = 1;
  llvm::SmallVector<Fork, 0> Forks;
  /// For the block's phis.
  std::vector<WarpValue> Values;
  /// The last branch that they passed, and in which iteration.
  BlockId LastBranch = NoBlock;
  uint64_t LastIteration = 0;
};

struct Exit {
  BlockId From = 0;
  BlockId To = 0;
  Flow Lanes;
};

/// One pass over a loop's body.
struct Lap {
  /// Active is empty if no lane goes round again.
  Flow Back;
  std::vector<Exit> Exits;
  /// The loop's own exits whose outcome was open.
  std::vector<std::pair<BlockId, Outcome>> OpenExits;
};

/// What a loop-carried value that is no counter was seen to do. It only ever
/// gets more general, so what one warp learns serves the next.
struct Drift {
  Lost Why = Lost::No;
  const llvm::Instruction *Source = nullptr;
  /// If it is not lost: all lanes move alike, by a multiple of this.
  int64_t Multiple = 1024;
  Assumption Assumed;
};

class Walker {
public:
  Walker(Interpreter &Machine, uint64_t StepLimit)
      : Machine(Machine), Code(Machine.Code), Events(Machine.Events),
        StepLimit(StepLimit), Pending(Code.Blocks.size()),
        LastWeight(Code.Blocks.size()) {}

  void runWarp(uint64_t StepAllowance);

  /// Where a lap stands among the iterations of the loops around it.
  struct Place {
    uint64_t Path = 0;
    std::optional<uint64_t> Iteration;
    /// The steps that a loop entered from here may take.
    uint64_t Allowance = 0;
  };

  /// A null loop is the whole kernel.
  Lap runLap(const llvm::Loop *L, Flow Entry, const Place &Here);

  Interpreter &Machine;
  const Program &Code;
  Trace &Events;
  llvm::DenseMap<const llvm::PHINode *, Drift> Drifts;

private:
  void runBlock(BlockId Id, Flow Lanes, const llvm::Loop *L, const Place &Here,
                Lap &Result);
  Moment momentOf(const Flow &Lanes, const Place &Here) const;
  /// The flows for a true and a false \p Condition. \p Exits says which of
  /// them leave the loop.
  std::array<Flow, 2> branch(BlockId Id, const Flow &Lanes,
                             const WarpValue &Condition,
                             std::array<bool, 2> Exits, const llvm::Loop *L,
                             const Place &Here, unsigned Case, Lap &Result);
  void deliver(Exit Arrival, const llvm::Loop *L, Lap &Result);
  void unite(Flow &Into, Flow From, BlockId At);

  const uint64_t StepLimit;
  std::vector<Flow> Pending;
  std::vector<double> LastWeight;
  unsigned NextSerial = 0;
};

/// Runs all iterations of \p L, or what stands for them.
std::vector<Exit> runLoop(Walker &Walk, const llvm::Loop &L, Flow Entry,
                          const Walker::Place &Outside);

} // namespace warplint

#endif
