// The parent watches memory from outside because an address-space limit would
// count what is merely reserved, and would end in an abort that names no cause.

#include "ChildProcess.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/thread.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace warplint {
namespace {

constexpr int FatalErrorCode = 70;
constexpr unsigned StackBytes = 128U << 20;

} // namespace

void runOnLargeStack(llvm::function_ref<void()> Task) {
  llvm::thread(std::optional(StackBytes), [&] { Task(); }).join();
}

pid_t startChild(int Channel, llvm::function_ref<void()> Body) {
  // If our caller left it ignored, a child's exit status would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t Parent = getpid();
  if (const pid_t Child = fork(); Child != 0)
    return Child;
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != Parent)
    _exit(EXIT_FAILURE);
  const rlimit NoCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  // Whatever a library prints must stay out of the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  llvm::install_fatal_error_handler(
      [](void *Data, const char *Reason, bool) {
        sendToParent(*static_cast<int *>(Data), Reason);
        _exit(FatalErrorCode);
      },
      &Channel);
  runOnLargeStack(Body);
  // The parent's buffers and destructors are not ours to run.
  _exit(EXIT_SUCCESS);
}

void sendToParent(int Channel, std::string_view Text) {
  while (!Text.empty()) {
    const ssize_t Written = llvm::sys::RetryAfterSignal(
        -1, ::write, Channel, Text.data(), Text.size());
    if (Written < 0)
      _exit(EXIT_FAILURE);
    Text.remove_prefix(Written);
  }
}

uint64_t residentMiB(pid_t Child) {
  uint64_t MappedPages = 0;
  uint64_t ResidentPages = 0;
  std::ifstream("/proc/" + std::to_string(Child) + "/statm") >> MappedPages >>
      ResidentPages;
  return ResidentPages * sysconf(_SC_PAGESIZE) >> 20;
}

std::string describeTimeout(const WorkerLimits &Limits) {
  return "the analysis was stopped after " + std::to_string(Limits.Seconds) +
         " s; --time-limit raises the limit";
}

std::string limitPassed(pid_t Child,
                        std::chrono::steady_clock::time_point Started,
                        const WorkerLimits &Limits) {
  if (std::chrono::steady_clock::now() - Started >
      std::chrono::seconds(Limits.Seconds))
    return describeTimeout(Limits);
  if (residentMiB(Child) > Limits.MemoryMiB)
    return "the analysis was stopped at " + std::to_string(Limits.MemoryMiB) +
           " MiB of memory; --memory-limit raises the limit";
  return "";
}

std::string reapChild(pid_t Child, const std::string &LastWords) {
  int How = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, Child, &How, 0);
  if (WIFSIGNALED(How))
    return std::string("the analysis crashed (") + strsignal(WTERMSIG(How)) +
           ")";
  if (WEXITSTATUS(How) == FatalErrorCode)
    return "the analysis crashed: " + LastWords;
  if (WEXITSTATUS(How) != EXIT_SUCCESS)
    return "the analysis crashed (exit code " +
           std::to_string(WEXITSTATUS(How)) + ")";
  return "";
}

} // namespace warplint
