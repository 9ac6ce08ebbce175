// The readers of a path that need no order among the warps.

#ifndef WARPLINT_ANALYSIS_BUGS_READERS_H
#define WARPLINT_ANALYSIS_BUGS_READERS_H

#include "Bugs/Addresses.h"
#include "Bugs/HazardLog.h"

namespace warplint {

/// For an access, or the evidence of one.
void checkBounds(const PathTrace &Path, Addresses &Places, EventId Id,
                 HazardLog &Log);
void checkAlignment(const PathTrace &Path, Addresses &Places, EventId Id,
                    HazardLog &Log);

void checkProduct(const PathTrace &Path, EventId Id, HazardLog &Log);

/// For the warp calls and shifts of one warp.
void checkWarpCalls(const PathTrace &Path, const WarpRange &Warp,
                    HazardLog &Log);

/// Of a shuffle: the lane that each active one reads. Nothing if not known.
std::optional<Lanes> sourceLanesOf(const PathTrace &Path, EventId Id);
/// The lanes that take part in a warp call with \p Lane.
LaneMask partnersOf(const PathTrace &Path, EventId Id, unsigned Lane);
/// Those that a shuffle's active lanes may read. Lanes that come to another
/// call with the same mask are among them.
LaneMask readableLanes(const PathTrace &Path, EventId Id, unsigned Lane);

} // namespace warplint

#endif
