// Loops, for a run along one path. They run from their first iteration, so that
// each follows the one before it as it really would.
//
// - If an unknown decides the end, it is taken to come after a few iterations.
// - If the loop is known to be long, its middle is left out.
// - The warps of a block leave out the same iterations of a loop with barriers.

#include "Execute/Walker.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace warplint {
namespace {

/// Enough to come round a ring of three buffers, and of eight or nine where
/// asynchronous copies fill them.
constexpr int64_t FewIterations = 4;
constexpr int64_t RingIterations = 10;
constexpr int64_t MostIterations = 64;
/// Where each lane's data decides the end, or the allowance is spent.
constexpr int64_t LeastIterations = 2;

class PathLoop {
public:
  PathLoop(Walker &Walk, const Loop &L, const IterationContext &Outside)
      : Walk(Walk), L(L), Plan(Walk.Code.planOf(&L)), Outside(Outside),
        Key(hash_combine(&L, Outside.Path)), FirstStep(Walk.Events.Steps),
        Few(Plan.HasSyncOp ? RingIterations : FewIterations) {}

  std::vector<Exit> run(Flow Next) {
    WarpEvaluator &Evaluator = Walk.Evaluator;
    const SaveAndRestore Turns(Evaluator.Turns);
    const Flow Entry = Next;
    const unsigned ChoicesBefore = Walk.NumAssumedChoices;
    std::vector<Exit> Exits;
    bool WasEnded = false;
    for (int64_t K = 0; Next.Active != 0; ++K) {
      Next.Weight = Entry.Weight;
      if (std::optional<std::vector<Exit>> Rest = skipFrom(K, Next)) {
        append_range(Exits, *Rest);
        return Exits;
      }
      const bool IsLast = NumAssumed >= (isSpent() ? LeastIterations : Few);
      Evaluator.Turns += turnOf(L);
      IterationResult One = Walk.runIteration(
          std::move(Next), {&L, hash_combine(Key, K), K,
                            Outside.Allowance / FewIterations, IsLast});
      WasEnded |= IsLast && One.AssumedExit;
      NumAssumed += One.AssumedExit ? 1 : 0;
      NumOpen += One.OpenExits.empty() ? 0 : 1;
      append_range(Exits, One.Exits);
      Next = std::move(One.Back);
    }
    if (isShared())
      Walk.SkippedFrom.try_emplace(Key, MostIterations);
    // A real last iteration would know itself to be that: `if (k + 1 < n)`.
    if (WasEnded)
      Evaluator.recordPath(
          PathEvent::Kind::Skip, Plan.Nodes.front(), Entry.Active,
          !Plan.HasSyncOp && Walk.NumAssumedChoices == ChoicesBefore);
    return Exits;
  }

private:
  bool isShared() const { return Plan.HasBarrier || Plan.HasSyncOp; }
  uint64_t spent() const { return Walk.Events.Steps - FirstStep; }
  bool isSpent() const { return !isShared() && spent() > Outside.Allowance; }

  /// How many more iterations to run if that ends the loop: 0 to leave out the
  /// rest whatever it is, and nothing to go on without asking.
  std::optional<int64_t> affordableAt(int64_t K) const {
    if (const auto Agreed = Walk.SkippedFrom.find(Key);
        Agreed != Walk.SkippedFrom.end() && Plan.HasBarrier)
      return K == Agreed->second ? std::optional(0) : std::nullopt;
    if (K == MostIterations || NumOpen >= LeastIterations ||
        (K >= LeastIterations && NumAssumed == 0 && isSpent()))
      return 0;
    if (K != Few || NumAssumed != 0)
      return std::nullopt;
    return isShared() || (!Plan.NeedsAllIterations && Plan.Arrays.empty())
               ? FewIterations
               : std::clamp<int64_t>((Outside.Allowance * K / spent()) - K,
                                     LeastIterations, MostIterations - K - 1);
  }

  std::optional<std::vector<Exit>> skipFrom(int64_t K, const Flow &Next) {
    const std::optional<int64_t> Affordable = affordableAt(K);
    if (!Affordable)
      return std::nullopt;
    // What those iterations leave behind is each warp's own.
    auto Exits = skipIterations(
        Walk, L, Next, {Outside.L, hash_combine(Key, K, Walk.Evaluator.Warp)},
        *Affordable);
    if (Exits && isShared())
      Walk.SkippedFrom.try_emplace(Key, K);
    return Exits;
  }

  Walker &Walk;
  const Loop &L;
  const LoopPlan &Plan;
  const IterationContext &Outside;
  const uint64_t Key;
  const uint64_t FirstStep;
  const int64_t Few;
  /// The iterations in which an exit test was assumed, and was left open.
  int64_t NumAssumed = 0;
  int64_t NumOpen = 0;
};

} // namespace

uint64_t turnOf(const Loop &L) {
  const unsigned Above = L.getLoopDepth() * PathEvent::TurnBits;
  return Above <= 64 ? uint64_t{1} << (64 - Above) : 0;
}

std::vector<Exit> followLoop(Walker &Walk, const Loop &L, Flow Entry,
                             const IterationContext &Outside) {
  return PathLoop(Walk, L, Outside).run(std::move(Entry));
}

WarpValue Walker::choosePath(BlockId Id, const WarpValue &Condition,
                             LaneMask Active, std::array<bool, 2> Leaves,
                             const IterationContext &Here,
                             IterationResult &Result) {
  const BlockPlan &Block = Code.Blocks[Id];
  if (!Evaluator.canAssume(*Block.Condition, Condition, Active))
    return Condition;
  WarpValue Usual =
      Evaluator.assumeUsual(*Block.Source->getTerminator(), Condition, Active);
  if (Leaves[0] == Leaves[1]) {
    NumAssumedChoices +=
        (Code.Sources.of(Block.Condition) & Dependence::Thread) == 0 ? 1 : 0;
    return Usual;
  }
  Result.AssumedExit = true;
  if (!Here.IsLast)
    return Usual;
  const LaneMask True = usualLanes(Usual, Active);
  const LaneMask Unsure = Condition.Test.Unsure;
  return booleans(Leaves[0] ? True | Unsure : True & ~Unsure, Active);
}

} // namespace warplint
