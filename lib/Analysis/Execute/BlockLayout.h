// The order in which a kernel's basic blocks are numbered.

#ifndef WARPLINT_ANALYSIS_EXECUTE_BLOCKLAYOUT_H
#define WARPLINT_ANALYSIS_EXECUTE_BLOCKLAYOUT_H

#include "llvm/Analysis/LoopInfo.h"

namespace warplint {

/// Reverse post-order, but with each loop in one piece. So all of a loop comes
/// before what follows it.
std::vector<const llvm::BasicBlock *> layOutBlocks(const llvm::Function &F,
                                                   const llvm::LoopInfo &Loops);

} // namespace warplint

#endif
