// Looks for a witness to each barrier that may be missed: a real block, and
// values for the unknown arguments, under which some threads are seen to miss
// it.

#ifndef WARPLINT_LIB_ANALYSIS_MISSEDSYNCS_H
#define WARPLINT_LIB_ANALYSIS_MISSEDSYNCS_H

#include "Read/Readers.h"

namespace warplint {

/// \p Main is the run of \p How in which the block's index is unknown.
/// \p Possible is what a run that leaves no lane out has found, if one was
/// needed.
std::vector<MissedSync> findMissedSyncs(const ReaderInput &Main,
                                        const Launch &How,
                                        std::vector<MissedSync> Possible);

} // namespace warplint

#endif
