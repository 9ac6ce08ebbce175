#include "warplint/Driver/Background.h"

#include "warplint/Frontend/Preambles.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warplint {

namespace {

/// A first run over a large project must not keep the machine busy for as long
/// again. The file that is being edited gets its own on its next run.
constexpr size_t MostPreamblesPerRun = 8;
constexpr int BackgroundNiceness = 10;

/// Those that most jobs wanted, then the earliest.
std::vector<std::string> mostWanted(llvm::ArrayRef<std::string> Recipes) {
  llvm::MapVector<llvm::StringRef, std::pair<int, size_t>> Ranks;
  for (const auto [Index, Recipe] : llvm::enumerate(Recipes))
    --Ranks.try_emplace(Recipe, 0, Index).first->second.first;
  auto Ranked = Ranks.takeVector();
  llvm::sort(Ranked, llvm::less_second());
  std::vector<std::string> Chosen;
  for (const auto &[Recipe, Rank] :
       llvm::ArrayRef(Ranked).take_front(MostPreamblesPerRun))
    Chosen.push_back(Recipe.str());
  return Chosen;
}

/// Lets go of all that would keep our caller waiting, or our folder in use.
bool detach(int Lock) {
  constexpr int KeptLock = STDERR_FILENO + 1;
  if (setsid() < 0 || chdir("/") != 0 || dup2(Lock, KeptLock) < 0)
    return false;
  // An older glibc has no closefrom().
  std::vector<int> Open;
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator Entry("/dev/fd", Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    llvm::to_integer(llvm::sys::path::filename(Entry->path()),
                     Open.emplace_back());
  for (const int Descriptor : Open)
    if (Descriptor > KeptLock)
      close(Descriptor);
  const int Nowhere = open("/dev/null", O_RDWR);
  for (int Stream = STDIN_FILENO; Stream <= STDERR_FILENO; ++Stream)
    if (dup2(Nowhere, Stream) < 0)
      return false;
  setpriority(PRIO_PROCESS, 0,
              std::max(BackgroundNiceness, getpriority(PRIO_PROCESS, 0)));
  return true;
}

} // namespace

void tidyInBackground(const Store &Disk, llvm::ArrayRef<std::string> Wanted,
                      const WorkerLimits &Limits) {
  const std::optional<int> Lock = Disk.tryLock();
  if (!Lock)
    return;
  // By way of a child that ends at once, so that nobody has to wait for it.
  if (const pid_t Child = fork(); Child != 0) {
    close(*Lock);
    if (Child > 0)
      waitpid(Child, nullptr, 0);
    return;
  }
  if (fork() == 0 && detach(*Lock)) {
    const std::vector<std::string> Recipes = mostWanted(Wanted);
    WorkerLimits OneAtATime = Limits;
    OneAtATime.NumWorkers = 1;
    runInWorkers(
        Recipes.size(),
        [&](size_t I) {
          buildPreamble(Disk, Recipes[I]);
          return std::string();
        },
        OneAtATime);
    Disk.prune();
  }
  _exit(EXIT_SUCCESS);
}

} // namespace warplint
