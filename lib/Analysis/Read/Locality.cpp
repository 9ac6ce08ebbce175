// How the global accesses of one warp relate to each other. A profiler counts
// each instruction alone, so the three loads of a float3 look wasteful although
// together they use every byte, and `in[i]`, `in[i - 1]` look perfect although
// they fetch the same data twice.

#include "Read/Readers.h"

#include "warplint/Hardware/Sizes.h"

using namespace llvm;

namespace warplint {
namespace {

/// How many requests before and after one are its neighbours.
constexpr size_t Reach = 512;

bool isMeasured(const ReaderInput &From, const AccessEvent &Event) {
  return Event.Memory == Space::Global && Event.Lanes &&
         From.Costs.of(*Event.Lanes).Cost;
}

template <typename Fn> void forEachAddress(const AccessEvent &Event, Fn Visit) {
  for (auto [Lane, Offset] : enumerate(Event.Lanes->Offsets))
    if (Offset)
      Visit(Lane, wrappingAdd(Event.Shift, *Offset));
}

class Neighbours {
public:
  Neighbours(const ReaderInput &From, const AccessEvent &Event) : From(From) {
    const Request &Own = From.Code.Requests[Event.RequestIndex];
    // Events are in order of execution, so the nearest ones are at hand.
    const std::vector<AccessEvent> &All = From.Events.Accesses;
    const size_t At = &Event - All.data();
    for (size_t I = At - std::min(At, Reach);
         I < std::min(All.size(), At + Reach); ++I) {
      const AccessEvent &Other = All[I];
      if (Other.Warp == Event.Warp && Other.Base == Event.Base &&
          isMeasured(From, Other) &&
          From.Code.Requests[Other.RequestIndex].Instruction == Own.Instruction)
        Events.push_back(&Other);
    }
  }

  double sectorUse(const AccessEvent &Event) const {
    DenseMap<int64_t, uint32_t> Used;
    // A target may fetch several sectors at once.
    const int64_t Fetched = From.Costs.of(*Event.Lanes).Cost->TransactionBytes;
    forEachAddress(Event, [&](size_t, int64_t At) {
      for (int64_t Byte = 0; Byte < Fetched; Byte += SectorBytes)
        Used[(At / Fetched * Fetched + Byte) / SectorBytes];
    });
    for (const AccessEvent *Other : Events) {
      if (Other->Path != Event.Path)
        continue;
      const unsigned Width = From.Code.Requests[Other->RequestIndex].WidthBytes;
      forEachAddress(*Other, [&](size_t, int64_t At) {
        if (auto Sector = Used.find(At / SectorBytes); Sector != Used.end())
          Sector->second |= firstLanes(Width) << (At & (SectorBytes - 1));
      });
    }
    double Bytes = 0;
    for (const auto &Sector : Used)
      Bytes += llvm::popcount(Sector.second);
    return Bytes / (Used.size() * SectorBytes);
  }

  /// An earlier load that gave most of these bytes to other lanes.
  const AccessEvent *repeated(const AccessEvent &Event) const {
    constexpr unsigned LeastAddresses = 8;
    const PatternCost &Own = From.Costs.of(*Event.Lanes);
    if (Own.DistinctAddresses < LeastAddresses)
      return nullptr;
    DenseMap<int64_t, size_t> Readers;
    forEachAddress(Event, [&](size_t Lane, int64_t At) { Readers[At] = Lane; });
    for (const AccessEvent *Other : Events) {
      if (Other >= &Event)
        break;
      if (Other->Count.Weight == 0)
        continue;
      unsigned Shared = 0;
      forEachAddress(*Other, [&](size_t Lane, int64_t At) {
        const auto Reader = Readers.find(At);
        Shared += Reader != Readers.end() && Reader->second != Lane ? 1 : 0;
      });
      if (From.Costs.of(*Other->Lanes).DistinctAddresses ==
              Own.DistinctAddresses &&
          Own.DistinctAddresses == Own.ActiveLanes &&
          4 * Shared >= 3 * Readers.size())
        return Other;
    }
    return nullptr;
  }

private:
  const ReaderInput &From;
  std::vector<const AccessEvent *> Events;
};

} // namespace

void readLocality(const ReaderInput &From, AccessTable &Table) {
  for (auto &[Key, Entry] : Table) {
    SmallVector<const AccessEvent *> Real;
    for (const AccessEvent *Event : Entry.Events)
      if (isMeasured(From, *Event) && Event->Count.Weight > 0 &&
          Real.size() < 2 && (Real.empty() || Event->Warp == Real[0]->Warp))
        Real.push_back(Event);
    if (Real.empty() || !Entry.Figures.Transactions)
      continue;
    // A load in a loop can repeat itself only from its second run on.
    const AccessEvent &Event = *Real.back();
    const Neighbours Near(From, Event);
    AccessDetail &Detail = Entry.Figures.Detail;
    Detail.SectorUse = Near.sectorUse(Event);
    if (Key.Instruction != MemoryInstruction::Load)
      continue;
    if (const AccessEvent *Earlier = Near.repeated(Event))
      Detail.Repeats =
          From.Sources
              .accessAt(*From.Code.Requests[Earlier->RequestIndex].Members[0],
                        false)
              .Where;
  }
}

} // namespace warplint
