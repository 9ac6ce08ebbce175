// An address is a constant for each lane, plus strides times the iterations of
// loops and the indices of the block. The constants of all warps, swept along
// the loops, are the block's footprint: that much reaches the L2 cache if the
// L1 cache holds what is used again. Swept along the blocks that run at about
// the same time too, it is what reaches DRAM.
//
// A symbol that moves an address in an unknown way, such as a loaded row
// number, is taken never to come back to the same data.

#include "Time/Reuse.h"

#include "Time/Footprint.h"
#include "warplint/Hardware/Caches.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/MapVector.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

/// How the symbols of an address move it.
struct Motion {
  std::vector<Sweep> Loops;
  /// The bytes for each step of the block's index.
  std::array<double, 3> Axes{};
  /// Along parts of that index, such as `blockIdx.x / 8`.
  std::vector<Sweep> Parts;
  /// It moves in an unknown way: with a loop, and with the block.
  bool WandersInLoop = false;
  bool WandersInGrid = false;

  auto operator<=>(const Motion &) const = default;
};

struct SplitAddress {
  Motion Moves;
  double OffsetBytes = 0;
  /// Differs between two loops over the same data.
  uint64_t Pass = 0;
  double Iterations = 1;
};

void addTerm(const Trace &Events, const SymbolTable &Symbols, const Term &T,
             SplitAddress &Into) {
  const Symbol &Whole = Symbols[T.Id];
  double Bytes = T.Factor[0];
  SmallVector<SymbolId, 2> Indices;
  for (SymbolId Id :
       Whole.Factors.empty() ? ArrayRef(T.Id) : ArrayRef(Whole.Factors)) {
    if (Symbols[Id].isIndex())
      Indices.push_back(Id);
    else
      Bytes *= Symbols.standIn(Id);
  }
  Motion &Moves = Into.Moves;
  if (Indices.empty()) {
    Into.OffsetBytes += Bytes;
    Moves.WandersInLoop |= (Whole.From & MemoryRoot) != 0;
    Moves.WandersInGrid |= (Whole.From & MemoryRoot) != 0;
    return;
  }
  const SymbolId Id = Indices[0];
  const Symbol &Index = Symbols[Id];
  Bytes = std::abs(Bytes);
  if (const auto Trips = Events.Trips.find(Id);
      Indices.size() == 1 && Trips != Events.Trips.end()) {
    Moves.Loops.push_back({Bytes, static_cast<double>(Trips->second)});
    Into.Iterations *= Trips->second;
    Into.Pass = hash_combine(Into.Pass, Id);
  } else if (Indices.size() == 1 && Events.BlockAxes.contains(Id)) {
    Moves.Axes[Events.BlockAxes.at(Id)] += Bytes;
  } else if (Indices.size() == 1 && Index.Bounds.isFinite()) {
    const double Span =
        static_cast<double>(*Index.Bounds.High) - *Index.Bounds.Low;
    const Sweep Along{Bytes * Index.Multiple,
                      std::floor(Span / Index.Multiple) + 1};
    ((Index.From & CounterRoots) != 0 ? Moves.Loops : Moves.Parts)
        .push_back(Along);
    Moves.WandersInGrid |=
        (Index.From & CounterRoots) != 0 && (Index.From & BlockRoot) != 0;
  } else {
    Moves.WandersInLoop |= (Whole.From & CounterRoots) != 0;
    Moves.WandersInGrid |= (Whole.From & BlockRoot) != 0;
  }
}

SplitAddress split(const Trace &Events, const SymbolicPart &Unknowns) {
  SplitAddress Made;
  const SymbolTable &Symbols = *Unknowns.Symbols;
  for (const Term &T : Unknowns.Terms) {
    const Symbol &S = Symbols[T.Id];
    if (S.IsAllocation)
      continue;
    if (T.Factor.isUniform()) {
      addTerm(Events, Symbols, T, Made);
      continue;
    }
    Made.Moves.WandersInLoop |= (S.From & CounterRoots) != 0;
    Made.Moves.WandersInGrid |= (S.From & BlockRoot) != 0;
  }
  sort(Made.Moves.Loops);
  sort(Made.Moves.Parts);
  return Made;
}

class Stream {
public:
  void add(const AccessEvent &Event, const SplitAddress &Address) {
    constexpr size_t MostRanges = 8192;
    Pass &Own = Passes[Address.Pass];
    Own.Repeats =
        std::max(Own.Repeats, Event.Count.Weight / Address.Iterations);
    ++NumSeen;
    if (NumRanges > MostRanges)
      return;
    ++NumKept;
    NumRanges -= Own.Bytes.size();
    for (const std::optional<int64_t> &Offset : Event.Lanes->Offsets)
      if (Offset)
        Own.Bytes.add(Address.OffsetBytes + Event.Shift + *Offset,
                      Event.Lanes->WidthBytes);
    NumRanges += Own.Bytes.size();
  }

  /// Fills all but Asked. \p IsRead says whether the kernel loads from the
  /// array.
  void measure(const Motion &Moves, bool IsLoad, bool IsRead,
               const Placement &Where, StreamTraffic &Made) const {
    Footprint Constants;
    for (const Pass &Each : make_second_range(Passes))
      Constants.add(Each.Bytes);
    const double Unseen = NumSeen / NumKept;
    const Footprint Block = Constants.swept(Moves.Loops);
    const double Once = Block.bytes(Where.FetchBytes);
    // How often all of it is gone through.
    double Rounds = 0;
    for (const Pass &Each : make_second_range(Passes))
      Rounds +=
          Each.Repeats *
          (Passes.size() == 1
               ? 1
               : Each.Bytes.swept(Moves.Loops).bytes(Where.FetchBytes) / Once);

    const double AtOnce =
        std::min(Where.blocks(), Where.BlocksPerSM * Where.Card.NumSMs);
    const bool IsCommon = Moves.Axes == std::array<double, 3>{} &&
                          Moves.Parts.empty() && !Moves.WandersInGrid;
    const double Neighbours = std::ceil(AtOnce / Where.Card.NumSMs);
    const bool StaysInL1 =
        !Moves.WandersInLoop &&
        Once * Unseen * (IsCommon ? 1 : Neighbours) <= Where.L1Bytes;
    const double ToL2 =
        Unseen * (!StaysInL1 ? Rounds
                  : IsCommon ? 1 / std::ceil(Where.blocks() / Where.Card.NumSMs)
                             : 1);
    const double Asked =
        Made.Asked * std::max(1.0, Where.FetchBytes / SectorBytes);
    Made.Own = Block.bytes(1) * Unseen * (Moves.WandersInLoop ? Rounds : 1);
    Made.L2 = IsLoad ? std::min(Asked, Once * ToL2) : Made.Asked;
    Made.LeastL2 =
        IsLoad ? std::min(Made.L2, Block.bytes(1) * ToL2) : Made.Asked;

    // Half of the L2 cache is taken to be left for data that is used again.
    const double L2Bytes = Where.Card.L2MiB * 1024 * 1024 / 2;
    Share Far = shareOf(Constants, Moves, Where, Where.blocks());
    const double All = Far.Units * Unseen * Where.blocks();
    if (All > L2Bytes && Where.blocks() > 2 * AtOnce)
      Far = shareOf(Constants, Moves, Where, 2 * AtOnce);
    // A toy grid would spread out as it grew.
    const double Growth =
        IsCommon ? 1 : Where.BlocksPerSM * Where.Card.NumSMs / AtOnce;
    Made.Resident = std::min(All, Block.bytes(DramUnitBytes) * Unseen * AtOnce);
    if (All > L2Bytes)
      Made.Resident = Far.Units * Unseen * AtOnce;
    const double ToDram =
        Unseen * (Moves.WandersInLoop || Made.Resident > L2Bytes ? Rounds : 1);
    Made.Resident *= Growth;
    // A sector that is written in part has to be read first.
    const bool IsPartial = !IsRead && Far.Bytes < 0.9 * Far.Sectors;
    Made.Dram =
        std::min(Far.Units * ToDram, 2 * Made.Asked) * (IsPartial ? 2 : 1);
    Made.LeastDram = std::min(Made.Dram, Far.Bytes * ToDram);
    if (IsLoad || Moves.Loops.empty() ||
        Moves.Loops[0].StrideBytes >= SectorBytes)
      return;
    // Lanes that each fill a line of their own over many iterations push each
    // other's lines out of the L2 cache.
    const double Crowding = std::min(1.0, Constants.swept({}).bytes(LineBytes) *
                                              Unseen * AtOnce / L2Bytes);
    if (Moves.Loops[0].StrideBytes > 0)
      Made.Dram = std::max(Made.Dram, Crowding * Crowding * Made.Asked /
                                          SectorBytes * LoneWriteBytes);
  }

private:
  struct Pass {
    Footprint Bytes;
    double Repeats = 1;
  };

  /// One block's part of the footprint of many: in bytes, in whole sectors and
  /// in whole units of DRAM.
  struct Share {
    double Bytes = 0;
    double Sectors = 0;
    double Units = 0;
  };

  /// Of the first \p Blocks blocks of the grid.
  static Share shareOf(const Footprint &Constants, const Motion &Moves,
                       const Placement &Where, double Blocks) {
    std::vector<Sweep> Sweeps = Moves.Loops;
    double Count = 1;
    if (!Moves.WandersInGrid) {
      for (auto [Stride, Extent] : zip_equal(Moves.Axes, Where.Grid)) {
        Sweeps.push_back({Stride, std::min(Extent, std::ceil(Blocks / Count))});
        Count *= Sweeps.back().Count;
      }
      append_range(Sweeps, Moves.Parts);
    }
    const Footprint All = Constants.swept(Sweeps);
    if (!Moves.Parts.empty() && !Moves.WandersInGrid)
      Count = Where.blocks();
    return {All.bytes(1) / Count, All.bytes(SectorBytes) / Count,
            All.bytes(DramUnitBytes) / Count};
  }

  MapVector<uint64_t, Pass> Passes;
  size_t NumRanges = 0;
  double NumSeen = 0;
  double NumKept = 0;
};

} // namespace

Reuse::Reuse(const Program &Code, const Trace &Events, const Placement &Where,
             function_ref<double(const AccessEvent &)> SectorsOf)
    : StreamOf(Events.Accesses.size()) {
  // A sampled loop's symbolic iteration has no weight, and covers the samples.
  DenseMap<unsigned, const AccessEvent *> Symbolic;
  for (const AccessEvent &Event : Events.Accesses)
    if (Event.Count.Weight == 0 && SectorsOf(Event) != 0)
      Symbolic.try_emplace(Event.RequestIndex, &Event);
  DenseMap<std::pair<unsigned, unsigned>, double> Runs;
  for (const AccessEvent &Event : Events.Accesses)
    if (Symbolic.contains(Event.RequestIndex))
      Runs[{Event.RequestIndex, Event.Warp}] += Event.Count.Weight;

  std::map<std::tuple<ObjectId, bool, Motion>, unsigned> Numbers;
  std::vector<Stream> Open;
  DenseMap<const SymbolicPart *, SplitAddress> Splits;
  for (auto [Event, Own] : zip_equal(Events.Accesses, StreamOf)) {
    const double Sectors = SectorsOf(Event);
    if (Sectors == 0)
      continue;
    const AccessEvent *Whole =
        Event.Count.Weight != 0 ? Symbolic.lookup(Event.RequestIndex) : nullptr;
    const AccessEvent &Model = Whole ? *Whole : Event;
    const SymbolicPart *Unknowns = Model.Unknowns;
    if (!Splits.contains(Unknowns))
      Splits[Unknowns] = split(Events, *Unknowns);
    const SplitAddress &Address = Splits[Unknowns];
    const bool IsLoad = Code.Requests[Event.RequestIndex].Op == AccessOp::Load;
    Own =
        Numbers
            .try_emplace({Model.Object, IsLoad, Address.Moves}, Numbers.size())
            .first->second;
    Open.resize(Numbers.size());
    Streams.resize(Numbers.size());
    Streams[*Own].Asked += Event.Count.Weight * Sectors * SectorBytes;
    if (Whole)
      continue;
    AccessEvent Weighed = Event;
    if (Event.Count.Weight == 0)
      Weighed.Count.Weight = Runs[{Event.RequestIndex, Event.Warp}];
    Open[*Own].add(Weighed, Address);
  }
  SmallDenseSet<ObjectId> Read;
  for (const auto &[Object, IsLoad, Moves] : make_first_range(Numbers))
    if (IsLoad)
      Read.insert(Object);
  for (const auto &[Key, Number] : Numbers)
    Open[Number].measure(std::get<Motion>(Key), std::get<bool>(Key),
                         Read.contains(std::get<ObjectId>(Key)), Where,
                         Streams[Number]);
}

} // namespace warplint
