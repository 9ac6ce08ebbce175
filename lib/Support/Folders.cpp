// Ignore files are read here, and git is not asked: a repository's own settings
// can make git run programs.

#include "warplint/Support/Folders.h"

#include "GitIndex.h"
#include "warplint/Support/PathPatterns.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <map>

namespace warplint {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::optional<std::string> folderHolding(StringRef Name, StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (fs::exists(Folder + "/" + Name))
      return Folder.str();
  return std::nullopt;
}

namespace {

/// The ignore files that are in force, outermost first.
using IgnoreStack = std::vector<PathPatterns>;

PathPatterns readIgnoreFile(StringRef Folder, StringRef Name = ".gitignore") {
  PathPatterns Read{Folder.str()};
  const std::string Text =
      expectedToOptional(readText(absolutePath(Name, Folder))).value_or("");
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line = Line.rtrim(" \r"); !Line.empty() && !Line.starts_with("#"))
      Read.Patterns.push_back(Line.str());
  return Read;
}

bool isIgnored(const IgnoreStack &Stack, StringRef Path, bool IsFolder) {
  for (const PathPatterns &Patterns : llvm::reverse(Stack))
    if (std::optional<bool> Verdict = Patterns.verdict(Path, IsFolder))
      return *Verdict;
  return false;
}

/// None if \p Root is itself ignored, since the user asked for it by name.
IgnoreStack ignoresAbove(const std::string &Root) {
  const std::optional<std::string> Repository = folderHolding(".git", Root);
  if (!Repository)
    return {};
  IgnoreStack Stack = {readIgnoreFile(*Repository, ".git/info/exclude")};
  for (size_t End = Repository->size(); End < Root.size();) {
    Stack.push_back(readIgnoreFile(StringRef(Root).take_front(End)));
    End = Root.find('/', End + 1);
    if (isIgnored(Stack, StringRef(Root).take_front(End), /*IsFolder=*/true))
      return {};
  }
  return Stack;
}

class Walker {
public:
  using Visitor = llvm::function_ref<bool(const std::string &, EntryKind)>;

  Walker(const std::string &Root, Visitor Visit)
      : Stack(ignoresAbove(Root)), Visit(Visit) {}

  /// Of a folder that is ignored, only what git tracks is visited.
  void walk(const std::string &Folder, bool IsIgnored) {
    std::map<std::string, fs::file_type> Entries;
    std::error_code Code;
    for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false),
         End;
         !Code && It != End; It.increment(Code))
      Entries.emplace(It->path(), It->type());
    if (Code)
      Visit(Folder, EntryKind::UnreadableFolder);

    Stack.push_back(readIgnoreFile(Folder));
    for (const auto &[Path, Type] : Entries) {
      if (path::filename(Path).starts_with("."))
        continue;
      const bool IsFolder = Type == fs::file_type::directory_file;
      const bool Ignores = IsIgnored || isIgnored(Stack, Path, IsFolder);
      if (Ignores && !isTracked(Path, IsFolder))
        continue;
      if (IsFolder) {
        if (Visit(Path, EntryKind::Folder))
          walk(Path, Ignores);
      } else if (Type == fs::file_type::regular_file ||
                 !fs::is_directory(Path)) {
        Visit(Path, EntryKind::File);
      }
    }
    Stack.pop_back();
  }

private:
  /// A folder is, if any file under it is.
  bool isTracked(StringRef Path, bool IsFolder) {
    const auto [Owner, IsNewFolder] =
        WorkTrees.try_emplace(path::parent_path(Path).str());
    if (IsNewFolder)
      Owner->second = folderHolding(".git", Owner->first);
    if (!Owner->second)
      return false;
    const auto [Known, IsNew] = Tracked.try_emplace(*Owner->second);
    if (IsNew)
      Known->second = trackedFiles(Known->first);
    const std::string Name = pathUnder(Path, Known->first).value_or("").str() +
                             (IsFolder ? "/" : "");
    const auto Next = llvm::lower_bound(Known->second, Name);
    return Next != Known->second.end() &&
           (IsFolder ? Next->starts_with(Name) : *Next == Name);
  }

  IgnoreStack Stack;
  Visitor Visit;
  /// By folder.
  std::map<std::string, std::optional<std::string>> WorkTrees;
  /// By work tree.
  std::map<std::string, std::vector<std::string>> Tracked;
};

} // namespace

void walkFolder(
    const std::string &Root,
    llvm::function_ref<bool(const std::string &, EntryKind)> Visit) {
  Walker(Root, Visit).walk(Root, /*IsIgnored=*/false);
}

std::optional<std::string> repositoryAround(StringRef Folder) {
  std::optional<std::string> Root = folderHolding(".git", Folder);
  if (Root && StringRef(gitFolderOf(*Root)).contains("/.git/modules/"))
    return repositoryAround(path::parent_path(*Root)).value_or(*Root);
  return Root;
}

std::vector<std::string> filesUnder(const std::string &Root) {
  // Bounds the search where a home folder is itself a repository.
  constexpr size_t MostFolders = 20000;
  std::vector<std::string> Files;
  size_t NumFolders = 0;
  walkFolder(Root, [&](const std::string &Path, EntryKind Kind) {
    if (Kind == EntryKind::File)
      Files.push_back(Path);
    return Kind == EntryKind::Folder && ++NumFolders < MostFolders;
  });
  return Files;
}

std::string projectAround(StringRef Folder) {
  for (StringRef Marker :
       {".git", ".warplint.yaml", ".warplint.yml", "LICENSE", "LICENSE.txt",
        "LICENSE.md", "COPYING", "setup.py", "pyproject.toml", "build.toml"})
    if (std::optional<std::string> Root = folderHolding(Marker, Folder))
      return *Root;
  if (size_t At = Folder.rfind("/include/"); At != StringRef::npos && At > 0)
    return Folder.take_front(At).str();
  // Sources often lie beside the header's folder, but the home folder or one
  // such as /tmp holds other people's.
  const StringRef Parent = path::parent_path(Folder);
  llvm::SmallString<128> Home;
  path::home_directory(Home);
  return (Parent.count('/') < 2 || Parent == Home ? Folder : Parent).str();
}

} // namespace warplint
