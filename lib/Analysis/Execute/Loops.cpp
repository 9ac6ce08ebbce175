// Loops, at a cost that does not grow with their trip counts.
//
// Every loop first runs one general lap, in which the iteration is a symbol k:
// a counter is `start + step*k`, and any other carried value is widened until
// it covers what the lap makes of it. That lap reaches all that any iteration
// can, and its exit tests give the trip count. If no figure or branch in it
// hangs on k, it stands for every iteration. Otherwise real iterations run: all
// of them if they are few, or else a sample.

#include "Execute/Walker.h"

#include "llvm/IR/Instructions.h"

#include <numeric>
#include <set>

using namespace llvm;

namespace warplint {
namespace {

/// Taken for a loop whose trip count is not known.
constexpr int64_t GuessedTrips = 16;
constexpr int64_t MostLaps = 160;
/// Enough to meet every bank once.
constexpr int64_t MostSamples = 32;
constexpr int64_t SamplesOfUnknown = 8;
/// Samples of samples add little, so they get this fraction of the allowance.
constexpr int64_t NestedSampling = 16;
/// The part of a loop's allowance that one lap may spend on inner loops.
constexpr uint64_t LapsPerAllowance = 12;

/// The first k >= 0 at which `Start + Step*k` no longer stands in \p Stays to
/// 0.
std::optional<int64_t> firstFailure(Relation Stays, int64_t Start,
                                    int64_t Step) {
  if (!isInt<62>(Start) || !isInt<62>(Step))
    return std::nullopt;
  switch (Stays) {
  case Relation::Greater:
    return firstFailure(Relation::Less, -Start, -Step);
  case Relation::GreaterEqual:
    return firstFailure(Relation::LessEqual, -Start, -Step);
  case Relation::LessEqual:
    return firstFailure(Relation::Less, Start - 1, Step);
  case Relation::Less:
    if (Start >= 0)
      return 0;
    return Step > 0 ? std::optional(divideCeilSigned(-Start, Step))
                    : std::nullopt;
  case Relation::NotEqual:
    if (Step == 0 || Start % Step != 0 || -Start / Step < 0)
      return std::nullopt;
    return -Start / Step;
  case Relation::Equal:
    break;
  }
  return std::nullopt;
}

/// How often each lane goes round, by one or more exit tests.
struct Trips {
  Lanes PerLane;
  int64_t Least = 0;
  int64_t Most = 0;
  /// Otherwise it holds for a typical block, or a typical outer iteration.
  bool Exact = true;
  bool Counted = true;
  SmallVector<BlockId, 1> Tests;
};

class LoopRun {
public:
  LoopRun(Walker &Walk, const Loop &L, Flow Entry, const Walker::Place &Outside)
      : Walk(Walk), Machine(Walk.Machine), Code(Walk.Code), Events(Walk.Events),
        L(L), Plan(Code.planOf(&L)), Header(Code.Blocks[Plan.Nodes.front()]),
        Entry(std::move(Entry)), Outside(Outside),
        Root(counterRoot(L.getLoopDepth())), ArraysBefore(Machine.Locals) {
    Counter = Machine.Symbols.intern(hash_combine('k', &L, Outside.Path), [&] {
      return Symbol{.Name = "iteration",
                    .From = Root,
                    .Bounds = {0, std::nullopt},
                    .Typical = 1};
    });
  }

  std::vector<Exit> run() {
    std::vector<Exit> Result = runLaps();
    if (LanesDropOut)
      Events.assume(GeneralStart, "every lane stays in the loop");
    // Lanes that may have left by one exit may be missing at the others.
    for (Exit &Out : Result)
      for (BlockId Block : DoubtfulExits) {
        if (Out.From == Block)
          continue;
        Fork *Own = find_if(Out.Lanes.Forks,
                            [&](const Fork &F) { return F.Block == Block; });
        if (Own == Out.Lanes.Forks.end())
          Own = &Out.Lanes.Forks.emplace_back(Fork{.Block = Block});
        Own->Speculative = true;
        Own->Blurred |= LanesDropOut;
      }
    return Result;
  }

private:
  /// Whether an open exit may take some lanes and leave others.
  bool thinsOut(BlockId Block, const Outcome &Test) const {
    return Test.Kind > Doubt::Boundary ||
           (Test.Kind == Doubt::Uniform && Block != Plan.Nodes.front() &&
            Test.Unsure != Entry.Active);
  }

  void noteExits(const Lap &Done) {
    for (const auto &[Block, Test] : Done.OpenExits) {
      LanesDropOut |= thinsOut(Block, Test);
      if (Block != Plan.Nodes.front() || Test.Kind > Doubt::Boundary)
        DoubtfulExits.insert(Block);
    }
    for (const Fork &Open : Done.Back.Forks)
      LanesDropOut |=
          Open.Blurred && L.contains(Code.Blocks[Open.Block].Source);
  }

  std::vector<Exit> runLaps() {
    runGeneralLap();
    const std::optional<Trips> Count = countTrips();
    bool OtherExits = false;
    for (const auto &[Block, Test] : General.OpenExits) {
      if (Count && is_contained(Count->Tests, Block))
        continue;
      OtherExits = true;
      Varies |= (settleable(Test.From) & Root) != 0;
    }
    const bool Exact = Count && Count->Exact;
    if (Exact)
      recordTrips(*Count);

    const bool Repeats = General.Back.Active != 0;
    const bool Wanted =
        Varies || !Repeats || (Exact && Count->Least != Count->Most) ||
        (Exact && Count->Most == 0) || (Plan.HasResults && hasDriftingValue());
    const bool Affordable =
        !Repeats || (Count ? Exact && Count->Most <= Laps : Laps > 0);
    if (Wanted && Affordable && runEveryLap(Count.has_value()))
      return std::move(Exits);

    const int64_t Total = !Count  ? GuessedTrips
                          : Exact ? Count->Most
                                  : std::max<int64_t>(Count->Most, 1);
    noteExits(General);
    // One lap cannot show that lanes which left it are absent from the next.
    for (const Exit &Out : General.Exits)
      if (Out.From != Plan.Nodes.front() &&
          !(Count && is_contained(Count->Tests, Out.From))) {
        LanesDropOut |= Out.Lanes.Active != Entry.Active;
        DoubtfulExits.insert(Out.From);
      }
    standIn(Count, Total, Count && Count->Counted && !OtherExits);
    return leave(Count);
  }

  Walker::Place placeOf(std::optional<uint64_t> Iteration) const {
    return {hash_combine(Outside.Path, &L, Iteration.value_or(~uint64_t{0})),
            Iteration, Outside.Allowance / LapsPerAllowance};
  }

  /// The entry of iteration \p K for \p Active, without running those before.
  Flow entryAt(const WarpValue &K, LaneMask Active, uint64_t Path) {
    const Arithmetic Math = Machine.math(Active);
    Flow Result = Entry;
    Result.Active = Active;
    for (auto [Phi, Step, Value] :
         zip_equal(Header.Phis, Plan.Counters, Result.Values)) {
      if (!Step) {
        Value = widen(*Phi, Value, Active, Path);
        continue;
      }
      WarpValue Gain;
      for (auto [Part, Factor] : Step->Parts)
        Gain = Math.addScaled(Gain, Machine.Slots[Part], Factor);
      Value = Math.binary(BinaryOp::Add, Value, Math.multiply(Gain, K),
                          bitsOf(Phi->getType()));
    }
    Machine.Locals = ArraysBefore;
    forgetArrays();
    return Result;
  }

  void forgetArrays() {
    for (ObjectId Id : Plan.Arrays) {
      Machine.Locals[Id].forget();
      Machine.Locals[Id].Settleable |= Root;
    }
  }

  WarpValue asNumber(const PHINode &Phi, const WarpValue &V, LaneMask Active) {
    return Phi.getType()->isIntegerTy(1) ? choose(Machine.math(Active), V, 1, 0)
                                         : V;
  }

  /// A value that covers \p Phi in any iteration, given its first.
  WarpValue widen(const PHINode &Phi, const WarpValue &First, LaneMask Active,
                  uint64_t Path) {
    const Drift &Seen = Walk.Drifts[&Phi];
    WarpValue Result = WarpValue::lost(Seen.Why, Seen.Source);
    if (Seen.Why == Lost::No)
      Result = WarpValue::symbol(
          Machine.Symbols.intern(hash_combine(&Phi, Path, Seen.Multiple), [&] {
            return Symbol{.From = Root, .Multiple = Seen.Multiple};
          }));
    Result.Assumed = Seen.Assumed;
    Result = Machine.math(Active).add(asNumber(Phi, First, Active), Result);
    if (Result.Why == Lost::Computed)
      Result.Assumed.Settleable |= Root;
    return Phi.getType()->isIntegerTy(1) ? Machine.isNonZero(Active, Result)
                                         : Result;
  }

  /// Returns whether some widened value failed to cover what came back.
  bool learnDrift(const Flow &Start) {
    const LaneMask Active = General.Back.Active;
    if (Active == 0)
      return false;
    const Arithmetic Math = Machine.math(Active);
    bool Changed = false;
    for (auto [Phi, Step, Before, After] : zip_equal(
             Header.Phis, Plan.Counters, Start.Values, General.Back.Values)) {
      if (Step || After.Undefined)
        continue;
      Drift &Seen = Walk.Drifts[Phi];
      const WarpValue Old = asNumber(*Phi, Before, Active);
      const WarpValue Gap = Math.subtract(asNumber(*Phi, After, Active), Old);
      if (!Gap.isUniform()) {
        const Lost Why = std::max(Gap.Why, Lost::Computed);
        Changed |= Why > Old.Why && Why > Seen.Why;
        if (Why > Seen.Why)
          Seen = {Why, Gap.Source};
        continue;
      }
      const int64_t Multiple = std::gcd(Seen.Multiple, Math.multipleOf(Gap));
      Changed |= Multiple != Seen.Multiple ||
                 (Gap.Assumed.On != 0 && Old.Assumed.On == 0) ||
                 (Gap.Assumed.Guarded && !Old.Assumed.Guarded);
      Seen.Multiple = Multiple;
      if (Gap.Assumed.On != 0)
        Seen.Assumed.add(Gap.Assumed);
      Seen.Assumed.Guarded |= Gap.Assumed.Guarded;
      Seen.Assumed.Settleable |= Gap.Assumed.Settleable & Root;
    }
    return Changed;
  }

  bool hasDriftingValue() const {
    return !Plan.Arrays.empty() ||
           any_of(zip_equal(Header.Phis, Plan.Counters), [&](const auto &Pair) {
             return !std::get<1>(Pair) &&
                    Walk.Drifts.lookup(std::get<0>(Pair)).Why <= Lost::Computed;
           });
  }

  void runGeneralLap() {
    const Walker::Place Here = placeOf(std::nullopt);
    const Roots Before = Machine.Unsettled;
    GeneralStart = Events.mark();
    Flow Start;
    uint64_t Steps = 0;
    do {
      Events.erase(GeneralStart, Events.mark());
      Machine.Unsettled &= ~Root;
      Steps = Events.Steps;
      Start = entryAt(WarpValue::symbol(Counter), Entry.Active, Here.Path);
      General = Walk.runLap(&L, Start, Here);
    } while (learnDrift(Start));
    GeneralEnd = Events.mark();
    Varies = (Machine.Unsettled & Root) != 0 || !Plan.Arrays.empty();
    Machine.Unsettled = (Machine.Unsettled & ~Root) | (Before & Root);
    const auto Affordable = static_cast<int64_t>(
        Outside.Allowance / std::max<uint64_t>(Events.Steps - Steps, 1));
    Laps = std::min(MostLaps, Affordable);
    const bool InnerIsSampled =
        any_of(drop_begin(Events.Work, GeneralStart.Work),
               [](const WorkEvent &Event) { return Event.Count.Sampled; });
    SampleLaps =
        InnerIsSampled
            ? std::min(Laps, divideCeilSigned(Affordable, NestedSampling))
            : Laps;
  }

  /// Solves the exit test of \p Block, which the general lap has just run.
  std::optional<Trips> solve(BlockId Id) {
    const BlockPlan &Block = Code.Blocks[Id];
    const auto *Test = dyn_cast<ICmpInst>(Block.Condition);
    if (!Test || !isa<BranchInst>(Block.Source->getTerminator()) ||
        !L.getLoopLatch() ||
        !Code.Dominators.dominates(Block.Source, L.getLoopLatch()))
      return std::nullopt;
    const bool StaysIfTrue = L.contains(Code.Blocks[Block.Edges[0].To].Source);
    const Comparison Stays = comparisonOf(
        StaysIfTrue ? Test->getPredicate() : Test->getInversePredicate(), 64);
    const LaneMask Active = General.Back.Active;
    const Arithmetic Math = Machine.math(Active);
    const WarpValue &Left = Machine.Slots[Code.slotOf(Test->getOperand(0))];
    const WarpValue &Right = Machine.Slots[Code.slotOf(Test->getOperand(1))];
    WarpValue Gap = Math.subtract(Left, Right);
    const auto *Moving =
        find_if(Gap.Terms, [&](const Term &T) { return T.Id == Counter; });
    // A bound such as `min(w, 3)` may take its other side in another iteration.
    if (Gap.isLost() || Moving == Gap.Terms.end() ||
        (Gap.Assumed.Guarded && (Gap.Assumed.Settleable & Root) != 0))
      return std::nullopt;
    const Lanes Step = Moving->Factor;
    Gap.Terms.erase(Moving);
    const Roots Others = Math.rootsOf(Gap);
    if (settleable(Others) != Others || (Others & Root) != 0 ||
        ((Others & BlockRoot) != 0 && !Machine.Run.How.Grid))
      return std::nullopt;

    bool Solved = true;
    Trips Result{.Exact = Gap.Terms.empty() && Gap.Assumed.On == 0 &&
                          !Gap.Assumed.Guarded,
                 .Counted = (Others & CounterRoots) == 0,
                 .Tests = {Id}};
    Result.PerLane =
        Lanes::generate(Entry.Active, [&](unsigned Lane) -> int64_t {
          if (!hasLane(Active, Lane))
            return 0;
          const std::optional<int64_t> Count =
              firstFailure(Stays.Holds, Math.typicalOf(Gap, Lane), Step[Lane]);
          // An unsigned test wraps where a signed one would end.
          auto Wraps = [&](const WarpValue &Side) {
            const auto *Own = find_if(
                Side.Terms, [&](const Term &T) { return T.Id == Counter; });
            const int64_t Gain =
                Own == Side.Terms.end() ? 0 : Own->Factor[Lane];
            const int64_t First = wrappingSub(Math.typicalOf(Side, Lane), Gain);
            return First < 0 ||
                   wrappingAdd(First, wrappingMul(Gain, *Count)) < 0;
          };
          Solved &= Count && (Stays.Signed || (!Wraps(Left) && !Wraps(Right)));
          return Count.value_or(0);
        });
    return Solved ? std::optional(Result) : std::nullopt;
  }

  std::optional<Trips> countTrips() {
    if (General.Back.Active == 0)
      return std::nullopt;
    std::optional<Trips> Result;
    for (const auto &Open : General.OpenExits) {
      std::optional<Trips> One = solve(Open.first);
      if (!One || (Result && Result->Exact && !One->Exact))
        continue;
      if (Result && Result->Exact == One->Exact) {
        One->PerLane =
            Lanes::zip(Entry.Active, One->PerLane, Result->PerLane,
                       [](int64_t A, int64_t B) { return std::min(A, B); });
        One->Tests.append(Result->Tests);
      }
      Result = std::move(One);
    }
    if (Result) {
      Result->Least = INT64_MAX;
      forEachLane(Entry.Active, [&](unsigned Lane) {
        Result->Least = std::min(Result->Least, Result->PerLane[Lane]);
        Result->Most = std::max(Result->Most, Result->PerLane[Lane]);
      });
    }
    return Result;
  }

  LaneMask lanesIn(const Trips &Count, int64_t Iteration) const {
    return lanesWhere(Entry.Active, [&](unsigned Lane) {
      return Count.PerLane[Lane] > Iteration;
    });
  }

  /// Replaces the general lap's open exit tests with what they come to.
  void recordTrips(const Trips &Count) {
    for (size_t I = GeneralStart.Branches; I < GeneralEnd.Branches; ++I) {
      BranchEvent &Event = Events.Branches[I];
      if (!is_contained(Count.Tests, Event.Block))
        continue;
      Event = {.Block = Event.Block,
               .Warp = Event.Warp,
               .Path = Event.Path,
               .Active = Entry.Active,
               .Taken = lanesIn(Count, Count.Least),
               .Parted = Count.Least != Count.Most,
               .Again = Count.Most - Count.Least > 1,
               .Signature = static_cast<uint64_t>(Count.Most)};
    }
  }

  /// Runs from the first iteration on. If the loop ends, that replaces the
  /// general lap; if not, the laps are left as a sample.
  bool runEveryLap(bool EndIsKnown) {
    Machine.Locals = ArraysBefore;
    const uint64_t Limit = Events.Steps + (2 * Outside.Allowance);
    Flow Next = Entry;
    const int64_t MostOpenLaps = SampleLaps < Laps
                                     ? std::min(SampleLaps, SamplesOfUnknown)
                                     : SamplesOfUnknown;
    int64_t OpenLaps = 0;
    bool EndIsOpen = false;
    for (Ran = 0; Next.Active != 0 && Ran <= MostLaps; ++Ran) {
      if (Ran > 0 && (OpenLaps >= MostOpenLaps || Events.Steps > Limit))
        break;
      Next.Weight = Entry.Weight;
      Lap One = Walk.runLap(&L, std::move(Next), placeOf(Ran));
      OpenLaps += !EndIsKnown && !One.OpenExits.empty() ? 1 : 0;
      EndIsOpen |= !One.OpenExits.empty();
      noteExits(One);
      append_range(Exits, One.Exits);
      Next = std::move(One.Back);
    }
    if (Next.Active != 0) {
      Exits.clear();
      return false;
    }
    Events.erase(GeneralStart, GeneralEnd);
    if (EndIsOpen)
      Events.scale(GeneralStart, Events.mark(), {.Counted = false});
    return true;
  }

  /// Weighs the laps so that together they stand for \p Total iterations.
  void standIn(const std::optional<Trips> &Count, int64_t Total, bool Counted) {
    auto Weigh = [&](const Trace::Mark &From, double Weight, bool Sampled) {
      Events.scale(From, Events.mark(), {Weight, Counted, Sampled});
    };
    const bool Exact = Count && Count->Exact;
    const int64_t Tail = Exact ? Count->Most - Count->Least : 0;
    if (!Varies && Ran == 0 && Tail <= std::min(Laps, MostSamples)) {
      Weigh(GeneralStart, Total - Tail, false);
      for (int64_t K = Total - Tail; K < Total; ++K) {
        const Trace::Mark Start = Events.mark();
        runLapAt(K, lanesIn(*Count, K));
        Weigh(Start, 1, false);
      }
      return;
    }

    const int64_t Samples =
        std::min({Total, SampleLaps, Count ? MostSamples : SamplesOfUnknown});
    if (Ran == 0 && Samples > 0 && hasDriftingValue()) {
      Machine.Locals = ArraysBefore;
      for (Flow Next = Entry; Ran < Samples && Next.Active != 0; ++Ran)
        Next = Walk.runLap(&L, std::move(Next), placeOf(Ran)).Back;
    } else if (Ran == 0 && Samples > 0) {
      // An odd stride meets every residue of the counter.
      const int64_t Stride = Count ? ((Total / Samples) - 1) | 1 : 1;
      for (; Ran < Samples; ++Ran)
        runLapAt(Ran * Stride,
                 Exact ? lanesIn(*Count, Ran * Stride) : Entry.Active);
    }
    // A sample says how often a line runs only if all laps are alike.
    Counted &=
        Tail == 0 && none_of(drop_begin(Events.Branches, GeneralStart.Branches),
                             [&](const BranchEvent &Event) {
                               return Event.Kind != Doubt::None;
                             });
    if (Tail != 0)
      Events.assume(GeneralStart,
                    "a sample of the iterations stands for them all");
    if (Ran == 0)
      return Weigh(GeneralStart, Total, true);
    Events.scale(GeneralStart, GeneralEnd, {0, Counted, true});
    Weigh(GeneralEnd,
          static_cast<double>(Count ? Total : std::max(Total, Ran)) / Ran,
          true);
  }

  void runLapAt(int64_t K, LaneMask Active) {
    const Walker::Place Here = placeOf(K);
    if (Active != 0)
      Walk.runLap(&L, entryAt(K, Active, Here.Path), Here);
  }

  /// The exits, when not every lap was run.
  std::vector<Exit> leave(const std::optional<Trips> &Count) {
    const bool Exact = Count && Count->Exact;
    Doubt Worst = Doubt::None;
    const Instruction *Source = nullptr;
    for (Exit &Out : General.Exits) {
      if (Exact && is_contained(Count->Tests, Out.From))
        continue;
      for (const Fork &Open : Out.Lanes.Forks) {
        const Doubt Kind = doubtOfExit(Open.Test, Open.Assumed);
        if (L.contains(Code.Blocks[Open.Block].Source) && Kind > Worst) {
          Worst = Kind;
          Source = Open.Source;
        }
      }
      Exits.push_back(std::move(Out));
    }
    // Lanes may have left in different iterations.
    for (Exit &Out : Exits)
      for (auto [Phi, Value] :
           zip_equal(Code.Blocks[Out.To].Phis, Out.Lanes.Values))
        blurResult(*Phi, Value, Worst, Source, Out.Lanes.Active);

    if (Exact) {
      const Trace::Mark Start = Events.mark();
      const Walker::Place Here = placeOf(Count->Most);
      Lap Last = Walk.runLap(
          &L, entryAt(Count->PerLane, Entry.Active, Here.Path), Here);
      if (Count->Least != Count->Most)
        Events.erase(Start, Events.mark());
      append_range(Exits, Last.Exits);
    }
    forgetArrays();
    return std::move(Exits);
  }

  void blurResult(const PHINode &Phi, WarpValue &Value, Doubt Worst,
                  const Instruction *Source, LaneMask Active) {
    const Arithmetic Math = Machine.math(Active);
    if (Worst <= Doubt::Uniform || (Math.rootsOf(Value) & Root) == 0)
      return;
    if (Worst == Doubt::Boundary) {
      Value.Assumed.Guarded = true;
      return;
    }
    WarpValue Cause;
    Cause.Test.Kind = Worst;
    Cause.Source = Source;
    Value = Math.lose({&Value, &Cause});
    Value.Assumed.Settleable = 0;
    if (Phi.getType()->isIntegerTy(1))
      Value = Machine.isNonZero(Active, Value);
  }

  Walker &Walk;
  Interpreter &Machine;
  const Program &Code;
  Trace &Events;
  const Loop &L;
  const LoopPlan &Plan;
  const BlockPlan &Header;
  const Flow Entry;
  const Walker::Place Outside;
  const Roots Root;
  const LocalArrays ArraysBefore;
  SymbolId Counter = 0;

  Lap General;
  Trace::Mark GeneralStart;
  Trace::Mark GeneralEnd;
  /// Whether a figure or branch in the general lap hangs on the iteration.
  bool Varies = false;
  /// Whether lanes may leave one by one, for a reason other than a bound.
  bool LanesDropOut = false;
  std::set<BlockId> DoubtfulExits;
  /// How many real laps the allowance pays for, and how many have run.
  int64_t Laps = 0;
  int64_t Ran = 0;
  /// How many it pays for if they are only a sample.
  int64_t SampleLaps = 0;
  std::vector<Exit> Exits;
};

} // namespace

std::vector<Exit> runLoop(Walker &Walk, const Loop &L, Flow Entry,
                          const Walker::Place &Outside) {
  return LoopRun(Walk, L, std::move(Entry), Outside).run();
}

} // namespace warplint
