// The cache's upkeep, which nobody waits for.

#ifndef WARPLINT_DRIVER_BACKGROUND_H
#define WARPLINT_DRIVER_BACKGROUND_H

#include "warplint/Cache/Store.h"
#include "warplint/Support/Workers.h"

#include "llvm/ADT/ArrayRef.h"

namespace warplint {

/// Leaves a process behind that precompiles the headers that were most wanted,
/// prunes the folder and ends. It holds the folder's lock, and no other
/// descriptor of ours.
void tidyInBackground(const Store &Disk, llvm::ArrayRef<std::string> Wanted,
                      const WorkerLimits &Limits);

} // namespace warplint

#endif
