// The code that a path has not reached, and the arguments that would reach it.

#ifndef WARPLINT_ANALYSIS_BUGS_TRIALS_H
#define WARPLINT_ANALYSIS_BUGS_TRIALS_H

#include "Bugs/Operations.h"

namespace warplint {

/// The branches on an unknown or on the block, one side of which no warp ran
/// though it holds something to check. \p Reached is by BlockId.
std::vector<BlockId> findUntakenBranches(const Operations &Ops,
                                         const Launch &How,
                                         const std::vector<bool> &Reached);

/// Those, and then the ones whose other side only gives an address or a test
/// another value.
std::vector<BlockId> findBranchesToTry(const Operations &Ops, const Launch &How,
                                       const std::vector<bool> &Reached);

/// An argument and a value that take such a side, if the branch compares the
/// argument with a constant.
std::optional<std::pair<std::string, int64_t>>
argumentToTake(const Program &Code, BlockId Branch,
               const std::vector<bool> &Reached);

} // namespace warplint

#endif
