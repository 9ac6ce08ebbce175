// Follows what each lane computes from what it loads, without its value. Two
// questions rest on that: whether two stores write the same, and whether a
// value that nothing defines reaches global memory.

#ifndef WARPLINT_ANALYSIS_BUGS_DATAFLOW_H
#define WARPLINT_ANALYSIS_BUGS_DATAFLOW_H

#include "Bugs/HazardLog.h"

#include <deque>

namespace warplint {

struct Datum {
  /// Equal if the values are. 0 if it is not known.
  uint64_t Identity = 0;
  /// What DataFlow::undefined() gave for a value that it depends on; else 0.
  uint32_t Undefined = 0;
  /// That is only one of its elements.
  bool IsPartial = false;
};

/// The part of a hazard that says why a value is not defined.
struct UndefinedCause {
  Hazard::Kind Is = Hazard::Kind::Uninitialized;
  Space Memory = Space::Shared;
  Element Touched;
  int64_t Value = 0;
  int64_t Limit = 0;
};

/// For one block, whose events it is shown in the order of the replay. The
/// operations must follow the data.
class DataFlow {
public:
  DataFlow(const PathTrace &Path, HazardLog &Log) : Path(Path), Log(Log) {}

  /// For every event but an access to memory.
  void visit(EventId Id);

  Datum valueOf(Moment At, const llvm::Value *V);
  /// Gives the event's instruction its result in one lane.
  void setResult(Moment At, Datum Result);
  /// What a store leaves in memory. In global memory, that is a result.
  Datum store(Moment At, const AccessFacts &Facts, Space Memory);

  /// Names a value that is not defined. \p Cause is logged if it reaches a
  /// result.
  uint32_t undefined(Moment At, UndefinedCause Cause);

private:
  struct WarpData {
    llvm::DenseMap<const llvm::Value *, std::vector<Datum>> Values;
    /// By lane: the last block that it ran, and whether it surely did.
    std::array<std::pair<const llvm::BasicBlock *, bool>, 64> From{};
    /// The branches on undefined values whose join is still to come.
    std::vector<std::pair<BlockId, std::vector<uint32_t>>> Choices;
  };

  WarpData &dataOf(EventId Id) { return Warps[Path[Id].Warp]; }
  void enterBlock(EventId Id);
  void shuffle(EventId Id);
  Datum compute(Moment At, const Operation &Op);
  /// Makes \p Result depend on the undefined values that chose the way here.
  void addChoices(Moment At, Datum &Result);

  const PathTrace &Path;
  HazardLog &Log;
  std::array<WarpData, MostWarps> Warps;
  std::deque<std::pair<Moment, UndefinedCause>> Causes;
};

/// An identity made of others, which is not known if one of them is not.
inline uint64_t combineIdentities(uint64_t A, uint64_t B) {
  return A == 0 || B == 0 ? 0 : llvm::hash_combine(A, B) | 1;
}

} // namespace warplint

#endif
