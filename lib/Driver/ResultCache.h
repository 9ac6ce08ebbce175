// A job's results, kept with all that they rest on.

#ifndef WARPLINT_DRIVER_RESULTCACHE_H
#define WARPLINT_DRIVER_RESULTCACHE_H

#include "warplint/Cache/Inputs.h"
#include "warplint/Cache/Store.h"
#include "warplint/Project/Job.h"

namespace warplint {

class ResultCache {
public:
  explicit ResultCache(const Store &Disk) : Disk(Disk) {}

  /// The stored report, if nothing that it rests on has changed. Each file is
  /// looked at once, so make a new cache after writing to one.
  std::optional<std::string> find(const FileJob &Job);

  /// \p Log is that of the analysis that gave \p Json.
  void keep(const FileJob &Job, InputLog &Log, const std::string &Json) const;

private:
  const Store &Disk;
  InputChecker Checker;
};

/// Differs for jobs that differ in any field.
std::string keyOf(const FileJob &Job);

} // namespace warplint

#endif
