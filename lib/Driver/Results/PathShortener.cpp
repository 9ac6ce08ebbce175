#include "Results/PathShortener.h"

#include "warplint/Driver/ReportPaths.h"
#include "warplint/Support/Paths.h"

#include "llvm/Support/Path.h"

namespace warplint {

namespace path = llvm::sys::path;

PathShortener::PathShortener(llvm::StringRef WorkingDir) {
  if (!WorkingDir.empty())
    Spellings = {WorkingDir.str(), realPath(WorkingDir)};
}

std::string PathShortener::shorten(llvm::StringRef Path) const {
  if (!path::is_absolute(Path))
    return Path.str();
  std::string Tidy = absolutePath(Path, "");
  for (const std::string &Folder : Spellings)
    if (std::optional<llvm::StringRef> Rest = pathUnder(Tidy, Folder))
      return Rest->str();
  return Tidy;
}

void PathShortener::shortenQuoted(std::string &Text) const {
  for (const std::string &Folder : Spellings) {
    const std::string Prefix = Folder + "/";
    size_t At = 0;
    while ((At = Text.find(Prefix, At)) != std::string::npos) {
      if (At == 0 || llvm::StringRef(" '`(").contains(Text[At - 1]))
        Text.erase(At, Prefix.size());
      else
        ++At;
    }
  }
}

void PathShortener::shortenAll(Results &All) const {
  changePaths(All, [&](llvm::StringRef Path) { return shorten(Path); });
  for (FileResult &File : All.Files)
    shortenQuoted(File.Error);
  for (KernelProfile &Kernel : All.Kernels)
    shortenQuoted(Kernel.Reason);
  for (Finding &Found : All.Findings)
    shortenQuoted(Found.Message);
}

} // namespace warplint
