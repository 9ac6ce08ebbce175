#include "warplint/Project/Project.h"

#include "Architectures.h"
#include "Config.h"
#include "Database.h"
#include "Includers.h"
#include "LostHeaders.h"
#include "SetupScript.h"
#include "TranslateFlags.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Hardware/AmdTarget.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <set>

namespace warplint {
namespace {

using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Each costs a compilation if those before it leave a kernel unanalysed.
constexpr size_t MostIncluders = 3;

/// Loads each file once, and remembers a failure too.
template <typename T> class LoadedFiles {
public:
  Expected<const T *> get(const std::string &Path,
                          llvm::function_ref<Expected<T>(StringRef)> Load) {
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

Expected<Config> loadConfig(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  return parseConfig(*Text, Path);
}

std::optional<std::string> findConfig(const ProjectOptions &Options,
                                      StringRef Path) {
  if (!Options.Config.empty())
    return absolutePath(Options.Config, Options.WorkingDir);
  if (std::optional<std::string> Folder =
          folderHolding(ConfigFileName, path::parent_path(Path)))
    return absolutePath(ConfigFileName, *Folder);
  return std::nullopt;
}

std::optional<std::string> findDatabase(const ProjectOptions &Options,
                                        StringRef Path) {
  if (!Options.Database.empty()) {
    std::string Named = absolutePath(Options.Database, Options.WorkingDir);
    if (!fs::is_directory(Named))
      return Named;
    return Database::findIn(Named).value_or(Named + "/compile_commands.json");
  }
  for (StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder))
    if (std::optional<std::string> Found = Database::findIn(Folder))
      return Found;
  return std::nullopt;
}

/// \p Named, or else the nvcc on PATH.
Expected<std::string> findNvcc(StringRef Named) {
  const llvm::ErrorOr<std::string> Found =
      llvm::sys::findProgramByName(Named.empty() ? "nvcc" : Named);
  if (Found && fs::can_execute(*Found))
    return *Found;
  return llvm::createStringError(
      Named.empty()
          ? "--exact needs nvcc, and there is none on PATH; name it with --nvcc"
          : "--nvcc: '" + Named.str() + "' is not a program");
}

void addBuilds(Route &Way, CompileRequest Request, const CompilerFlags &Flags) {
  Request.Flags = Flags.forClang(Request.Lang, Way.Remarks);
  Request.ToolkitHint = Flags.Toolkit;
  if (Flags.Unoptimised)
    Way.Remarks.emplace_back(
        "-G turns off the optimisation of device code; the figures are those "
        "of an optimised build");
  for (Architecture &Arch :
       resolveArchitectures(Flags.Archs, Way.Remarks, Request.Lang)) {
    if (Flags.Wave64.value_or(false) && Arch.GPU.Amd)
      Arch.GPU = withWave64(Arch.GPU);
    Request.WaveLanes = Arch.GPU.WarpLanes;
    Request.Capability = Arch.Capability;
    Request.ArchSuffix = Arch.Suffix;
    Request.AmdProcessor = Arch.GPU.Amd ? Arch.GPU.Name : "";
    // Commands that differed only in what has since been overridden.
    if (llvm::none_of(Way.Builds, [&](const Build &Earlier) {
          return Earlier.Request.Flags == Request.Flags &&
                 Earlier.Request.Capability == Request.Capability &&
                 Earlier.Request.ArchSuffix == Request.ArchSuffix &&
                 Earlier.GPU.WarpLanes == Arch.GPU.WarpLanes &&
                 Earlier.GPU.Name == Arch.GPU.Name &&
                 Earlier.GPU.CardName == Arch.GPU.CardName &&
                 Earlier.Analysis.MaxRegisters == Flags.MaxRegisters;
        }))
      Way.Builds.push_back({Request,
                            Arch.GPU,
                            {Flags.MaxRegisters, Flags.FastMath.value_or(false),
                             Flags.Relocatable},
                            Arch.IsDefault,
                            Arch.Remarks});
  }
}

} // namespace

struct Project::State {
  /// How one main file is compiled, with every source of settings merged.
  struct Compilation {
    Language Lang = Language::Cuda;
    HeaderMode Headers = HeaderMode::Auto;
    std::vector<CompilerFlags> Commands;
    /// No database has a command for this very file.
    bool IsGuessed = false;
    /// What was taken from a setup.py.
    std::vector<std::string> Remarks;
  };

  Expected<const Config *> configFor(StringRef Path);
  /// Null if there is none.
  Expected<const Database *> databaseFor(StringRef Path);
  bool isExcluded(const std::string &Path, bool IsFolder = false);
  bool isGpuSource(const std::string &Path);
  Expected<Compilation> compilationOf(const std::string &Path,
                                      std::optional<Language> Otherwise);
  Expected<Route> routeThrough(const Includer &Main,
                               std::optional<Language> Otherwise = {});
  Expected<std::vector<Route>> routesToHeader(const std::string &Path,
                                              const Database *Commands);
  std::optional<std::vector<std::string>> foldersOf(const std::string &Path);

  ProjectOptions Options;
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

Expected<const Config *> Project::State::configFor(StringRef Path) {
  if (std::optional<std::string> Found = findConfig(Options, Path))
    return Configs.get(*Found, loadConfig);
  return &NoConfig;
}

Expected<const Database *> Project::State::databaseFor(StringRef Path) {
  if (std::optional<std::string> Found = findDatabase(Options, Path))
    return Databases.get(*Found, Database::load);
  return nullptr;
}

bool Project::State::isExcluded(const std::string &Path, bool IsFolder) {
  // A wrong configuration excludes nothing, so that its files report it.
  const std::optional<const Config *> Nearest =
      expectedToOptional(configFor(Path));
  return Nearest && (*Nearest)->Exclude.covers(Path, IsFolder);
}

bool Project::State::isGpuSource(const std::string &Path) {
  if (languageOfName(Path))
    return true;
  if (!llvm::is_contained({".cpp", ".cc", ".cxx", ".c"},
                          path::extension(Path).lower()))
    return false;
  const Database *Commands =
      expectedToOptional(databaseFor(Path)).value_or(nullptr);
  return Commands && Commands->find(Path);
}

Expected<Project::State::Compilation>
Project::State::compilationOf(const std::string &Path,
                              std::optional<Language> Otherwise) {
  Expected<const Config *> Nearest = configFor(Path);
  if (!Nearest)
    return Nearest.takeError();
  Expected<const Database *> Commands = databaseFor(Path);
  if (!Commands)
    return Commands.takeError();
  PathSettings Settings = (*Nearest)->settingsFor(Path);
  Settings.Flags.overlay(OptionFlags);

  const Database::Source *Entry = *Commands ? (*Commands)->find(Path) : nullptr;
  if (Entry && !Entry->Error.empty())
    return llvm::createStringError(Entry->Error);
  std::optional<Language> Lang = Settings.Flags.Lang;
  if (!Lang)
    Lang = Entry ? Entry->Lang : languageOfName(Path);
  if (!Lang)
    Lang = Otherwise;
  if (!Lang)
    return llvm::createStringError(
        "not a .cu, .cuh, .cl or .hip file, and no compile command builds it "
        "for a GPU; add `-- -x cu` to analyse it as CUDA");

  Compilation Merged{*Lang, Options.Headers.value_or(
                                Settings.Headers.value_or(HeaderMode::Auto))};
  Merged.IsGuessed = !Entry;
  if (Entry)
    Merged.Commands = Entry->Commands;
  else if (const Database::Source *Neighbour =
               *Commands ? (*Commands)->nearest(Path, *Lang) : nullptr)
    Merged.Commands = {Neighbour->Commands.front()};
  for (CompilerFlags &Flags : Merged.Commands)
    Flags.overlay(Settings.Flags);
  if (!Merged.Commands.empty())
    return Merged;
  Merged.Commands = {Settings.Flags};
  if (*Lang == Language::Cuda)
    Merged.Remarks = Scripts.addFlags(Path, Merged.Commands.front());
  return Merged;
}

Expected<Route>
Project::State::routeThrough(const Includer &Main,
                             std::optional<Language> Otherwise) {
  Expected<Compilation> Merged = compilationOf(Main.Path, Otherwise);
  if (!Merged)
    return Merged.takeError();
  Route Way{.Remarks = Merged->Remarks};
  for (CompilerFlags &Flags : Merged->Commands) {
    IgnoredFlags.insert(Flags.Ignored.begin(), Flags.Ignored.end());
    if (!Main.ImpliedDir.empty())
      Flags.Clang.insert(Flags.Clang.end(), {"-I", Main.ImpliedDir});
    if (Merged->IsGuessed)
      llvm::append_range(Way.Remarks, Lost.addFolders(Main.Path, Flags));
    addBuilds(
        Way,
        {.Path = Main.Path, .Lang = Merged->Lang, .Headers = Merged->Headers},
        Flags);
  }
  return Way;
}

std::optional<std::vector<std::string>>
Project::State::foldersOf(const std::string &Path) {
  const std::optional<Compilation> Merged =
      expectedToOptional(compilationOf(Path, std::nullopt));
  if (!Merged)
    return std::nullopt;
  std::vector<std::string> Folders;
  for (const CompilerFlags &Flags : Merged->Commands)
    llvm::append_range(Folders, Flags.includeDirs());
  return Folders;
}

Expected<std::vector<Route>>
Project::State::routesToHeader(const std::string &Path,
                               const Database *Commands) {
  const std::optional<Language> Shown = Includers.deviceLanguage(Path);
  std::vector<Includer> Mains = Includers.find(Path, Commands);
  Mains.resize(std::min(Mains.size(), MostIncluders));
  if (Shown || (Mains.empty() && languageOfName(Path)))
    Mains.push_back({Path});
  std::vector<Route> Routes;
  for (const Includer &Main : Mains)
    if (llvm::Error Problem =
            routeThrough(Main, Shown).moveInto(Routes.emplace_back()))
      return Problem;
  return Routes;
}

std::vector<std::string> settingsFilesFor(const ProjectOptions &Options,
                                          StringRef Path) {
  std::vector<std::string> Files = SetupScripts::around(Path);
  for (const std::optional<std::string> &Found :
       {findConfig(Options, Path), findDatabase(Options, Path)})
    if (Found)
      Files.push_back(*Found);
  return Files;
}

Project::Project(std::unique_ptr<State> Opened) : Self(std::move(Opened)) {}
Project::Project(Project &&) noexcept = default;
Project::~Project() = default;

Expected<Project> Project::open(ProjectOptions Given) {
  auto Self = std::make_unique<State>();
  ProjectOptions &Options = Self->Options = std::move(Given);
  const std::string &Here = Options.WorkingDir;

  std::vector<std::string> Own;
  for (const std::string &Macro : Options.Defines)
    Own.insert(Own.end(), {"-D", Macro});
  for (const std::string &Folder : Options.IncludeDirs)
    Own.insert(Own.end(), {"-I", Folder});
  if (llvm::Error Problem =
          translateFlags(Own, Dialect::Clang, Here).moveInto(Self->OptionFlags))
    return Problem;
  Expected<CompilerFlags> Passed =
      translateUserFlags(Options.CompilerFlags, Here);
  if (!Passed)
    return Passed.takeError();
  Self->OptionFlags.overlay(*Passed);
  if (!Options.Archs.empty())
    Self->OptionFlags.Archs.clear();
  for (const std::string &Name : Options.Archs)
    Self->OptionFlags.Archs.push_back({Name});
  if (llvm::Error Problem = checkArchitectures(Self->OptionFlags.Archs))
    return Problem;
  if (!Options.Exact)
    Options.Nvcc.clear();
  else if (llvm::Error Problem = findNvcc(Options.Nvcc).moveInto(Options.Nvcc))
    return Problem;

  if (!Options.Config.empty())
    if (Expected<const Config *> Loaded = Self->configFor(""); !Loaded)
      return Loaded.takeError();
  if (!Options.Database.empty())
    if (Expected<const Database *> Loaded = Self->databaseFor(""); !Loaded)
      return Loaded.takeError();
  return Project(std::move(Self));
}

FileList Project::listFiles(llvm::ArrayRef<std::string> Inputs) {
  FileList List;
  auto Admit = [&](const std::string &Path, bool IsFolder) {
    const bool Excluded = Self->isExcluded(Path, IsFolder);
    List.NumExcluded += Excluded;
    if (!Excluded && !IsFolder)
      List.Paths.push_back(Path);
    return !Excluded;
  };
  auto Visit = [&](const std::string &Path, EntryKind Kind) {
    return (Kind != EntryKind::File || Self->isGpuSource(Path)) &&
           Admit(Path, Kind == EntryKind::Folder);
  };

  if (Inputs.empty() && !Self->Options.Database.empty())
    for (const auto &[Real, Source] :
         cantFail(Self->databaseFor(""))->sources())
      Admit(Source.Path, /*IsFolder=*/false);
  for (const std::string &Input : Inputs) {
    const std::string Path = absolutePath(Input, Self->Options.WorkingDir);
    const bool IsFolder = fs::is_directory(Path);
    if (Admit(Path, IsFolder) && IsFolder)
      walkFolder(Path, Visit);
  }
  llvm::sort(List.Paths);
  List.Paths.erase(llvm::unique(List.Paths), List.Paths.end());
  return List;
}

std::vector<std::string> Project::ignoredFlags() const {
  return {Self->IgnoredFlags.begin(), Self->IgnoredFlags.end()};
}

bool Project::excludes(const std::string &Path) {
  return Self->isExcluded(absolutePath(Path, Self->Options.WorkingDir));
}

bool Project::concerns(const std::string &Path) {
  return !Self->isExcluded(Path) &&
         (Self->isGpuSource(Path) || isHeaderName(Path) ||
          expectedToOptional(Self->compilationOf(Path, std::nullopt)));
}

Expected<FileJob> Project::jobFor(const std::string &Path, bool InMemory) {
  if (!InMemory)
    if (llvm::Error Problem = checkReadable(Path))
      return Problem;
  Expected<const Config *> Nearest = Self->configFor(Path);
  if (!Nearest)
    return Nearest.takeError();
  Expected<const Database *> Commands = Self->databaseFor(Path);
  if (!Commands)
    return Commands.takeError();

  const PathSettings Settings = (*Nearest)->settingsFor(Path);
  FileJob Job{.Path = Path,
              .Blocks = Self->Options.Blocks,
              .KernelPatterns = Self->Options.KernelPatterns,
              .Kernels = (*Nearest)->Kernels,
              .Checks = Settings.Checks,
              .Limits = Settings.Limits,
              .Excluded = (*Nearest)->Exclude,
              .Nvcc = Self->Options.Nvcc,
              .WorkingDir = Self->Options.WorkingDir};
  const bool HasCommand = *Commands && (*Commands)->find(Path);
  if (llvm::Error Problem =
          isHeaderName(Path) && !HasCommand
              ? Self->routesToHeader(Path, *Commands).moveInto(Job.Routes)
              : Self->routeThrough({Path}).moveInto(Job.Routes.emplace_back()))
    return Problem;
  return Job;
}

} // namespace warplint
