// The life of a worker process: its start, its limits and its end.

#ifndef WARPLINT_SUPPORT_CHILDPROCESS_H
#define WARPLINT_SUPPORT_CHILDPROCESS_H

#include "warplint/Support/Workers.h"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <sys/types.h>

namespace warplint {

/// Runs \p Body on a large stack, in a fork that dies with this process. The
/// text of a fatal error goes to \p Channel. Returns -1, with errno set, if the
/// system has no process left.
pid_t startChild(int Channel, llvm::function_ref<void()> Body);

/// For the child, which ends here if its parent does not listen.
void sendToParent(int Channel, std::string_view Text);

uint64_t residentMiB(pid_t Child);

std::string describeTimeout(const WorkerLimits &Limits);

/// Which limit a task that began at \p Started is over; empty if none.
std::string limitPassed(pid_t Child,
                        std::chrono::steady_clock::time_point Started,
                        const WorkerLimits &Limits);

/// Waits for the child, and says how it failed; empty if it did not.
/// \p LastWords is what it wrote for its last task.
std::string reapChild(pid_t Child, const std::string &LastWords);

} // namespace warplint

#endif
