// Loops, at a cost that does not grow with their trip counts.
//
// 1. One symbolic iteration runs, in which the iteration is a symbol k. A
//    counter is `start + step*k`. Any other loop-carried value is widened
//    (Widening.cpp), and the iteration run again, until the value covers what
//    the body makes of it. This reaches all that any iteration can.
// 2. Its exit tests are solved for the trip count (TripCount.cpp).
// 3. If no figure or branch depends on k, all lanes leave together, and no
//    widened value is used afterwards, it stands for every iteration: its
//    events are weighted by the trip count. `a[k*256 + tid]` ends here.
// 4. Otherwise, if the allowance pays for it, every iteration runs with
//    concrete values, and those events replace it. `if (tid < s)` with `s /= 2`
//    ends here.
// 5. Otherwise a sample of concrete iterations is weighted up to the trip
//    count, and the symbolic iteration stays with weight 0, to show what might
//    happen.

#include "Execute/TripCount.h"
#include "Execute/Walker.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace llvm;

namespace warplint {
namespace {

/// Taken for a loop whose trip count is not known: one that all lanes count up
/// to a size, one that ends soon, and any other.
constexpr int64_t GuessedSize = 256;
constexpr int64_t GuessedFewTrips = 2;
constexpr int64_t GuessedTrips = 16;
constexpr int64_t MostIterations = 160;
/// Enough to meet every bank once.
constexpr int64_t MostSamples = 32;
constexpr int64_t SamplesOfUnknown = 8;
/// Samples of samples add little, so they get this fraction of the allowance.
constexpr int64_t NestedSampling = 16;
/// The part of a loop's allowance that one iteration may spend on inner loops.
constexpr uint64_t IterationsPerAllowance = 12;

class LoopRun {
public:
  LoopRun(Walker &Walk, const Loop &L, Flow Entry,
          const IterationContext &Outside)
      : Walk(Walk), Evaluator(Walk.Evaluator), Code(Walk.Code),
        Events(Walk.Events), L(L), Plan(Code.planOf(&L)),
        Header(Code.Blocks[Plan.Nodes.front()]), Entry(std::move(Entry)),
        Outside(Outside), Root(counterRoot(L.getLoopDepth())),
        ArraysBefore(Evaluator.Locals) {
    Counter =
        Evaluator.Symbols.intern(hash_combine('k', &L, Outside.Path), [&] {
          return Symbol{.Name = "iteration",
                        .From = Root,
                        .Bounds = {0, std::nullopt},
                        .Typical = 1};
        });
  }

  std::vector<Exit> run() {
    std::vector<Exit> Result = runIterations();
    mergeMovedRequests();
    if (LanesMayDropOut)
      Events.assumeOfMasks(SymbolicStart, "every lane stays in the loop");
    // Each iteration may send a lane of its own.
    for (Exit &Out : Result)
      for (Fork &Open : Out.Lanes.Forks)
        Open.HoldsOneLane &= !L.contains(Code.Blocks[Open.Block].Source);
    // Lanes that may have left by one exit may be missing at any.
    for (Exit &Out : Result)
      for (BlockId Block : UncertainExits) {
        Fork *Own = Out.Lanes.forkAt(Block);
        if (!Own)
          Own = &Out.Lanes.Forks.emplace_back(Fork{.Block = Block});
        Own->Reached = Reachability::Possible;
        Own->MaskIsApproximate |= LanesMayDropOut;
      }
    return Result;
  }

  /// As skipIterations().
  std::optional<std::vector<Exit>> skip(int64_t Affordable) {
    const SaveAndRestore Unrecorded(Evaluator.FollowsPath, false);
    runSymbolicIteration();
    const std::optional<TripCount> Count =
        countTrips(Evaluator, L, Counter, Entry.Active, Symbolic);
    const bool IsCounted = Count && Count->Exact &&
                           Count->Tests.size() == Symbolic.OpenExits.size();
    if (Affordable > 0 && (!IsCounted || Count->Most <= Affordable)) {
      Evaluator.Locals = ArraysBefore;
      return std::nullopt;
    }
    Evaluator.recordPath(PathEvent::Kind::Skip, Plan.Nodes.front(),
                         Entry.Active, /*IsSure=*/false);
    if (IsCounted && Count->Most > 0) {
      const SaveAndRestore Recorded(Evaluator.FollowsPath, true);
      Evaluator.Turns += turnOf(L);
      runIterationAt(Count->Most - 1, lanesIn(*Count, Count->Most - 1));
    }
    return leave(Count);
  }

private:
  /// Leaves one event of each request that the compiler moves out of the loop.
  void mergeMovedRequests() {
    const bool IsCertain =
        UncertainExits.empty() && all_of(Entry.Forks, [](const Fork &Open) {
          return Open.Reached == Reachability::Certain;
        });
    SmallDenseSet<unsigned> Made;
    const auto First = Events.Accesses.begin() + SymbolicStart.Accesses;
    auto Kept = First;
    for (AccessEvent &Event : make_range(First, Events.Accesses.end())) {
      if (Code.Requests[Event.RequestIndex].MovedOutOf == &L) {
        if (Event.Count.Weight == 0 || !Made.insert(Event.RequestIndex).second)
          continue;
        Event.Count = {Entry.Weight, IsCertain && !Event.Count.Guessed};
      }
      *Kept++ = Event;
    }
    Events.Accesses.erase(Kept, Events.Accesses.end());
  }

  int64_t guessTrips() const {
    if (Plan.EndsSoon)
      return GuessedFewTrips;
    const auto IsUnitStep = [&](const std::optional<Increment> &Step) {
      if (!Step || Step->Parts.size() != 1)
        return false;
      const auto [Part, Factor] = Step->Parts[0];
      const WarpValue &Gain = Evaluator.Slots[Part];
      return Gain.isConstant() && Gain.Offset.is(1) && std::abs(Factor) == 1;
    };
    const bool IsShared = all_of(Symbolic.OpenExits, [](const auto &Each) {
      return Each.second.Kind == ConditionUniformity::Uniform;
    });
    return IsShared && any_of(Plan.Counters, IsUnitStep) ? GuessedSize
                                                         : GuessedTrips;
  }

  /// Whether an open exit may take some lanes and leave others.
  bool mayDropLanes(BlockId Block, const OpenCondition &Test) const {
    return Test.isIrregular() ||
           (Test.Kind == ConditionUniformity::Uniform &&
            Block != Plan.Nodes.front() && Test.Unsure != Entry.Active);
  }

  /// Notes the exits that may take lanes without our knowing when.
  void noteExits(const IterationResult &Done) {
    for (const auto &[Block, Test] : Done.OpenExits) {
      LanesMayDropOut |= mayDropLanes(Block, Test);
      if (Block != Plan.Nodes.front() || Test.isIrregular())
        UncertainExits.insert(Block);
    }
    for (const Fork &Open : Done.Back.Forks)
      LanesMayDropOut |= (Open.MaskIsApproximate || Open.Test.isIrregular()) &&
                         L.contains(Code.Blocks[Open.Block].Source);
  }

  std::vector<Exit> runIterations() {
    runSymbolicIteration();
    const std::optional<TripCount> Count =
        countTrips(Evaluator, L, Counter, Entry.Active, Symbolic);
    // Concrete iterations may decide the exit tests that were not solved.
    bool OtherExits = false;
    for (const auto &[Block, Test] : Symbolic.OpenExits) {
      if (Count && is_contained(Count->Tests, Block))
        continue;
      OtherExits = true;
      DependsOnIteration |= (resolvableRoots(Test.From) & Root) != 0;
    }
    const bool Exact = Count && Count->Exact;
    if (Exact)
      recordTrips(*Count);

    // The symbolic iteration will not do if it is not like the others, if there
    // are no others, if lanes leave at different times, or if code after the
    // loop needs a value that widening has made inexact.
    const bool Repeats = Symbolic.Back.Active != 0;
    const bool Wanted = DependsOnIteration || !Repeats ||
                        (Exact && Count->Least != Count->Most) ||
                        (Exact && Count->Most == 0) ||
                        (Plan.HasResults && hasWidenedValue());
    const bool Affordable =
        !Repeats ||
        (Count ? Exact && Count->Most <= NumAffordable : NumAffordable > 0);
    if (Wanted && Affordable && runEveryIteration(Count.has_value()))
      return std::move(Exits);

    const int64_t Total = !Count  ? guessTrips()
                          : Exact ? Count->Most
                                  : std::max<int64_t>(Count->Most, 1);
    noteExits(Symbolic);
    // An exit that the iteration alone decides is no check against a size: it
    // does take lanes, in iterations that were not run.
    for (const auto &[Block, Test] : Symbolic.OpenExits)
      LanesMayDropOut |= Test.Kind == ConditionUniformity::Boundary &&
                         (Test.From & ~CounterRoots) == 0 &&
                         !(Count && is_contained(Count->Tests, Block));
    // One iteration cannot show that lanes which left it are absent from the
    // next.
    for (const Exit &Out : Symbolic.Exits)
      if (Out.From != Plan.Nodes.front() &&
          !(Count && is_contained(Count->Tests, Out.From))) {
        LanesMayDropOut |= Out.Lanes.Active != Entry.Active;
        UncertainExits.insert(Out.From);
      }
    extrapolate(Count, Total, Count && Count->Counted && !OtherExits);
    Events.Trips[Counter] = std::max(Events.Trips[Counter], Total);
    Events.scale(SymbolicStart, Events.mark(),
                 {.Guessed = !Plan.EndsSoon && (!Count || OtherExits)});
    if (LanesMayDropOut && (Total > 1 || !Exact))
      for (SyncEvent &Event : drop_begin(Events.Syncs, SymbolicStart.Syncs))
        Event.MaskIsExact = false;
    return leave(Count);
  }

  IterationContext contextOf(std::optional<uint64_t> Iteration) const {
    return {&L,
            hash_combine(Outside.Path, &L, Iteration.value_or(~uint64_t{0})),
            Iteration, Outside.Allowance / IterationsPerAllowance};
  }

  /// The entry of iteration \p K for \p Active, without running those before.
  Flow entryAt(const WarpValue &K, LaneMask Active, uint64_t Path) {
    const Arithmetic Math = Evaluator.math(Active);
    Flow Result = Entry;
    Result.Active = Active;
    for (auto [Phi, Step, Value] :
         zip_equal(Header.Phis, Plan.Counters, Result.Values)) {
      if (!Step) {
        Value = Walk.Widened.widen(*Phi, Value, Active, Path, Root);
        continue;
      }
      WarpValue Gain;
      for (auto [Part, Factor] : Step->Parts)
        Gain = Math.addScaled(Gain, Evaluator.Slots[Part], Factor);
      Value = Math.binary(BinaryOp::Add, Value, Math.multiply(Gain, K),
                          bitsOf(Phi->getType()));
    }
    Evaluator.Locals = ArraysBefore;
    forgetArrays();
    return Result;
  }

  /// The per-thread arrays that the loop writes hold unknown values.
  void forgetArrays() {
    for (ObjectId Id : Plan.Arrays) {
      Evaluator.Locals[Id].forget();
      Evaluator.Locals[Id].ResolvableByConcreteRun |= Root;
    }
  }

  /// Returns whether some widened value failed to cover what came back.
  bool refineWidening(const Flow &Start) {
    const Flow &Back = Symbolic.Back;
    if (Back.Active == 0)
      return false;
    bool Changed = false;
    for (auto [Phi, Step, Before, After] :
         zip_equal(Header.Phis, Plan.Counters, Start.Values, Back.Values))
      if (!Step && !After.Undefined)
        Changed |= Walk.Widened.refine(*Phi, Before, After, Back.Active, Root);
    return Changed;
  }

  /// Whether concrete iterations would know a value that widening does not.
  bool hasWidenedValue() const {
    return !Plan.Arrays.empty() ||
           any_of(zip_equal(Header.Phis, Plan.Counters), [&](const auto &Pair) {
             return !std::get<1>(Pair) &&
                    Walk.Widened.whyLost(*std::get<0>(Pair)) <= Lost::Computed;
           });
  }

  void runSymbolicIteration() {
    const IterationContext Here = contextOf(std::nullopt);
    const Roots Before = Evaluator.RootsToResolve;
    SymbolicStart = Events.mark();
    Flow Start;
    uint64_t Steps = 0;
    do {
      Events.erase(SymbolicStart, Events.mark());
      Evaluator.RootsToResolve &= ~Root;
      Steps = Events.Steps;
      Start = entryAt(WarpValue::symbol(Counter), Entry.Active, Here.Path);
      Symbolic = Walk.runIteration(Start, Here);
    } while (refineWidening(Start));
    SymbolicEnd = Events.mark();
    DependsOnIteration =
        (Evaluator.RootsToResolve & Root) != 0 || !Plan.Arrays.empty();
    Evaluator.RootsToResolve =
        (Evaluator.RootsToResolve & ~Root) | (Before & Root);

    // What it cost says how many concrete iterations the allowance pays for.
    const auto Affordable = static_cast<int64_t>(
        Outside.Allowance / std::max<uint64_t>(Events.Steps - Steps, 1));
    NumAffordable = std::min(MostIterations, Affordable);
    const bool InnerIsSampled =
        any_of(drop_begin(Events.Issued, SymbolicStart.Issued),
               [](const IssueEvent &Event) { return Event.Count.Sampled; });
    NumAffordableSamples =
        InnerIsSampled ? std::min(NumAffordable,
                                  divideCeilSigned(Affordable, NestedSampling))
                       : NumAffordable;
  }

  LaneMask lanesIn(const TripCount &Count, int64_t Iteration) const {
    return lanesWhere(Entry.Active, [&](unsigned Lane) {
      return Count.PerLane[Lane] > Iteration;
    });
  }

  /// Replaces the symbolic iteration's open exit tests with what they come to.
  void recordTrips(const TripCount &Count) {
    for (size_t I = SymbolicStart.Branches; I < SymbolicEnd.Branches; ++I) {
      BranchEvent &Event = Events.Branches[I];
      if (!is_contained(Count.Tests, Event.Block))
        continue;
      // If all lanes agree on this test, it is another exit that parts them.
      const bool Agree = Event.Kind == ConditionUniformity::Uniform &&
                         !Event.PartlyOpen && !Event.diverged();
      const int64_t Spread = Agree ? 0 : Count.Most - Count.Least;
      Event = {.Sequence = Event.Sequence,
               .Block = Event.Block,
               .Run = Event.Run,
               .Warp = Event.Warp,
               .Path = Event.Path,
               .Active = Entry.Active,
               .Taken = Agree ? 0 : lanesIn(Count, Count.Least),
               .Split = Spread == 0   ? Divergence::None
                        : Spread == 1 ? Divergence::First
                                      : Divergence::Repeated,
               .Signature = static_cast<uint64_t>(Count.Most),
               .SameAcross =
                   Agree
                       ? AllLaneBits
                       : Evaluator.math(Entry.Active).sameAcross(Count.PerLane),
               .IsSolved = true};
    }
  }

  /// Runs from the first iteration on, and says whether the loop ended. If so,
  /// that replaces the symbolic iteration; if not, the iterations are left as a
  /// sample.
  bool runEveryIteration(bool EndIsKnown) {
    Evaluator.Locals = ArraysBefore;
    const uint64_t Limit = Events.Steps + (2 * Outside.Allowance);
    Flow Next = Entry;
    const int64_t MostOpenIterations =
        NumAffordableSamples < NumAffordable
            ? std::min(NumAffordableSamples, SamplesOfUnknown)
            : SamplesOfUnknown;
    int64_t NumOpenIterations = 0;
    bool EndIsOpen = false;
    for (NumRun = 0; Next.Active != 0 && NumRun <= MostIterations; ++NumRun) {
      if (NumRun > 0 &&
          (NumOpenIterations >= MostOpenIterations || Events.Steps > Limit))
        break;
      Next.Weight = Entry.Weight;
      IterationResult One =
          Walk.runIteration(std::move(Next), contextOf(NumRun));
      NumOpenIterations += !EndIsKnown && !One.OpenExits.empty() ? 1 : 0;
      EndIsOpen |= !One.OpenExits.empty();
      noteExits(One);
      append_range(Exits, One.Exits);
      Next = std::move(One.Back);
    }
    if (Next.Active != 0) {
      Exits.clear();
      return false;
    }
    Events.erase(SymbolicStart, SymbolicEnd);
    if (EndIsOpen)
      Events.scale(SymbolicStart, Events.mark(), {.Counted = false});
    return true;
  }

  /// Weighs the iterations so that together they stand for \p Total iterations.
  void extrapolate(const std::optional<TripCount> &Count, int64_t Total,
                   bool Counted) {
    auto Weigh = [&](const Trace::Mark &From, double Weight, bool Sampled) {
      Events.scale(From, Events.mark(), {Weight, Counted, Sampled});
    };
    const bool Exact = Count && Count->Exact;
    const int64_t Tail = Exact ? Count->Most - Count->Least : 0;
    // The iterations that all lanes run are alike, and the last few are run
    // with the lanes that are left.
    if (!DependsOnIteration && NumRun == 0 &&
        Tail <= std::min(NumAffordable, MostSamples)) {
      Weigh(SymbolicStart, Total - Tail, false);
      for (int64_t K = Total - Tail; K < Total; ++K) {
        const Trace::Mark Start = Events.mark();
        runIterationAt(K, lanesIn(*Count, K));
        Weigh(Start, 1, false);
      }
      return;
    }

    const int64_t Samples = std::min(
        {Total, NumAffordableSamples, Count ? MostSamples : SamplesOfUnknown});
    // A widened value is known only by running from the first iteration on. So
    // is which lanes are left to meet at a barrier.
    const bool NeedsLanesLeft =
        !UncertainExits.empty() && SymbolicStart.Syncs != SymbolicEnd.Syncs;
    if (NumRun == 0 && Samples > 0 && (hasWidenedValue() || NeedsLanesLeft)) {
      Evaluator.Locals = ArraysBefore;
      for (Flow Next = Entry; NumRun < Samples && Next.Active != 0; ++NumRun)
        Next = Walk.runIteration(std::move(Next), contextOf(NumRun)).Back;
    } else if (NumRun == 0 && Samples > 0) {
      // An odd stride meets every residue of the counter.
      const int64_t Stride = Count ? ((Total / Samples) - 1) | 1 : 1;
      for (; NumRun < Samples; ++NumRun)
        runIterationAt(NumRun * Stride,
                       Exact ? lanesIn(*Count, NumRun * Stride) : Entry.Active);
    }
    // A sample says how often a line runs only if all iterations are alike.
    Counted &=
        Tail == 0 &&
        none_of(drop_begin(Events.Branches, SymbolicStart.Branches),
                [&](const BranchEvent &Event) { return Event.isOpen(); });
    if (Tail != 0)
      Events.assumeOfMasks(SymbolicStart,
                           "a sample of the iterations stands for them all");
    if (NumRun == 0)
      return Weigh(SymbolicStart, Total, true);
    Events.scale(SymbolicStart, SymbolicEnd, {0, Counted, true});
    Weigh(SymbolicEnd,
          static_cast<double>(Count ? Total : std::max(Total, NumRun)) / NumRun,
          true);
  }

  void runIterationAt(int64_t K, LaneMask Active) {
    const IterationContext Here = contextOf(K);
    if (Active != 0)
      Walk.runIteration(entryAt(K, Active, Here.Path), Here);
  }

  /// The exits, when not every iteration was run.
  std::vector<Exit> leave(const std::optional<TripCount> &Count) {
    const bool Exact = Count && Count->Exact;
    // Stands for all the tests that take lanes out.
    WarpValue Leaves;
    Leaves.Identity = Evaluator.ownIdentity();
    for (Exit &Out : Symbolic.Exits) {
      if (Exact && is_contained(Count->Tests, Out.From))
        continue;
      for (const Fork &Open : Out.Lanes.Forks) {
        const ConditionUniformity Kind =
            uniformityOfExit(Open.Test, Open.Assumed);
        if (!L.contains(Code.Blocks[Open.Block].Source))
          continue;
        Leaves.Test.SameAcross &= Open.Test.SameAcross;
        if (Kind > Leaves.Test.Kind) {
          Leaves.Test.Kind = Kind;
          Leaves.Source = Open.Source;
        }
      }
      Exits.push_back(std::move(Out));
    }
    // Lanes may have left in different iterations.
    for (Exit &Out : Exits)
      for (auto [Phi, Value] :
           zip_equal(Code.Blocks[Out.To].Phis, Out.Lanes.Values))
        approximateResult(*Phi, Value, Leaves, Out.Lanes.Active);

    // The pass in which the solved test fails gives the values after the loop.
    if (Exact) {
      const Trace::Mark Start = Events.mark();
      const IterationContext Here = contextOf(Count->Most);
      IterationResult Last = Walk.runIteration(
          entryAt(Count->PerLane, Entry.Active, Here.Path), Here);
      if (Count->Least != Count->Most)
        Events.erase(Start, Events.mark());
      append_range(Exits, Last.Exits);
    }
    forgetArrays();
    return std::move(Exits);
  }

  /// For a value that depends on the iteration in which a lane left.
  void approximateResult(const PHINode &Phi, WarpValue &Value,
                         const WarpValue &Leaves, LaneMask Active) {
    const Arithmetic Math = Evaluator.math(Active);
    const ConditionUniformity Worst = Leaves.Test.Kind;
    if (Value.isLost())
      Value.SameAcross &= Leaves.Test.SameAcross;
    if (Worst <= ConditionUniformity::Uniform ||
        (Math.rootsOf(Value) & Root) == 0)
      return;
    // A pointer that is stepped until it is aligned stays near its start.
    if (Worst == ConditionUniformity::Boundary ||
        (Plan.EndsSoon && Phi.getType()->isPointerTy())) {
      Value.Assumed.Guarded = true;
      Value.Assumed.SameAcross &= Leaves.Test.SameAcross;
      return;
    }
    Value = Math.lose({&Value, &Leaves});
    Value.Assumed.ResolvableByConcreteRun = 0;
    if (Phi.getType()->isIntegerTy(1))
      Value = Evaluator.isNonZero(Active, Value);
  }

  Walker &Walk;
  WarpEvaluator &Evaluator;
  const Program &Code;
  Trace &Events;
  const Loop &L;
  const LoopPlan &Plan;
  const BlockPlan &Header;
  const Flow Entry;
  const IterationContext Outside;
  /// The root of this loop's iteration, and below its symbol.
  const Roots Root;
  const LocalArrays ArraysBefore;
  SymbolId Counter = 0;

  IterationResult Symbolic;
  Trace::Mark SymbolicStart;
  Trace::Mark SymbolicEnd;
  /// Whether a figure or branch in the symbolic iteration depends on the
  /// iteration.
  bool DependsOnIteration = false;
  /// Whether lanes may leave one by one, for a reason other than a bound.
  bool LanesMayDropOut = false;
  /// The exits that lanes may or may not have taken.
  std::set<BlockId> UncertainExits;
  /// How many concrete iterations the allowance pays for, and how many have
  /// run.
  int64_t NumAffordable = 0;
  int64_t NumRun = 0;
  /// How many it pays for if they are only a sample.
  int64_t NumAffordableSamples = 0;
  std::vector<Exit> Exits;
};

} // namespace

std::vector<Exit> runLoop(Walker &Walk, const Loop &L, Flow Entry,
                          const IterationContext &Outside) {
  return LoopRun(Walk, L, std::move(Entry), Outside).run();
}

std::optional<std::vector<Exit>> skipIterations(Walker &Walk, const Loop &L,
                                                Flow Entry,
                                                const IterationContext &Outside,
                                                int64_t Affordable) {
  return LoopRun(Walk, L, std::move(Entry), Outside).skip(Affordable);
}

} // namespace warplint
