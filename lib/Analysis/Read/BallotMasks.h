// Masks that are right by the way that they are made, whatever the data.

#ifndef WARPLINT_LIB_ANALYSIS_READ_BALLOTMASKS_H
#define WARPLINT_LIB_ANALYSIS_READ_BALLOTMASKS_H

#include "Execute/Program.h"

namespace warplint {

/// Whether the mask of the warp call \p Call is a ballot of the lanes that
/// \p Branch lets through to it.
bool hasBallotMask(const Step &Call, BlockId Branch, const Program &Code);

} // namespace warplint

#endif
