// Requests and answers cross a socket, each after its size. An answer that
// breaks off is the text of a fatal error.

#include "warplint/Support/ResidentWorker.h"

#include "ChildProcess.h"
#include "warplint/Support/Encoding.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <utility>

namespace warplint {
namespace {

/// A frame is an encoded string, which begins with its size.
constexpr size_t SizeBytes = sizeof(size_t);

bool isWhole(std::string_view Frame) {
  return decode<size_t>(Frame.substr(0, SizeBytes)) == Frame.size() - SizeBytes;
}

/// Reads until \p Frame is whole, or would have to wait under MSG_DONTWAIT.
/// Returns false if the other side is gone.
bool receive(int Socket, std::string &Frame, int Flags) {
  std::array<char, 1 << 16> Buffer;
  while (!isWhole(Frame)) {
    const ssize_t Count = llvm::sys::RetryAfterSignal(
        -1, ::recv, Socket, Buffer.data(), Buffer.size(), Flags);
    if (Count <= 0)
      return Count < 0 && errno == EAGAIN;
    Frame.append(Buffer.data(), Count);
  }
  return true;
}

/// Whether \p Socket gets data, or loses its other side, in that time.
bool stirs(int Socket, int Milliseconds) {
  pollfd Awaited{.fd = Socket, .events = POLLIN};
  return poll(&Awaited, 1, Milliseconds) > 0;
}

} // namespace

bool ResidentWorker::spawn() {
  std::array<int, 2> Ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
    return false;
  Process = startChild(Ends[1], [&] {
    close(Ends[0]);
    // `#include "/dev/stdin"` must not eat the parent's input.
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    for (std::string Frame; receive(Ends[1], Frame, 0); Frame.clear())
      sendToParent(Ends[1],
                   encode(Answer(std::string_view(Frame).substr(SizeBytes))));
  });
  close(Ends[1]);
  if (Process < 0)
    close(Ends[0]);
  else
    Socket = Ends[0];
  return Process > 0;
}

std::string ResidentWorker::reap() {
  close(std::exchange(Socket, -1));
  return reapChild(std::exchange(Process, -1), Outcome.Output);
}

void ResidentWorker::stop() {
  constexpr int GraceMilliseconds = 20;
  Busy = false;
  if (Process < 0)
    return;
  // On SIGTERM, LLVM removes the files that it had half written.
  kill(Process, SIGTERM);
  stirs(Socket, GraceMilliseconds);
  kill(Process, SIGKILL);
  reap();
}

void ResidentWorker::begin(std::string_view Request) {
  // An idle worker stirs only if it has died.
  if (Busy || stirs(Socket, 0))
    stop();
  Outcome = {};
  if (Process < 0 && !spawn())
    Outcome.Failure = "cannot start a worker process: " + llvm::sys::StrError();
  Busy = true;
  Started = std::chrono::steady_clock::now();
  Unsent = encode(Request);
}

pollfd ResidentWorker::awaited() const {
  return {.fd = Busy ? Socket : -1,
          .events = static_cast<short>(Unsent.empty() ? POLLIN : POLLOUT)};
}

std::optional<TaskOutcome> ResidentWorker::advance() {
  if (!Busy)
    return std::nullopt;
  if (Process > 0) {
    if (const ssize_t Sent = send(Socket, Unsent.data(), Unsent.size(),
                                  MSG_DONTWAIT | MSG_NOSIGNAL);
        Sent > 0)
      Unsent.erase(0, Sent);
    if (!receive(Socket, Outcome.Output, MSG_DONTWAIT)) {
      Outcome.Failure = reap();
      if (Outcome.Failure.empty())
        Outcome.Failure = "the analysis ended with no answer";
    } else if (!isWhole(Outcome.Output)) {
      Outcome.Failure = limitPassed(Process, Started, Limits);
      if (Outcome.Failure.empty())
        return std::nullopt;
      stop();
    }
  }
  Busy = false;
  Outcome.Output.erase(0,
                       Outcome.Failure.empty() ? SizeBytes : std::string::npos);
  return std::move(Outcome);
}

} // namespace warplint
