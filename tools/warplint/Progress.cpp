#include "Progress.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <fmt/format.h>

namespace warplint {

using llvm::sys::Process;

static constexpr const char *EraseLine = "\r\x1b[K";

Progress::Progress()
    : OnTerminal(Process::StandardErrIsDisplayed() &&
                 Process::GetEnv("TERM") != "dumb"),
      Started(std::chrono::steady_clock::now()) {}

Progress::~Progress() {
  if (!Shown.empty())
    llvm::errs() << EraseLine;
}

void Progress::show(size_t NumDone, size_t NumFiles) {
  const auto Seconds = std::chrono::duration_cast<std::chrono::seconds>(
                           std::chrono::steady_clock::now() - Started)
                           .count();
  if (!OnTerminal || Seconds == 0)
    return;
  std::string Line =
      fmt::format("warplint: {} of {} files, {} s", NumDone, NumFiles, Seconds);
  if (Line != Shown)
    llvm::errs() << EraseLine + (Shown = std::move(Line));
}

} // namespace warplint
