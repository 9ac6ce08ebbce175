// Brings what hosts say of a file's kernels into its job.

#ifndef WARPLINT_PROJECT_HOSTS_H
#define WARPLINT_PROJECT_HOSTS_H

#include "warplint/Project/Job.h"

namespace warplint {

/// As readHosts(), but also for a Python script.
HostSummary readAnyHosts(const HostRequest &Request, InputLog &Inputs,
                         std::set<std::string> &FilesRead);

/// Replaces the Hosts of each build by what they say. Each way in which they
/// compile the file at run time becomes a build.
void applyHosts(
    FileJob &Job,
    llvm::function_ref<const HostSummary &(const HostRequest &)> SummaryOf);

} // namespace warplint

#endif
