// Every process claims the lowest task that is left. A helper writes each
// output to its pipe, after the task's number and the output's size.

#include "warplint/Support/SharedTasks.h"

#include "ChildProcess.h"
#include "warplint/Support/Encoding.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace warplint {

SharedTasks::SharedTasks(size_t Count, Task Run, SpareCores *Spare)
    : Run(std::move(Run)), Spare(Spare), Outputs(Count) {}

SharedTasks::~SharedTasks() {
  for (const Helper &Child : Helpers)
    dismiss(Child);
}

void SharedTasks::dismiss(const Helper &Child) {
  kill(Child.Process, SIGKILL);
  close(Child.Pipe);
  reapChild(Child.Process, "");
  Spare->give();
}

void SharedTasks::startHelpers() {
  // So that a helper goes on while this process is busy with a long task.
  constexpr int PipeBytes = 1 << 20;
  for (size_t Wanted = *NumClaimed + Helpers.size() + 1;
       Spare && Wanted < Outputs.size() && Spare->tryTake(); ++Wanted) {
    std::array<int, 2> Ends{};
    if (pipe2(Ends.data(), O_CLOEXEC) != 0)
      return;
    fcntl(Ends[0], F_SETPIPE_SZ, PipeBytes);
    fcntl(Ends[0], F_SETFL, O_NONBLOCK);
    const pid_t Child = startChild(Ends[1], [&] {
      for (size_t Index = (*NumClaimed)++; Index < Outputs.size();
           Index = (*NumClaimed)++)
        sendToParent(Ends[1], encode(std::pair(Index, Run(Index))));
    });
    close(Ends[1]);
    if (Child > 0)
      Helpers.push_back({Child, Ends[0]});
    else
      close(Ends[0]);
  }
}

bool SharedTasks::readFrom(Helper &Child) {
  std::array<char, 1 << 16> Buffer;
  ssize_t Count = 0;
  while ((Count = read(Child.Pipe, Buffer.data(), Buffer.size())) > 0)
    Child.Unread.append(Buffer.data(), Count);
  encoding::Decoder<encoding::NoOtherTypes> In{{}, Child.Unread};
  for (size_t NumLeft = In.Rest.size();; NumLeft = In.Rest.size()) {
    const auto [Index, Output] = In.next<std::pair<size_t, std::string_view>>();
    if (In.Failed || Index >= Outputs.size()) {
      Child.Unread.erase(0, Child.Unread.size() - NumLeft);
      return Count != 0 && residentMiB(Child.Process) <= Spare->MemoryMiB;
    }
    Outputs[Index] = Output;
  }
}

void SharedTasks::collect(bool Waits) {
  constexpr int WatchMilliseconds = 100;
  std::vector<pollfd> Pipes;
  for (const Helper &Child : Helpers)
    Pipes.push_back({.fd = Child.Pipe, .events = POLLIN});
  if (Waits)
    poll(Pipes.data(), Pipes.size(), WatchMilliseconds);
  Helpers.remove_if([&](Helper &Child) {
    if (readFrom(Child))
      return false;
    dismiss(Child);
    return true;
  });
}

std::string SharedTasks::takeNext() {
  std::optional<std::string> &Wanted = Outputs[NumTaken];
  for (collect(/*Waits=*/false); !Wanted;) {
    startHelpers();
    if (const size_t Index = (*NumClaimed)++; Index < Outputs.size())
      Outputs[Index] = Run(Index);
    else if (Helpers.empty())
      Wanted = Run(NumTaken);
    collect(/*Waits=*/!Wanted && *NumClaimed > Outputs.size());
  }
  ++NumTaken;
  return std::move(*Wanted);
}

} // namespace warplint
