#include "Read/Readers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

class Summary {
public:
  Summary(const ReaderInput &From, const AccessKey &Key, AccessEntry &Entry)
      : From(From), Key(Key), Entry(Entry), Result(Entry.Figures) {
    describe();
    weigh();
    if (isBulk(Key.Instruction))
      measureBulk();
    else if (Result.Sureness <= Certainty::Assumed)
      measure();
  }

private:
  void describe() {
    Result.Where = Key.Where->Where;
    Result.InlinedAt = Key.Where->InlinedAt;
    Result.Variable = Key.Where->Variable;
    Result.Memory = Key.Memory;
    Result.Op = Key.Op;
    Result.Instruction = Key.Instruction;
    Result.WidthBytes = Key.WidthBytes;
    const Request &First = From.Code.Requests[Entry.Events[0]->RequestIndex];
    Result.Detail.WarpAggregated = isWarpAggregated(*First.Members[0]);
    Result.Distributed = From.Code.isDistributed(First);
    if (Key.Object < 0)
      return;
    const MemoryObject &Object = From.Code.Objects[Key.Object];
    // Dynamic shared memory is carved up by pointers, whose names say more.
    const auto *Global = dyn_cast_or_null<GlobalVariable>(Object.Definition);
    const bool IsPool =
        Global && Global->isDeclaration() && Key.Memory == Space::Shared;
    if (!Object.Name.empty() && (!IsPool || Result.Variable.empty()))
      Result.Variable = Object.Name;
    if (Key.Memory == Space::Shared && isa<GlobalVariable>(Object.Definition))
      Result.Detail.ArraySymbol = Object.Definition->getName();
    Result.Detail.ArrayOffsetBytes = Object.SharedOffset;
  }

  /// Sets the certainty and the executions.
  void weigh() {
    // A symbolic iteration that is lost says less than concrete iterations that
    // were followed.
    const bool HasConcreteIterations = any_of(
        Entry.Events, [](const AccessEvent *E) { return E->Count.Weight > 0; });
    bool Counted = true;
    Result.Sureness = Certainty::Exact;
    for (const AccessEvent *Event : Entry.Events) {
      const auto [Sureness, Phrase] = From.Costs.certaintyOf(*Event);
      if (Event->Count.Weight == 0 && HasConcreteIterations) {
        Unproven |= Sureness != Certainty::Exact;
        if (Sureness != Certainty::DataDependent)
          continue;
      }
      Counted &= Event->Count.Counted;
      Entry.ResolvableByConcreteRun |= From.Costs.rootsToResolve(*Event);
      Result.Detail.Weight += Event->Count.Weight / From.Events.NumWarps;
      Result.Detail.StrideUnknown |= Event->StrideUnknown;
      Result.Detail.LanesUnknown |= Event->LanesUnknown;
      if (Sureness == Certainty::Unknown &&
          Result.Sureness == Certainty::DataDependent)
        continue;
      if (Sureness > Result.Sureness ||
          (Sureness == Certainty::DataDependent &&
           Result.Sureness == Certainty::Unknown)) {
        Result.Sureness = Sureness;
        Result.Assumptions.clear();
        if (Event->Source)
          Result.DependsOn = From.Sources.accessAt(*Event->Source, false).Where;
      }
      if (!Phrase.empty() && Sureness == Result.Sureness)
        assume(Phrase);
    }
    if (Counted && HasConcreteIterations && !From.Events.CutShort)
      Result.Executions = Result.Detail.Weight;
  }

  void assume(const std::string &Phrase) {
    constexpr size_t MostPhrases = 3;
    Result.Sureness = std::max(Result.Sureness, Certainty::Assumed);
    if (Result.Assumptions.size() < MostPhrases &&
        !is_contained(Result.Assumptions, Phrase))
      Result.Assumptions.push_back(Phrase);
  }

  void measureBulk() {
    double Total = 0;
    double Bytes = 0;
    double Issuers = 0;
    bool IsEven = true;
    std::set<double> Sizes;
    for (const AccessEvent *Event : Entry.Events) {
      const double Weight = Result.Detail.Weight > 0 ? Event->Count.Weight : 1;
      if (Weight == 0)
        continue;
      Total += Weight;
      Bytes += Weight * Event->BulkBytes.value_or(0);
      Issuers += Weight * Event->NumIssuers;
      IsEven &= Event->Count.Counted && !Event->Count.Sampled;
      Sizes.insert(Event->BulkBytes.value_or(0));
    }
    Result.Detail.ActiveLanes = Issuers / Total;
    if (Result.Sureness > Certainty::Assumed)
      return;
    Result.BulkBytes = Sizes.size() == 1 ? *Sizes.begin() : Bytes / Total;
    if (Unproven || (Sizes.size() > 1 && !IsEven))
      assume("a sample of its requests stands for them all");
  }

  void measure() {
    MapVector<const Pattern *, double> Weights;
    const AccessEvent *Worst = nullptr;
    bool Sampled = false;
    bool Counted = true;
    for (const AccessEvent *Event : Entry.Events) {
      const double Weight = Result.Detail.Weight > 0 ? Event->Count.Weight : 1;
      if (Weight == 0)
        continue;
      Weights[Event->Lanes] += Weight;
      Sampled |= Event->Count.Sampled;
      // A guard may cut some requests off, and leave the others.
      Counted &=
          Event->Count.Counted && (!Worst || Event->Guards == Worst->Guards);
      if (!Worst || excessOf(*Event) > excessOf(*Worst))
        Worst = Event;
    }

    double Total = 0;
    double Transactions = 0;
    double Ideal = 0;
    bool Differ = false;
    AccessDetail &Detail = Result.Detail;
    const RequestCost &Cost = costOf(*Worst);
    for (const auto &[Lanes, Weight] : Weights) {
      const PatternCost &Costed = From.Costs.of(*Lanes);
      Total += Weight;
      Transactions += Weight * Costed.Cost->Transactions;
      Ideal += Weight * Costed.Cost->Ideal;
      Detail.ActiveLanes += Weight * Costed.ActiveLanes;
      Detail.DistinctAddresses += Weight * Costed.DistinctAddresses;
      Result.Worst =
          std::max(Result.Worst.value_or(0), Costed.Cost->Transactions);
      Differ |= Costed.Cost != Cost;
      if (Key.Memory == Space::Shared)
        Detail.Patterns.push_back({fromArrayStart(Lanes->Offsets),
                                   Key.WidthBytes,
                                   Weight / From.Events.NumWarps});
    }
    Result.Transactions = Differ ? Transactions / Total : Cost.Transactions;
    Result.Ideal = Differ ? Ideal / Total : Cost.Ideal;
    Result.TransactionBytes = Cost.TransactionBytes;
    Detail.ActiveLanes /= Total;
    Detail.DistinctAddresses /= Total;
    if (Cost.Transactions > Cost.Ideal)
      Detail.LaneStride = describeStride(*Worst->Lanes);
    Result.WorstRequest = Witness{Worst->Warp, iterationOf(*Worst),
                                  fromArrayStart(Worst->Lanes->Offsets),
                                  Cost.Transactions, Cost.Ideal};

    if (Unproven || (Sampled && Differ))
      assume("a sample of the iterations stands for them all");
    else if (Differ && !Counted)
      assume("unknown conditions and trip counts weigh its requests evenly");
    if (From.Events.CutShort)
      assume("the part that was followed stands for the whole");
  }

  const RequestCost &costOf(const AccessEvent &Event) const {
    return *From.Costs.of(*Event.Lanes).Cost;
  }

  int64_t excessOf(const AccessEvent &Event) const {
    const RequestCost &Cost = costOf(Event);
    return int64_t{Cost.Transactions} - Cost.Ideal;
  }

  /// Where a loop was unrolled, each iteration has a request of its own.
  std::optional<uint64_t> iterationOf(const AccessEvent &Event) const {
    std::set<unsigned> Copies;
    for (const AccessEvent *Other : Entry.Events)
      Copies.insert(Other->RequestIndex);
    if (Copies.size() == 1)
      return Event.Iteration;
    return std::distance(Copies.begin(), Copies.find(Event.RequestIndex));
  }

  LaneOffsets fromArrayStart(LaneOffsets Offsets) const {
    for (std::optional<int64_t> &Offset : Offsets)
      if (Offset)
        *Offset -= Result.Detail.ArrayOffsetBytes;
    return Offsets;
  }

  const ReaderInput &From;
  const AccessKey &Key;
  AccessEntry &Entry;
  Access &Result;
  /// The samples of a loop are exact, but its symbolic iteration is not.
  bool Unproven = false;
};

/// With no count of executions, nobody could weigh two widths of one access
/// against each other. So they become one entry, which \p Shares then sums up.
bool foldWidths(Access &Into, double &Shares, Access Other, double Share) {
  const auto Place = [](const Access &A) {
    return std::tie(A.Where, A.InlinedAt, A.Variable, A.Memory, A.Instruction,
                    A.Op);
  };
  if (Place(Into) != Place(Other) || Into.WidthBytes == Other.WidthBytes ||
      Into.Executions || Other.Executions || !Into.factor() ||
      !Other.factor() || Shares + Share == 0)
    return false;
  if (Share * *Other.Transactions > Shares * *Into.Transactions) {
    std::swap(Into, Other);
    std::swap(Shares, Share);
  }
  for (std::optional<double> Access::*Mean :
       {&Access::Transactions, &Access::Ideal})
    Into.*Mean =
        (Shares * *(Into.*Mean) + Share * *(Other.*Mean)) / (Shares + Share);
  Shares += Share;
  Into.Worst = std::max(Into.Worst, Other.Worst);
  Into.Sureness = Certainty::Assumed;
  Into.Assumptions.push_back(fmt::format(
      "it stands for its requests of {} bytes too", Other.WidthBytes));
  Into.Detail.Weight += Other.Detail.Weight;
  Into.Detail.Excess += Other.Detail.Excess;
  append_range(Into.Detail.Patterns, Other.Detail.Patterns);
  return true;
}

} // namespace

bool isWarpAggregated(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && !Update->isFloatingPointOperation() &&
         Update->getOperation() != AtomicRMWInst::Xchg;
}

AccessTable readAccesses(const ReaderInput &From) {
  AccessTable Table;
  // The entries of a request, which may touch other memory in other iterations.
  std::map<std::tuple<unsigned, Space, ObjectId>, SmallVector<AccessEntry *, 1>>
      Served;
  for (const AccessEvent &Event : From.Events.Accesses) {
    auto &Entries = Served[{Event.RequestIndex, Event.Memory, Event.Object}];
    if (Entries.empty()) {
      const Request &Planned = From.Code.Requests[Event.RequestIndex];
      const bool IsStore = Planned.Op == AccessOp::Store;
      std::set<AccessKey> Keys;
      for (const Instruction *Member : Planned.Members)
        Keys.insert({&From.Sources.accessAt(*Member, IsStore),
                     Planned.Instruction, Event.Memory, Event.Object,
                     Planned.WidthBytes, Planned.Op});
      for (const AccessKey &Key : Keys) {
        Entries.push_back(&Table[Key]);
        if (Keys.size() > 1)
          Table[Key].Merged.insert(Keys.begin(), Keys.end());
      }
    }
    for (AccessEntry *Entry : Entries)
      Entry->Events.push_back(&Event);
  }
  for (auto &[Key, Entry] : Table)
    Summary(From, Key, Entry);
  return Table;
}

std::vector<Access> listAccesses(const AccessTable &Table) {
  std::vector<const AccessTable::value_type *> Order;
  for (const auto &Pair : Table)
    Order.push_back(&Pair);
  auto Rank = [](const AccessTable::value_type *Pair) {
    const AccessKey &Key = Pair->first;
    return std::tie(*Key.Where, Key.Instruction, Key.Memory, Key.Object,
                    Key.WidthBytes, Key.Op);
  };
  llvm::sort(Order, [&](auto *A, auto *B) { return Rank(A) < Rank(B); });

  std::vector<Access> Accesses;
  std::map<AccessKey, unsigned> Groups;
  unsigned NumGroups = 0;
  double Shares = 0;
  for (const auto *Pair : Order) {
    const auto &[Key, Entry] = *Pair;
    const double Share =
        Entry.Figures.Detail.Weight / std::max<size_t>(Entry.Merged.size(), 1);
    if (!Accesses.empty() &&
        foldWidths(Accesses.back(), Shares, Entry.Figures, Share))
      continue;
    Shares = Share;
    Accesses.push_back(Entry.Figures);
    if (Entry.Merged.empty())
      continue;
    const unsigned Group = Groups.contains(Key) ? Groups[Key] : ++NumGroups;
    for (const AccessKey &Other : Entry.Merged)
      Groups.try_emplace(Other, Group);
    Accesses.back().Group = Group;
  }
  return Accesses;
}

} // namespace warplint
