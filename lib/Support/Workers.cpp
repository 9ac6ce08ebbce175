// Each task gets a fresh fork and a pipe. The child writes its output and exits
// with 0. The parent reads all pipes as they fill, and kills a child that is
// over a limit. A child with a timeout handler watches the time itself, and
// gets a grace period in which to answer.

#include "warplint/Support/Workers.h"

#include "ChildProcess.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Threading.h"

#include <array>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

namespace warplint {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds WatchInterval(100);

struct Worker {
  size_t Task = 0;
  pid_t Process = 0;
  int Pipe = -1;
  /// When its time begins to count.
  Clock::time_point Started;
};

std::chrono::seconds gracePeriod(const WorkerLimits &Limits) {
  return std::chrono::seconds(std::max(Limits.Seconds / 5, 10U));
}

/// The child's side. Whichever thread comes first answers, and ends both.
void serve(int Channel, size_t Index,
           llvm::function_ref<std::string(size_t)> Task,
           const WorkerLimits &Limits, TimeoutHandler AtLimit) {
  std::mutex Answering;
  const auto Answer = [&](llvm::function_ref<std::string()> Output) {
    const std::scoped_lock First(Answering);
    sendToParent(Channel, Output());
    _exit(EXIT_SUCCESS);
  };
  if (AtLimit)
    std::thread([&] {
      std::this_thread::sleep_for(std::chrono::seconds(Limits.Seconds));
      Answer([&] { return AtLimit(Index, describeTimeout(Limits)); });
    }).detach();
  std::string Output = Task(Index);
  Answer([&] { return std::move(Output); });
}

/// Returns nothing, with errno set, if the system has no process or pipe left.
std::optional<Worker> start(size_t Index,
                            llvm::function_ref<std::string(size_t)> Task,
                            const WorkerLimits &Limits,
                            TimeoutHandler AtLimit) {
  std::array<int, 2> Ends{};
  if (pipe2(Ends.data(), O_CLOEXEC) != 0)
    return std::nullopt;
  const pid_t Child = startChild(Ends[1], [&] {
    close(Ends[0]);
    serve(Ends[1], Index, Task, Limits, AtLimit);
  });
  close(Ends[1]);
  if (Child > 0)
    return Worker{Index, Child, Ends[0],
                  AtLimit ? Clock::now() + gracePeriod(Limits) : Clock::now()};
  close(Ends[0]);
  return std::nullopt;
}

/// Returns false at the end of the pipe.
bool readSome(const Worker &Child, std::string &Output) {
  std::array<char, 1 << 16> Buffer;
  const ssize_t Count = llvm::sys::RetryAfterSignal(
      -1, ::read, Child.Pipe, Buffer.data(), Buffer.size());
  if (Count > 0)
    Output.append(Buffer.data(), Count);
  return Count > 0;
}

void finish(const Worker &Child, TaskOutcome &Outcome) {
  close(Child.Pipe);
  std::string Cause = reapChild(Child.Process, Outcome.Output);
  Outcome.Crashed = Outcome.Failure.empty() && !Cause.empty();
  if (Outcome.Crashed)
    Outcome.Failure = std::move(Cause);
  if (!Outcome.Failure.empty())
    Outcome.Output.clear();
}

} // namespace

SharedCounter::SharedCounter() {
  void *Page = mmap(nullptr, sizeof(*Value), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    llvm::report_bad_alloc_error("no memory is left");
  Value = new (Page) std::atomic<size_t>(0);
}

SharedCounter::~SharedCounter() { munmap(Value, sizeof(*Value)); }

bool SpareCores::tryTake() {
  size_t Left = *Count;
  while (Left != 0 && !(*Count).compare_exchange_weak(Left, Left - 1))
    continue;
  return Left != 0;
}

std::vector<TaskOutcome>
runInWorkers(size_t Count, llvm::function_ref<std::string(size_t)> Task,
             const WorkerLimits &Limits, ProgressListener Listen,
             TimeoutHandler AtLimit, SpareCores *Spare) {
  const unsigned Most =
      Limits.NumWorkers ? Limits.NumWorkers
                        : llvm::hardware_concurrency().compute_thread_count();
  std::vector<TaskOutcome> Outcomes(Count);
  std::vector<Worker> Running;
  if (Spare && Count < Most)
    Spare->give(Most - Count);
  size_t Next = 0;
  // A limit that no task could keep is to be found at once.
  Clock::time_point LastWatched = Clock::now() - WatchInterval;
  while (Next < Count || !Running.empty()) {
    for (; Next < Count && Running.size() < Most; ++Next) {
      if (std::optional<Worker> Child = start(Next, Task, Limits, AtLimit))
        Running.push_back(*Child);
      else if (Running.empty())
        Outcomes[Next].Failure =
            "cannot start a worker process: " + llvm::sys::StrError();
      else
        break;
    }

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &Child : Running)
      Pipes.push_back({.fd = Child.Pipe, .events = POLLIN});
    const auto Pause = std::chrono::ceil<std::chrono::milliseconds>(
        LastWatched + WatchInterval - Clock::now());
    poll(Pipes.data(), Pipes.size(), std::max<int>(Pause.count(), 0));
    const bool Watch = Clock::now() - LastWatched >= WatchInterval;
    if (Watch)
      LastWatched = Clock::now();
    if (Watch && Listen)
      Listen(Count - Next + Running.size());

    for (size_t I = Running.size(); I-- > 0;) {
      const Worker &Child = Running[I];
      TaskOutcome &Outcome = Outcomes[Child.Task];
      if (Pipes[I].revents && !readSome(Child, Outcome.Output)) {
        finish(Child, Outcome);
        Running.erase(Running.begin() + I);
        if (Spare && Next == Count)
          Spare->give();
      } else if (Watch && Outcome.Failure.empty()) {
        Outcome.Failure = limitPassed(Child.Process, Child.Started, Limits);
        if (!Outcome.Failure.empty())
          kill(Child.Process, SIGKILL);
      }
    }
  }
  return Outcomes;
}

} // namespace warplint
