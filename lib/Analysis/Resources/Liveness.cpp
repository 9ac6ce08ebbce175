// A word is live from its definition to its last use, on every path between.
// Each word's stretches are found by walking up from its uses, and summed by
// position.

#include "Resources/Liveness.h"

#include "Resources/Schedule.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Instruction.h"

#include <cmath>
#include <numeric>

namespace warplint {
namespace {

using Kind = Dataflow::Kind;
using Step = Dataflow::Step;

struct Reading {
  StepId Reader = 0;
  /// Which of the reader's operands.
  unsigned Index = 0;
};
using Readings = std::vector<llvm::SmallVector<Reading, 2>>;

/// By word, leaving out the steps that no effect depends on.
Readings findReadings(const Dataflow &Flow) {
  Readings Found(Flow.Words.size());
  std::vector<bool> Needed(Flow.Steps.size());
  std::vector<StepId> Pending;
  auto Need = [&](StepId Id) {
    if (!Needed[Id])
      Pending.push_back(Id);
    Needed[Id] = true;
  };
  for (auto [Id, Each] : llvm::enumerate(Flow.Steps))
    if (Each.Is == Kind::Effect)
      Need(Id);
  while (!Pending.empty()) {
    const StepId Id = Pending.back();
    Pending.pop_back();
    for (auto [Index, Word] : llvm::enumerate(Flow.Steps[Id].Reads)) {
      Found[Word].push_back({Id, static_cast<unsigned>(Index)});
      Need(Flow.Words[Word].Definition);
    }
  }
  return Found;
}

struct Place {
  BlockId Block = 0;
  Position At = 0;
};

Place placeOf(const Dataflow &Flow, Reading Use) {
  const Step &Reader = Flow.Steps[Use.Reader];
  if (Reader.Is != Kind::Merge)
    return {Reader.Block, Reader.At};
  const BlockId Before = Reader.Predecessors[Use.Index];
  return {Before, Flow.Blocks[Before].Last};
}

/// The last place that comes before both on every path.
Place meet(const Dataflow &Flow, Place A, Place B) {
  while (A.Block != B.Block) {
    Place &Later = A.Block > B.Block ? A : B;
    Later.Block = Flow.Blocks[Later.Block].Dominator;
    Later.At = Flow.Blocks[Later.Block].Last;
  }
  return {A.Block, std::min(A.At, B.At)};
}

/// Delays arithmetic until its result is needed, where that frees registers,
/// but never into a loop. If \p Squeezed, so too a load, but not past a write.
void sink(Dataflow &Flow, const Readings &Uses, bool Squeezed) {
  std::vector<unsigned> WritesBefore(Flow.Instructions.size() + 1);
  for (const Step &Each : Flow.Steps)
    if (Each.Is == Kind::Effect)
      WritesBefore[Each.At + 1] =
          Flow.Instructions[Each.At]->mayWriteToMemory();
  std::partial_sum(WritesBefore.begin(), WritesBefore.end(),
                   WritesBefore.begin());
  for (Step &Moved : llvm::reverse(Flow.Steps)) {
    const bool IsLoad = Squeezed && Moved.Is == Kind::Load;
    if (!IsLoad && (Moved.Is != Kind::Arithmetic || Moved.Scratch > 0))
      continue;
    std::optional<Place> First;
    for (unsigned Word = 0; Word < Moved.NumWords; ++Word)
      for (Reading Use : Uses[Moved.FirstWord + Word])
        First =
            meet(Flow, First.value_or(placeOf(Flow, Use)), placeOf(Flow, Use));
    if (!First)
      continue;
    while (First->Block > Moved.Block &&
           Flow.Blocks[First->Block].Loop != Flow.Blocks[Moved.Block].Loop) {
      First->Block = Flow.Blocks[First->Block].Dominator;
      First->At = Flow.Blocks[First->Block].Last;
    }
    if (IsLoad && WritesBefore[First->At] != WritesBefore[Moved.At])
      continue;
    const auto Prolonged = llvm::count_if(Moved.Reads, [&](WordId Word) {
      return llvm::none_of(
          llvm::ArrayRef<Reading>(Uses[Word]).take_front(8),
          [&](Reading Use) { return placeOf(Flow, Use).At >= First->At; });
    });
    const unsigned Freed =
        Flow.Words[Moved.FirstWord].IsPredicate ? 0 : Moved.NumWords;
    if (First->At > Moved.At && Prolonged < Freed) {
      Moved.Block = First->Block;
      Moved.At = First->At;
    }
  }
}

std::vector<Stretch> findStretches(const Dataflow &Flow, const Readings &Uses) {
  std::vector<Stretch> Found;
  // Where the word ends in each block that it reaches.
  std::vector<std::optional<Position>> Ends(Flow.Blocks.size());
  std::vector<BlockId> Reached;
  auto Reach = [&](BlockId Block, Position At) {
    if (!Ends[Block])
      Reached.push_back(Block);
    Ends[Block] = std::max(Ends[Block].value_or(0), At);
  };
  for (WordId Word = 0; Word < Flow.Words.size(); ++Word) {
    if (Flow.Words[Word].IsPredicate)
      continue;
    const Step &Definition = Flow.Steps[Flow.Words[Word].Definition];
    for (Reading Use : Uses[Word])
      Reach(placeOf(Flow, Use).Block, placeOf(Flow, Use).At);
    for (size_t Next = 0; Next < Reached.size(); ++Next)
      if (Reached[Next] != Definition.Block)
        for (BlockId Before : Flow.Blocks[Reached[Next]].Predecessors)
          Reach(Before, Flow.Blocks[Before].Last + 1);
    llvm::sort(Reached);
    for (BlockId Block : Reached) {
      const Position From =
          Block == Definition.Block ? Definition.At : Flow.Blocks[Block].First;
      const Position To =
          std::max(From, *std::exchange(Ends[Block], std::nullopt));
      if (!Found.empty() && Found.back().Word == Word &&
          Found.back().To == From)
        Found.back().To = To;
      else
        Found.push_back({Word, From, To});
    }
    Reached.clear();
  }
  return Found;
}

/// Sums amounts that each hold over a range of positions.
class Tally {
public:
  explicit Tally(const Dataflow &Flow)
      : Changes(Flow.Instructions.size() + 1) {}

  void add(Position From, Position To, double Amount) {
    Changes[From] += Amount;
    Changes[To] -= Amount;
  }

  std::vector<double> sums() const {
    std::vector<double> Sums(Changes.size() - 1);
    std::partial_sum(Changes.begin(), Changes.end() - 1, Sums.begin());
    // Adding and taking away fractions leaves dust.
    for (double &Sum : Sums)
      Sum = std::round(Sum * 100) / 100;
    return Sums;
  }

private:
  std::vector<double> Changes;
};

/// The registers that a live word takes, on average. If \p Squeezed, ptxas has
/// too few, and computes more things anew.
double shareOf(const Step &Made, bool Squeezed) {
  constexpr unsigned MostRemade = 8;
  constexpr unsigned MostRemadePerLane = 3;
  constexpr double Seldom = 0.25;
  if (Made.IsPacked)
    return Squeezed ? Seldom : 0.5;
  if (Made.IsUniform && Made.Remake <= MostRemade)
    return Squeezed ? 0 : Seldom;
  if (!Squeezed)
    return 1;
  return Made.IsUniform                     ? 1 - Seldom
         : Made.Remake <= MostRemadePerLane ? Seldom
                                            : 1;
}

std::vector<double> sharesOf(const Dataflow &Flow, bool Squeezed) {
  std::vector<double> Shares;
  Shares.reserve(Flow.Words.size());
  for (const Dataflow::Word &Each : Flow.Words)
    Shares.push_back(shareOf(Flow.Steps[Each.Definition], Squeezed));
  return Shares;
}

Survivors optimise(Dataflow &Flow, bool Squeezed) {
  const Readings Uses = findReadings(Flow);
  sink(Flow, Uses, Squeezed);
  Survivors Left{.Stretches = findStretches(Flow, Uses)};
  for (auto [Id, Each] : llvm::enumerate(Flow.Steps))
    if (Each.Is == Kind::Effect ||
        llvm::any_of(llvm::ArrayRef(Uses).slice(Each.FirstWord, Each.NumWords),
                     [](const auto &Some) { return !Some.empty(); }))
      Left.Steps.push_back(Id);
  return Left;
}

/// The peak of \p InOrder, less what reordering saves in each region.
double reorderedPeak(const Dataflow &Flow, const Survivors &Left,
                     llvm::ArrayRef<double> Shares,
                     llvm::ArrayRef<double> InOrder) {
  // ptxas does not find the best order.
  constexpr double Missed = 4;
  double Most = 0;
  size_t Next = 0;
  forEachRegion(Flow, Left, Shares, [&](Region &Code, double) {
    const Position From = Flow.Regions[Next++];
    const Position To =
        Next < Flow.Regions.size() ? Flow.Regions[Next] : InOrder.size();
    const double Peak = *llvm::max_element(InOrder.slice(From, To - From));
    if (Peak <= Most)
      return;
    for (auto [At, Each] : llvm::enumerate(Code.Nodes))
      Each.Issue = At + 1;
    const double Before = Code.peak();
    scheduleForMinPressure(Code);
    Most = std::max(Most, Peak - std::max(Before - Code.peak() - Missed, 0.0));
  });
  return Most;
}

/// The live words, and the scratch of the routine that runs.
Tally countInOrder(const Dataflow &Flow, const Survivors &Left,
                   llvm::ArrayRef<double> Shares) {
  std::vector<unsigned> Scratch(Flow.Instructions.size());
  for (StepId Id : Left.Steps)
    Scratch[Flow.Steps[Id].At] =
        std::max(Scratch[Flow.Steps[Id].At], Flow.Steps[Id].Scratch);
  Tally Live(Flow);
  for (auto [At, Count] : llvm::enumerate(Scratch))
    Live.add(At, At + 1, Count);
  for (const Stretch &Each : Left.Stretches)
    Live.add(Each.From, Each.To, Shares[Each.Word]);
  return Live;
}

} // namespace

Liveness measureLiveness(Dataflow &Flow) {
  const Survivors Left = optimise(Flow, /*Squeezed=*/false);
  Liveness Result{
      countInOrder(Flow, Left, sharesOf(Flow, /*Squeezed=*/false)).sums()};
  Result.Peak = llvm::max_element(Result.InOrder) - Result.InOrder.begin();
  for (const Stretch &Each : Left.Stretches)
    if (Each.From <= Result.Peak && Result.Peak < Each.To)
      Result.LiveAtPeak.push_back(Each.Word);
  return Result;
}

double measureMinPressure(Dataflow Flow,
                          llvm::function_ref<bool(Position)> Counts) {
  // What nvcc adds to a loop, such as counters and strides, stays live in it.
  constexpr double ForLoop = 4;
  const Survivors Left = optimise(Flow, /*Squeezed=*/true);
  const std::vector<double> Shares = sharesOf(Flow, /*Squeezed=*/true);
  Tally Least = countInOrder(Flow, Left, Shares);
  for (const Dataflow::Block &Each : Flow.Blocks)
    if (Each.LoopDepth > 0)
      Least.add(Each.First, Each.Last + 1, ForLoop);
  std::vector<double> Sums = Least.sums();
  for (auto [At, Sum] : llvm::enumerate(Sums))
    if (Counts && !Counts(At))
      Sum = 0;
  return reorderedPeak(Flow, Left, Shares, Sums);
}

double measureMaxParallelism(Dataflow Flow) {
  // An unrolled loop also counts the iterations that will remain, and an inner
  // one keeps what it starts from.
  constexpr double ForRemainder = 3;
  constexpr double ForNest = 2;
  double Most = 0;
  forEachRegion(
      Flow, optimise(Flow, /*Squeezed=*/false),
      sharesOf(Flow, /*Squeezed=*/false), [&](Region &Code, double Passing) {
        scheduleForMaxParallelism(Code);
        const Dataflow::Block &Home =
            Flow.Blocks[Code.Nodes.empty() ? 0 : Code.Nodes[0].Does->Block];
        Passing += Home.IsUnrolled ? ForRemainder : 0;
        Passing += Home.LoopDepth > 1 ? ForNest : 0;
        Most = std::max(Most, Passing + Code.peak());
      });
  return Most;
}

} // namespace warplint
