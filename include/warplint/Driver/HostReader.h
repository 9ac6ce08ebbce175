// Reads the hosts that jobs ask for, each once, or takes them from the cache.

#ifndef WARPLINT_DRIVER_HOSTREADER_H
#define WARPLINT_DRIVER_HOSTREADER_H

#include "warplint/Cache/Store.h"
#include "warplint/Project/Job.h"
#include "warplint/Support/Workers.h"

namespace warplint {

/// Reads in workers, and applies the hosts to \p Jobs. One that crashes or hits
/// a limit says nothing, and its jobs get a remark. \p Cache may be null.
void resolveHosts(llvm::MutableArrayRef<FileJob> Jobs, const Store *Cache,
                  const WorkerLimits &Limits);

/// The same in this process, with \p Unsaved in place of files. Returns the
/// hosts' files.
std::set<std::string>
resolveHosts(FileJob &Job, const Store *Cache,
             const std::map<std::string, std::string> &Unsaved);

} // namespace warplint

#endif
