// How much of what a block asks of global memory gets past each cache.

#ifndef WARPLINT_ANALYSIS_TIME_REUSE_H
#define WARPLINT_ANALYSIS_TIME_REUSE_H

#include "Execute/Trace.h"
#include "warplint/Hardware/Rates.h"

namespace warplint {

/// How a launch lies on the card.
struct Placement {
  Rates Card;
  /// Its own, or else one that fills the card.
  std::array<double, 3> Grid{1, 1, 1};
  double BlocksPerSM = 1;
  /// What shared memory leaves of the L1 cache.
  double L1Bytes = 0;
  /// The unit in which the L1 cache fetches.
  double FetchBytes = 0;

  double blocks() const { return Grid[0] * Grid[1] * Grid[2]; }
};

/// Of the accesses to one array that the same indices move by the same strides.
/// All are bytes for one block.
struct StreamTraffic {
  /// In the sectors that its requests touch.
  double Asked = 0;
  /// What gets to the L2 cache and to DRAM, and would if no byte were wasted.
  double L2 = 0;
  double LeastL2 = 0;
  double Dram = 0;
  double LeastDram = 0;
  /// The distinct bytes of one block, and of all that run at once.
  double Own = 0;
  double Resident = 0;
};

struct Reuse {
  /// \p SectorsOf gives those of one request, or 0 for an event to leave out.
  Reuse(const Program &Code, const Trace &Events, const Placement &Where,
        llvm::function_ref<double(const AccessEvent &)> SectorsOf);

  std::vector<StreamTraffic> Streams;
  /// For each access event, its stream. Nothing if it was left out.
  std::vector<std::optional<unsigned>> StreamOf;
};

} // namespace warplint

#endif
