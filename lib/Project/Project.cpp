#include "warplint/Project/Project.h"

#include "Architectures.h"
#include "ProjectState.h"
#include "TranslateFlags.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace warplint {
namespace {

using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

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
  for (StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder))
    for (const StringRef Name : ConfigFileNames)
      if (fs::exists(Folder + "/" + Name))
        return absolutePath(Name, Folder);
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

} // namespace

Expected<const Config *> Project::State::configFor(StringRef Path) {
  if (std::optional<std::string> Found = findConfig(Options, Path))
    return Configs.get(*Found, loadConfig);
  return &NoConfig;
}

Expected<const Database *> Project::State::databaseFor(StringRef Path) {
  if (std::optional<std::string> Found = findDatabase(Options, Path))
    return Databases.get(*Found, [&](StringRef File) {
      return Database::load(File, Cache ? &*Cache : nullptr);
    });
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
  if (!isHostSourceName(Path))
    return false;
  const Database *Commands =
      expectedToOptional(databaseFor(Path)).value_or(nullptr);
  return Commands && Commands->find(Path);
}

std::string Project::State::textOf(const std::string &Path) const {
  const auto Unsaved = Texts.find(Path);
  return Unsaved == Texts.end() ? scan::readForScan(Path) : Unsaved->second;
}

const scan::Contents &Project::State::contentsOf(const std::string &Path) {
  const auto [Entry, IsNew] = Contents.try_emplace(Path);
  if (IsNew)
    Entry->second = scan::contentsOf(Path, textOf(Path));
  return Entry->second;
}

bool Project::State::holdsKernels(const std::string &Path) {
  const bool IsForced =
      OptionFlags.Lang.value_or(Language::OpenCL) != Language::OpenCL &&
      isHostSourceName(Path) && path::extension(Path) != ".c";
  return isGpuSource(Path) || IsForced ||
         (scan::isScanned(Path) && contentsOf(Path).holdsKernels());
}

LaunchIndex &Project::State::indexFor(const std::string &Path) {
  const Database *Commands =
      expectedToOptional(databaseFor(Path)).value_or(nullptr);
  const std::string Root = projectAround(path::parent_path(Path));
  const std::pair Key(Root, Commands);
  if (const auto Known = Indexes.find(Key); Known != Indexes.end())
    return Known->second;
  std::vector<std::string> Paths = filesUnder(Root);
  // The database of a project further up knows nothing of this one.
  if (Commands && llvm::none_of(Commands->allPaths(), [&](StringRef Each) {
        return pathUnder(Each, Root).has_value();
      }))
    Commands = nullptr;
  llvm::sort(Paths);
  if (Commands) {
    const auto NumWalked = std::ssize(Paths);
    for (const StringRef Each : Commands->allPaths())
      Paths.emplace_back(Each);
    std::vector<std::string> Merged;
    Merged.reserve(Paths.size());
    const auto Middle = std::make_move_iterator(Paths.begin() + NumWalked);
    std::merge(Middle - NumWalked, Middle, Middle,
               std::make_move_iterator(Paths.end()),
               std::back_inserter(Merged));
    Paths = std::move(Merged);
  }
  std::erase_if(Paths, [](const std::string &Each) {
    return !scan::isScanned(Each) || isOtherSourceName(Each);
  });
  Paths.erase(llvm::unique(Paths), Paths.end());
  const auto IsBuilt = [Commands](const std::string &Each) {
    return !Commands || isPythonName(Each) || Commands->builds(Each);
  };
  return Indexes
      .try_emplace(Key, Paths, IsBuilt, Cache ? &*Cache : nullptr,
                   "index" + Root)
      .first->second;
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

Expected<Project> Project::open(ProjectOptions Given,
                                std::optional<Store> Cache) {
  auto Self = std::make_unique<State>();
  Self->Cache = std::move(Cache);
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
  std::vector<std::string> Headers;
  auto Visit = [&](const std::string &Path, EntryKind Kind) {
    if (Kind == EntryKind::File && !Self->holdsKernels(Path))
      return false;
    if (Kind != EntryKind::File || !isHeaderName(Path) ||
        Self->isGpuSource(Path) || !Self->contentsOf(Path).Programs.empty())
      return Admit(Path, Kind == EntryKind::Folder);
    Headers.push_back(Path);
    return true;
  };

  if (Inputs.empty() && !Self->Options.Database.empty())
    for (const Database::Source *Each :
         cantFail(Self->databaseFor(""))->sources())
      Admit(Each->Path, /*IsFolder=*/false);
  for (const std::string &Input : Inputs) {
    const std::string Path = absolutePath(Input, Self->Options.WorkingDir);
    const bool IsFolder = fs::is_directory(Path);
    if (Admit(Path, IsFolder) && IsFolder)
      walkFolder(Path, Visit);
  }
  // The kernels of a header are seen in the files that include it.
  const std::set<std::string> Listed(List.Paths.begin(), List.Paths.end());
  for (const std::string &Header : Headers)
    if (!Listed.contains(Header) && !Self->isExcluded(Header) &&
        !Self->Includers.isIncludedByAny(Header, Listed))
      List.Paths.push_back(*Self->FoundHeaders.insert(Header).first);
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
         (Self->holdsKernels(Path) || isHeaderName(Path) ||
          expectedToOptional(Self->compilationOf(Path, std::nullopt)));
}

void Project::setText(const std::string &Path, const std::string &Text) {
  Self->Texts[Path] = scan::tidyForScan(Text);
  Self->Contents.erase(Path);
}

Expected<FileJob> Project::jobFor(const std::string &Path) {
  if (!Self->Texts.contains(Path))
    if (llvm::Error Problem = checkReadable(Path))
      return Problem;
  Expected<const Config *> Nearest = Self->configFor(Path);
  if (!Nearest)
    return Nearest.takeError();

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
  if (llvm::Error Problem = Self->routesTo(Path).moveInto(Job.Routes))
    return Problem;
  return Job;
}

} // namespace warplint
