#include "warplint/Support/PathPatterns.h"

#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/GlobPattern.h"

namespace warplint {

bool matchesGlob(llvm::StringRef Pattern, llvm::StringRef Name) {
  if (Pattern.find_first_of("*?[\\") == llvm::StringRef::npos)
    return Pattern == Name;
  llvm::Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Pattern);
  if (Glob)
    return Glob->match(Name);
  llvm::consumeError(Glob.takeError());
  return Pattern == Name;
}

/// Matches folder by folder, since GlobPattern's `*` would cross a slash.
static bool matchesPath(llvm::StringRef Pattern,
                        llvm::ArrayRef<llvm::StringRef> Names) {
  llvm::SmallVector<llvm::StringRef> Parts;
  if (!Pattern.contains('/'))
    return matchesGlob(Pattern, Names.back());
  Pattern.consume_front("./");
  Pattern.split(Parts, '/', -1, /*KeepEmpty=*/false);
  // A final `**` stands for what is inside a folder, and not for the folder.
  if (!Parts.empty() && Parts.back() == "**")
    Parts.push_back("*");

  // Matched[N]: the parts so far can stand for the first N names.
  llvm::SmallVector<bool> Matched(Names.size() + 1, false);
  Matched[0] = true;
  for (llvm::StringRef Part : Parts) {
    if (Part == "**") {
      for (size_t N = 1; N <= Names.size(); ++N)
        Matched[N] = Matched[N] || Matched[N - 1];
      continue;
    }
    for (size_t N = Names.size(); N > 0; --N)
      Matched[N] = Matched[N - 1] && matchesGlob(Part, Names[N - 1]);
    Matched[0] = false;
  }
  return Matched.back();
}

std::optional<bool> PathPatterns::verdict(llvm::StringRef Path,
                                          bool IsFolder) const {
  std::optional<llvm::StringRef> Relative = pathUnder(Path, Root);
  if (!Relative)
    return std::nullopt;
  llvm::SmallVector<llvm::StringRef> Names;
  Relative->split(Names, '/');
  for (llvm::StringRef Pattern : llvm::reverse(Patterns)) {
    const bool Negated = Pattern.consume_front("!");
    const bool FoldersOnly = Pattern.consume_back("/");
    if ((IsFolder || !FoldersOnly) && matchesPath(Pattern, Names))
      return !Negated;
  }
  return std::nullopt;
}

bool PathPatterns::covers(llvm::StringRef Path, bool IsFolder) const {
  if (empty())
    return false;
  // Compile commands may reach the same folder through a link, or without one.
  if (!pathUnder(Path, Root)) {
    const std::string Real = realPath(Path);
    std::optional<llvm::StringRef> Rest = pathUnder(Real, realPath(Root));
    return Rest && !Rest->empty() &&
           covers(absolutePath(*Rest, Root), IsFolder);
  }
  for (; Path.size() > Root.size(); Path = Path.rsplit('/').first) {
    if (verdict(Path, IsFolder).value_or(false))
      return true;
    IsFolder = true;
  }
  return false;
}

} // namespace warplint
