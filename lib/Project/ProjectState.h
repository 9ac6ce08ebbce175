// What a Project has read so far.

#ifndef WARPLINT_PROJECT_PROJECTSTATE_H
#define WARPLINT_PROJECT_PROJECTSTATE_H

#include "Config.h"
#include "Database.h"
#include "Includers.h"
#include "Index/LaunchIndex.h"
#include "LostHeaders.h"
#include "SetupScript.h"
#include "warplint/Project/Project.h"

#include <set>

namespace warplint {

/// Loads each file once, and remembers a failure too.
template <typename T> class LoadedFiles {
public:
  llvm::Expected<const T *>
  get(const std::string &Path,
      llvm::function_ref<llvm::Expected<T>(llvm::StringRef)> Load) {
    auto [It, IsNew] = Entries.try_emplace(Path);
    auto &[Value, Error] = It->second;
    if (IsNew)
      if (llvm::Error Problem = Load(Path).moveInto(Value))
        Error = toString(std::move(Problem));
    if (!Value)
      return llvm::createStringError(Error);
    return &*Value;
  }

private:
  std::map<std::string, std::pair<std::optional<T>, std::string>> Entries;
};

struct Project::State {
  /// How one main file is compiled, with every source of settings merged.
  struct Compilation {
    Language Lang = Language::Cuda;
    HeaderMode Headers = HeaderMode::Auto;
    std::vector<CompilerFlags> Commands;
    /// No database has a command for this very file.
    bool IsGuessed = false;
    /// Only its content tells its language.
    bool IsTentative = false;
    /// What was taken from a setup.py.
    std::vector<std::string> Remarks;
  };

  llvm::Expected<const Config *> configFor(llvm::StringRef Path);
  /// Null if there is none.
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Path);
  bool isExcluded(const std::string &Path, bool IsFolder = false);
  bool isGpuSource(const std::string &Path);
  llvm::Expected<Compilation> compilationOf(const std::string &Path,
                                            std::optional<Language> Otherwise,
                                            bool IsString = false);
  llvm::Expected<Route> routeThrough(const Includer &Main,
                                     std::optional<Language> Otherwise = {},
                                     bool IsString = false);
  llvm::Expected<std::vector<Route>> routesToHeader(const std::string &Path,
                                                    const Database *Commands);
  std::optional<std::vector<std::string>> foldersOf(const std::string &Path);
  llvm::Expected<std::vector<Route>> routesTo(const std::string &Path);
  llvm::Error addStrings(const ScannedFile &File, Route &Way);
  void addHosts(const ScannedFile &File, std::vector<Route> &Routes);
  CompileRequest hostRequestFor(const std::string &Path, const HostGroup &Group,
                                const Build &For);

  std::string textOf(const std::string &Path) const;
  const scan::Contents &contentsOf(const std::string &Path);
  /// Whether a walk through a folder takes the file.
  bool holdsKernels(const std::string &Path);
  /// That of the project which \p Path lies in.
  LaunchIndex &indexFor(const std::string &Path);

  ProjectOptions Options;
  std::optional<Store> Cache;
  /// In place of what is on disk.
  std::map<std::string, std::string> Texts;
  std::map<std::string, scan::Contents> Contents;
  /// Those that a walk took for their content.
  std::set<std::string> FoundHeaders;
  /// By the project's top folder and its database.
  std::map<std::pair<std::string, const Database *>, LaunchIndex> Indexes;
  CompilerFlags OptionFlags;
  std::set<std::string> IgnoredFlags;
  Config NoConfig;
  LoadedFiles<Config> Configs;
  LoadedFiles<Database> Databases;
  SetupScripts Scripts;
  IncluderFinder Includers{
      [this](const std::string &Path) { return foldersOf(Path); }};
  LostHeaders Lost{Includers};
};

} // namespace warplint

#endif
