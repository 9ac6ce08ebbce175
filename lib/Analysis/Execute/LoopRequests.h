// What the compiler does with the requests in a loop.

#ifndef WARPLINT_ANALYSIS_EXECUTE_LOOPREQUESTS_H
#define WARPLINT_ANALYSIS_EXECUTE_LOOPREQUESTS_H

#include "Execute/Requests.h"

namespace warplint {

/// Sets MovedOutOf, Accumulates and WalksRange, and drops the loads whose value
/// is still in a register.
void planLoopRequests(std::vector<Request> &Requests,
                      const MemoryObjects &Objects, const llvm::LoopInfo &Loops,
                      const llvm::DominatorTree &Dominators);

} // namespace warplint

#endif
