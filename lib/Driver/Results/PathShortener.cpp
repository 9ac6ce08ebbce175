#include "Results/PathShortener.h"

#include "warplint/Support/Paths.h"

#include "llvm/Support/Path.h"

#include <algorithm>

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
  auto Shorten = [&](Span &Where) { Where.File = shorten(Where.File); };
  auto ShortenIfAny = [&](std::optional<Span> &Where) {
    if (Where)
      Shorten(*Where);
  };
  auto ShortenWithCalls = [&](auto &Item) {
    Shorten(Item.Where);
    std::ranges::for_each(Item.InlinedAt, Shorten);
  };

  for (FileResult &File : All.Files) {
    File.Path = shorten(File.Path);
    shortenQuoted(File.Error);
    for (KernelName &Kernel : File.LeftOut)
      Shorten(Kernel.Where);
    std::ranges::sort(File.LeftOut);
  }
  for (KernelProfile &Kernel : All.Kernels) {
    Shorten(Kernel.Where);
    shortenQuoted(Kernel.Reason);
    if (Kernel.Launched)
      ShortenIfAny(Kernel.Launched->Where);
    if (Kernel.Pressure) {
      Shorten(Kernel.Pressure->Peak);
      for (LinePressure &Line : Kernel.Pressure->Lines)
        Shorten(Line.Where);
    }
    for (RegisterRegion &Region : Kernel.Regions)
      Shorten(Region.Where);
    for (Access &Item : Kernel.Accesses) {
      ShortenWithCalls(Item);
      ShortenIfAny(Item.DependsOn);
      ShortenIfAny(Item.Detail.Repeats);
    }
    std::ranges::for_each(Kernel.Branches, ShortenWithCalls);
    for (Unchecked &Item : Kernel.Undecided)
      Shorten(Item.Where);
    for (MissedSync &Item : Kernel.MissedSyncs) {
      ShortenWithCalls(Item);
      Shorten(Item.Condition);
    }
  }
  for (Finding &Found : All.Findings) {
    Shorten(Found.Where);
    shortenQuoted(Found.Message);
    ShortenIfAny(Found.Origin);
    for (Occurrence &Each : Found.Occurrences)
      std::ranges::for_each(Each.Places, Shorten);
    Found.addOccurrences({});
    for (Note &Item : Found.Notes)
      ShortenIfAny(Item.Where);
    if (Found.Shown)
      for (BugWitness::Step &Each : Found.Shown->Steps)
        Shorten(Each.Where);
    for (Fix &Remedy : Found.Fixes)
      for (Edit &Change : Remedy.Edits)
        Shorten(Change.Where);
  }
}

} // namespace warplint
