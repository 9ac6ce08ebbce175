#include "LostHeaders.h"

#include "warplint/Core/FileKinds.h"
#include "warplint/Frontend/BuiltinHeaders.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace warplint {
namespace {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Spares most files the walk through their project.
bool mayBeProjects(StringRef Name) {
  return path::has_extension(Name) && !Name.starts_with("sys/") &&
         !llvm::is_contained({"float.h", "stdarg.h", "stdbool.h", "stddef.h"},
                             Name) &&
         !isBuiltinOrToolkitHeader(Name) && !fs::exists("/usr/include/" + Name);
}

std::optional<std::string> lookUp(StringRef Name,
                                  llvm::ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders)
    if (std::string Path = absolutePath(Name, Folder);
        fs::is_regular_file(Path))
      return Path;
  return std::nullopt;
}

/// Names no folder above the project, since reports are saved and compared.
std::string remarkOn(StringRef Name, StringRef Folder, StringRef Source) {
  const StringRef Inner =
      pathUnder(Folder, projectAround(path::parent_path(Source))).value_or("");
  return ("no include folder holds '" + Name + "', so the project's " +
          (Inner.empty() ? "top folder" : "'" + Inner.str() + "'") +
          " was searched too; name the right one with -I if it is another")
      .str();
}

} // namespace

std::optional<std::string> LostHeaders::locate(StringRef Name,
                                               const std::string &Source) {
  const auto [Project, IsNew] =
      Projects.try_emplace(projectAround(path::parent_path(Source)));
  if (IsNew)
    for (std::string &Path : filesUnder(Project->first))
      Project->second.emplace(path::filename(Path).str(), std::move(Path));

  // A folder above the source is nearer than another branch from it.
  std::multimap<std::pair<size_t, bool>, std::string, std::greater<>>
      ByNearness;
  for (const auto &[FileName, Path] : llvm::make_range(
           Project->second.equal_range(path::filename(Name).str())))
    if (StringRef Folder = Path;
        Folder.consume_back(("/" + path::remove_leading_dotslash(Name)).str()))
      ByNearness.emplace(std::pair(commonDepth(Source, Path),
                                   pathUnder(Source, Folder).has_value()),
                         Folder);
  if (ByNearness.empty() || ByNearness.count(ByNearness.begin()->first) > 1)
    return std::nullopt;
  return ByNearness.begin()->second;
}

std::vector<std::string> LostHeaders::addFolders(const std::string &Source,
                                                 CompilerFlags &Flags) {
  // The first is the folder of the file that is being read.
  std::vector<std::string> Given = Flags.includeDirs();
  Given.emplace(Given.begin());
  const std::vector<std::string> System = Flags.systemDirs();
  std::vector<std::string> Added;
  std::vector<std::string> Remarks;
  std::set<std::string> Seen;
  std::set<std::string> Lost;
  std::vector<std::string> Pending = {Source};
  while (!Pending.empty()) {
    const std::string File = std::move(Pending.back());
    Pending.pop_back();
    Given.front() = path::parent_path(File).str();
    for (const std::string &Name : Scanner.includesOf(File)) {
      std::optional<std::string> Path = lookUp(Name, Given);
      if (!Path && mayBeProjects(Name) && !lookUp(Name, System) &&
          Lost.insert(Name).second) {
        if (!lookUp(Name, Added))
          if (const std::optional<std::string> Folder = locate(Name, Source)) {
            Added.push_back(*Folder);
            Flags.Clang.insert(Flags.Clang.end(), {"-idirafter", *Folder});
            Remarks.push_back(remarkOn(Name, *Folder, Source));
          }
        // Clang takes what `-idirafter` leads to for a system header.
        if (Path = lookUp(Name, Added); Path)
          Flags.Clang.push_back("--no-system-header-prefix=" + Name);
      }
      if (Path && Seen.insert(realPath(*Path)).second)
        Pending.push_back(std::move(*Path));
    }
  }
  return Remarks;
}

} // namespace warplint
