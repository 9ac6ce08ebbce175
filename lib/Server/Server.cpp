// One thread waits on the client, the workers and the clock. With no other
// thread, it may fork a worker at any time.

#include "warplint/Server/Server.h"

#include "Session.h"
#include "warplint/Support/Paths.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <unistd.h>

namespace warplint {

using namespace server;

ProjectOptions ServerOptions::sourcesFor(llvm::StringRef Path) const {
  ProjectOptions Own = Sources;
  size_t Longest = 0;
  for (const std::string &Folder : Folders)
    if (pathUnder(Path, Folder) && Folder.size() > Longest)
      Longest = (Own.WorkingDir = Folder).size();
  return Own;
}

bool runServer(int In, int Out, ServerOptions Options) {
  std::signal(SIGPIPE, SIG_IGN);
  MessageReader Reader;
  MessageWriter Writer(Out);
  Session Talk(Writer, std::move(Options));
  std::array<char, 1 << 16> Buffer;
  while (!Talk.hasExited() && !Writer.isBroken()) {
    Talk.advance();
    if (Talk.hasExited())
      break;
    std::vector<pollfd> Awaited = Talk.awaited();
    Awaited.push_back({.fd = In, .events = POLLIN});
    const auto Pause = std::chrono::ceil<std::chrono::milliseconds>(
        Talk.nextStep() - Clock::now());
    poll(Awaited.data(), Awaited.size(), std::max<int>(Pause.count(), 0));
    if (!Awaited.back().revents)
      continue;

    const ssize_t Count = read(In, Buffer.data(), Buffer.size());
    if (Count < 0 && (errno == EINTR || errno == EAGAIN))
      continue;
    if (Count <= 0)
      break;
    Reader.feed({Buffer.data(), static_cast<size_t>(Count)});
    while (!Talk.hasExited()) {
      std::optional<llvm::Expected<Json>> Message = Reader.next();
      if (!Message)
        break;
      if (*Message)
        Talk.receive(**Message);
      else
        Writer.refuse(nullptr, ErrorCode::ParseError,
                      toString(Message->takeError()));
    }
  }
  return Talk.wasShutDown();
}

} // namespace warplint
