// A trace of runs along one path, as the search for bugs reads it.

#ifndef WARPLINT_ANALYSIS_BUGS_PATHTRACE_H
#define WARPLINT_ANALYSIS_BUGS_PATHTRACE_H

#include "Bugs/Operations.h"
#include "Execute/Trace.h"

namespace warplint {

/// An index into Trace::Path. A warp's events have rising ones.
using EventId = uint32_t;

/// No GPU has more in a block. Of a larger one, these are run.
constexpr unsigned MostWarps = 32;

/// One lane, at one event.
struct Moment {
  EventId Event = 0;
  unsigned Lane = 0;
};

/// The events of one warp of one block.
struct WarpRange {
  EventId Begin = 0;
  EventId End = 0;
  LaneMask Present = 0;
};

class PathTrace {
public:
  PathTrace(const Operations &Ops, const Target &GPU, const Launch &How)
      : Ops(Ops), Code(Ops.Code), GPU(GPU), How(How) {}

  /// Adds a run of the warps that \p Warps has bits for.
  void runBlock(const Dim3 &Index, uint64_t Warps = ~uint64_t{0});

  /// Drops the last run unless its warps went the ways of the first one's.
  /// Returns whether it stays.
  bool keepLastIfAlike();

  const PathEvent &operator[](EventId Id) const { return Events.Path[Id]; }
  /// Null unless it is a watch.
  const Operation *operationOf(EventId Id) const {
    const PathEvent &Event = Events.Path[Id];
    return Event.Is == PathEvent::Kind::Watch ? &Ops.List[Event.Id] : nullptr;
  }
  /// Null unless the event's watch names \p V.
  const WarpValue *valueOf(EventId Id, const llvm::Value *V) const;
  /// Null unless it is also a number in each lane, whatever is assumed.
  const Lanes *numbersOf(EventId Id, const llvm::Value *V) const;
  /// The active lanes whose \p Predicate may be true, and whether it surely is.
  std::pair<LaneMask, bool> lanesOf(EventId Id,
                                    const llvm::Value *Predicate) const;
  const WarpRange &warpOf(EventId Id) const {
    return Runs[Events.Path[Id].Run][Events.Path[Id].Warp];
  }
  const SymbolTable &symbols() const { return Events.SymbolTables.front(); }

  /// The last assumption that the warp made before \p Id; null if none.
  const PathEvent *assumptionBefore(EventId Id) const;
  /// Whether some assumption before \p Id may be there to keep \p Index small,
  /// as `i < n` does for `i`: it varies with nothing that \p Index does not.
  bool mayBeLimited(EventId Id, const llvm::Value *Index) const {
    return isLimited(Id, Code.Sources.of(Index));
  }
  /// The same, for an assumption that is alike in every block.
  bool mayBeLimitedInBlock(EventId Id, const llvm::Value *Index) const {
    const unsigned From = Code.Sources.of(Index);
    return (From & Dependence::Block) != 0 &&
           isLimited(Id, From & ~Dependence::Block);
  }
  /// Whether \p A comes before \p B in the program's order, and whether a loop
  /// around both is then in different iterations.
  std::pair<bool, bool> compare(EventId A, EventId B) const;

  const Operations &Ops;
  const Program &Code;
  const Target &GPU;
  const Launch &How;
  Trace Events;
  /// By run and warp. The range of a warp that was not run is empty.
  std::vector<std::vector<WarpRange>> Runs;

private:
  bool isLimited(EventId Id, unsigned Sources) const;

  /// The events that are assumptions.
  std::vector<EventId> Assumptions;
  /// The first of each warp's with the same Dependence, and that.
  std::vector<std::pair<EventId, unsigned>> Limits;
};

} // namespace warplint

#endif
