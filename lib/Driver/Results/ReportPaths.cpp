#include "warplint/Driver/ReportPaths.h"

#include "Results/PathShortener.h"
#include "warplint/Support/Encoding.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/StringMap.h"

namespace warplint {

void changePaths(Results &All,
                 llvm::function_ref<std::string(llvm::StringRef)> Change) {
  llvm::StringMap<std::string> Known = {{"", ""}};
  const auto Replace = [&](std::string &Path) {
    const auto [Entry, IsNew] = Known.try_emplace(Path);
    if (IsNew)
      Entry->second = Change(Path);
    Path = Entry->second;
  };
  forEachOfType<Span>(All, [&](Span &Where) { Replace(Where.File); });
  for (FileResult &File : All.Files) {
    Replace(File.Path);
    std::ranges::sort(File.LeftOut);
  }
  for (Finding &Found : All.Findings)
    Found.addOccurrences({});
}

std::string folderInRepository(llvm::StringRef WorkingDir) {
  const std::optional<std::string> Root = repositoryAround(WorkingDir);
  return Root ? pathUnder(WorkingDir, *Root).value_or(".").str() : "";
}

void rebasePaths(Results &All, llvm::StringRef Base, llvm::StringRef NewBase) {
  const PathShortener Paths(NewBase);
  changePaths(All, [&](llvm::StringRef Path) {
    return Paths.shorten(absolutePath(Path, Base));
  });
}

} // namespace warplint
