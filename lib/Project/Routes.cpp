// Settles how a file is compiled: as what, with which flags, through which main
// file, and beside which hosts.

#include "ProjectState.h"

#include "Architectures.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Hardware/AmdTarget.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::Expected;

/// Each costs a compilation if those before it leave a kernel unanalysed.
constexpr size_t MostIncluders = 3;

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

/// HIP that nothing names a target for may be written for AMD's alone.
std::optional<Route> forAmd(Route Way, bool ShowsHip) {
  const Target GPU = cantFail(findTarget(DefaultAmdArch));
  for (Build &How : Way.Builds) {
    if (!How.IsArchDefault || How.GPU.Amd ||
        (How.Request.Lang != Language::Hip && !ShowsHip))
      return std::nullopt;
    How.GPU = GPU;
    How.Request.AmdProcessor = GPU.Name;
    How.Request.WaveLanes = GPU.WarpLanes;
  }
  Way.Is = Route::Kind::ForAmd;
  return Way;
}

} // namespace

Expected<Project::State::Compilation> Project::State::compilationOf(
    const std::string &Path, std::optional<Language> Otherwise, bool IsString) {
  Expected<const Config *> Nearest = configFor(Path);
  if (!Nearest)
    return Nearest.takeError();
  Expected<const Database *> Commands = databaseFor(Path);
  if (!Commands)
    return Commands.takeError();
  PathSettings Settings = (*Nearest)->settingsFor(Path);
  Settings.Flags.overlay(OptionFlags);

  const Database::Source *Entry =
      *Commands && !IsString ? (*Commands)->find(Path) : nullptr;
  if (Entry && !Entry->Error.empty())
    return llvm::createStringError(Entry->Error);
  // `-x hip` for a folder leaves its OpenCL alone.
  std::optional<Language> Lang = Settings.Flags.Lang;
  if (IsString || isPythonName(Path) ||
      (Lang && contentsOf(Path).Code == Language::OpenCL))
    Lang.reset();
  if (!Lang && !IsString)
    Lang = Entry ? Entry->Lang : languageOfName(Path);
  // A header that is named has always had to compile.
  const bool IsTentative = !Lang && (IsString || !isHeaderName(Path));
  if (!Lang)
    Lang = Otherwise;
  if (!Lang)
    return llvm::createStringError(
        "not a .cu, .cuh, .cl or .hip file, no kernel was found in it, and no "
        "compile command builds it "
        "for a GPU; add `-- -x cu` to analyse it as CUDA");

  Compilation Merged{*Lang, Options.Headers.value_or(
                                Settings.Headers.value_or(HeaderMode::Auto))};
  const std::optional<CompilerFlags> OfHost =
      *Commands && !Entry && !IsString ? (*Commands)->hostFlagsOf(Path)
                                       : std::nullopt;
  Merged.IsGuessed = !Entry && !OfHost;
  Merged.IsTentative = IsTentative;
  if (Entry)
    Merged.Commands = Entry->Commands;
  else if (OfHost)
    Merged.Commands = {*OfHost};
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

Expected<Route> Project::State::routeThrough(const Includer &Main,
                                             std::optional<Language> Otherwise,
                                             bool IsString) {
  Expected<Compilation> Merged = compilationOf(Main.Path, Otherwise, IsString);
  if (!Merged)
    return Merged.takeError();
  Route Way{.Remarks = Merged->Remarks};
  for (CompilerFlags &Flags : Merged->Commands) {
    IgnoredFlags.insert(Flags.Ignored.begin(), Flags.Ignored.end());
    if (!Main.ImpliedDir.empty())
      Flags.Clang.insert(Flags.Clang.end(), {"-I", Main.ImpliedDir});
    if (Merged->IsGuessed)
      llvm::append_range(Way.Remarks, Lost.addFolders(Main.Path, Flags));
    addBuilds(Way,
              {.Path = Main.Path,
               .Lang = Merged->Lang,
               .Headers = Merged->Headers,
               .IsTentative = Merged->IsTentative},
              Flags);
  }
  return Way;
}

std::optional<std::vector<std::string>>
Project::State::foldersOf(const std::string &Path) {
  const std::optional<Compilation> Merged =
      expectedToOptional(compilationOf(Path, contentsOf(Path).Code));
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
            routeThrough(Main, contentsOf(Main.Path).Code
                                   ? contentsOf(Main.Path).Code
                                   : Shown)
                .moveInto(Routes.emplace_back()))
      return Problem;
  return Routes;
}

llvm::Error Project::State::addStrings(const ScannedFile &File, Route &Way) {
  for (const scan::EmbeddedProgram &Program : File.Contents.Programs) {
    Expected<Route> Own =
        routeThrough({File.Path}, Program.Lang, /*IsString=*/true);
    if (!Own)
      return Own.takeError();
    for (Build &How : Own->Builds) {
      How.Request.Overlays[File.Path] = Program.Text;
      How.Request.Instantiations = Program.Instantiations;
      llvm::append_range(How.Request.Flags, Program.Flags);
      if (!Program.Prelude.empty()) {
        How.Request.Overlays[File.Path + ".h"] = Program.Prelude;
        How.Request.Flags.insert(How.Request.Flags.end(),
                                 {"-include", File.Path + ".h"});
      }
      How.KernelNames = {Program.Kernels.begin(), Program.Kernels.end()};
      How.StringLine = Program.Line;
      Way.Builds.push_back(std::move(How));
    }
    if (!Program.Unknowns.empty())
      Way.Gaps.push_back({"this string is completed at run time, with `" +
                              Program.Unknowns.front() + "`",
                          Span::at(File.Path, Program.Line, 1)});
  }
  return llvm::Error::success();
}

CompileRequest Project::State::hostRequestFor(const std::string &Path,
                                              const HostGroup &Group,
                                              const Build &For) {
  CompileRequest Request{.Path = Path,
                         .Capability = For.Request.Capability,
                         .ArchSuffix = For.Request.ArchSuffix,
                         .AmdProcessor = For.Request.AmdProcessor,
                         .WaveLanes = For.Request.WaveLanes,
                         .Headers = HeaderMode::Builtin};
  if (isPythonName(Path))
    return Request;
  const std::optional<Language> Shown =
      contentsOf(Path).Code ? contentsOf(Path).Code : Group.Runtime;
  std::optional<Compilation> Merged =
      expectedToOptional(compilationOf(Path, Shown.value_or(Language::OpenCL)));
  if (!Merged)
    return Request;
  Request.Lang = Merged->Lang;
  const bool IsC = llvm::sys::path::extension(Path) == ".c";
  if (Request.Lang == Language::OpenCL) {
    Request.Host = IsC ? HostLanguage::C : HostLanguage::Cxx;
    Request.AmdProcessor.clear();
  }
  CompilerFlags &Flags = Merged->Commands.front();
  if (Merged->IsGuessed)
    Lost.addFolders(Path, Flags);
  std::vector<std::string> Remarks;
  Request.Flags = Request.Host == HostLanguage::C
                      ? Flags.Clang
                      : Flags.forClang(Language::Cuda, Remarks);
  return Request;
}

void Project::State::addHosts(const ScannedFile &File,
                              std::vector<Route> &Routes) {
  const std::vector<const HostGroup *> Groups =
      indexFor(File.Path).hostsOf(File);
  for (Route &Way : Routes)
    for (Build &How : Way.Builds) {
      if (How.StringLine == 0) {
        How.KernelNames = {File.Contents.Kernels.begin(),
                           File.Contents.Kernels.end()};
        How.LauncherNames = {File.Outline.Launchers.begin(),
                             File.Outline.Launchers.end()};
      }
      for (const HostGroup *Group : Groups) {
        // An includer's launches are seen anyway.
        if (How.Request.Path != File.Path &&
            Group->Files == std::vector{How.Request.Path})
          continue;
        HostRequest &Request = How.Hosts.emplace_back(
            HostRequest{.Launchers = Group->Launchers,
                        .GPU = How.GPU,
                        .SkipsLaunches = Group->SkipsLaunches});
        for (const std::string &Path : Group->Files)
          Request.Files.push_back(hostRequestFor(Path, *Group, How));
      }
    }
}

Expected<std::vector<Route>> Project::State::routesTo(const std::string &Path) {
  Expected<const Database *> Commands = databaseFor(Path);
  if (!Commands)
    return Commands.takeError();
  const std::string Text = textOf(Path);
  const ScannedFile File = ScannedFile::of(Path, Text);
  const scan::Contents &Held = File.Contents;
  const bool HasCommand = *Commands && (*Commands)->find(Path);
  // The front end reads a .cl file that is one raw string as it is.
  const bool IsWrapped = languageOfName(Path) == Language::OpenCL &&
                         llvm::StringRef(Text).contains("R\"");
  const bool HasStrings = !Held.Programs.empty() && !IsWrapped;
  const bool HasOnlyStrings =
      HasStrings && !Held.Code &&
      (!isGpuSource(Path) || languageOfName(Path) == Language::OpenCL);

  std::vector<Route> Routes;
  if (!Held.PassedOver.empty() && !HasCommand &&
      !expectedToOptional(compilationOf(Path, std::nullopt)))
    return std::vector<Route>{
        {.Gaps = {{Held.PassedOver, Span::at(Path, 1, 1)}}}};
  if (HasOnlyStrings)
    Routes.emplace_back();
  else if (llvm::Error Problem =
               isHeaderName(Path) && !HasCommand
                   ? routesToHeader(Path, *Commands).moveInto(Routes)
                   : routeThrough({Path}, Held.Code)
                         .moveInto(Routes.emplace_back()))
    return Problem;
  for (Route &Way : Routes)
    if (llvm::Error Problem =
            HasStrings ? addStrings(File, Way) : llvm::Error::success())
      return Problem;
  for (Route &Way : Routes)
    for (Build &How : Way.Builds)
      How.Request.IsTentative |= FoundHeaders.contains(Path);
  if (std::optional<Route> Way =
          Routes.empty() ? std::nullopt
                         : forAmd(Routes.front(), Held.Code == Language::Hip))
    Routes.push_back(std::move(*Way));
  if (Routes.empty() || File.isWholeProgram() ||
      (File.allKernels().empty() && File.Outline.Includes.empty() &&
       languageOfName(Path) != Language::OpenCL))
    return Routes;

  // A source file that another includes may not compile by itself.
  if (!isHeaderName(Path) && !HasCommand && !HasStrings &&
      languageOfName(Path) != Language::OpenCL)
    if (const std::vector<std::string> Mains = indexFor(Path).includersOf(Path);
        !Mains.empty())
      if (std::optional<Route> Way = expectedToOptional(
              routeThrough({Mains.front()}, contentsOf(Mains.front()).Code)))
        Routes.emplace_back(std::move(*Way)).Is = Route::Kind::Fallback;
  addHosts(File, Routes);
  return Routes;
}

} // namespace warplint
