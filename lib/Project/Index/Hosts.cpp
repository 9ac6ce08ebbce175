#include "warplint/Project/Hosts.h"

#include "Index/PythonHosts.h"
#include "Scan/Contents.h"
#include "TranslateFlags.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;
using Macros = std::map<std::string, std::string>;

/// Each costs a compilation.
constexpr size_t MostVariants = 4;

/// One way in which hosts compile the file.
struct Variant {
  CompilerFlags Flags;
  Macros Defined;
  /// What they put before it.
  std::vector<std::string> Joined;
  bool IsPartial = false;
  std::vector<ForeignUses> Uses;
};

Macros macrosIn(llvm::ArrayRef<std::string> Flags) {
  Macros Found;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-D"))
      Found[Flag.split('=').first.str()] =
          Flag.contains('=') ? Flag.split('=').second : "1";
  return Found;
}

bool isSameName(StringRef A, StringRef B) {
  return path::filename(A) == path::filename(B);
}

/// Whether \p Uses may be of a kernel of \p How, and not of a namesake.
bool concerns(const ForeignUses &Uses, const Build &How,
              const std::string &Path) {
  const std::vector<std::string> Files =
      Uses.Program.value_or(ProgramBuild()).Files;
  if (llvm::any_of(Files,
                   [&](StringRef File) { return isSameName(File, Path); }))
    return true;
  const StringRef Name = Uses.Function.Name;
  return llvm::all_of(Files, isHeaderName) &&
         (Name.starts_with("_Z") ||
          How.KernelNames.contains(Name.split('<').first.str()));
}

/// Where a file has several strings with a kernel of one name, a launch is of
/// the last before it. If a string has none that way, nothing is known.
void keepOwnLaunches(std::vector<ForeignUses> &All, const Build &How,
                     llvm::ArrayRef<Build> Siblings, const std::string &Path) {
  for (const std::string &Name : How.KernelNames) {
    std::set<unsigned> Starts;
    for (const Build &Other : Siblings)
      if (Other.StringLine != 0 && Other.KernelNames.contains(Name))
        Starts.insert(Other.StringLine);
    if (Starts.size() < 2)
      continue;
    const auto OwnerOf = [&](const LaunchSite &Site) {
      const auto After = Starts.upper_bound(Site.Where.Line);
      return Site.Where.File != Path || After == Starts.begin()
                 ? 0
                 : *std::prev(After);
    };
    std::set<unsigned> Owners;
    for (const ForeignUses &Uses : All)
      for (const LaunchSite &Site :
           Uses.Function.Name == Name ? Uses.Sites : std::vector<LaunchSite>())
        Owners.insert(OwnerOf(Site));
    std::erase_if(All, [&](ForeignUses &Uses) {
      if (Uses.Function.Name != Name)
        return false;
      std::erase_if(Uses.Sites, [&](const LaunchSite &Site) {
        return Owners != Starts || OwnerOf(Site) != How.StringLine;
      });
      return Uses.Sites.empty();
    });
  }
}

Variant variantOf(const ProgramBuild &Program, const Build &How,
                  const std::string &Path) {
  const StringRef Folder = path::parent_path(Path);
  Variant Made{.IsPartial = Program.IsPartial};
  // A program mostly runs in the folder of its kernels, or the one above.
  for (const StringRef From : {Folder, path::parent_path(Folder)}) {
    Made.Flags =
        expectedToOptional(translateFlags(Program.Flags,
                                          How.Request.Lang == Language::OpenCL
                                              ? Dialect::Clang
                                              : Dialect::Either,
                                          From))
            .value_or(CompilerFlags());
    if (llvm::all_of(Made.Flags.includeDirs(), [](const std::string &Each) {
          return llvm::sys::fs::is_directory(Each);
        }))
      break;
  }
  Made.Defined = macrosIn(Made.Flags.Clang);
  const auto Own = llvm::find_if(
      Program.Files, [&](StringRef File) { return isSameName(File, Path); });
  for (const std::string &File : llvm::make_range(
           Program.Files.begin(),
           Own == Program.Files.end() ? Program.Files.begin() : Own))
    for (const std::string &Place :
         {absolutePath(path::filename(File), Folder),
          absolutePath(File, Folder),
          absolutePath(File, path::parent_path(Folder))})
      if (llvm::sys::fs::is_regular_file(Place)) {
        Made.Joined.push_back(Place);
        break;
      }
  return Made;
}

/// Takes the uses that have a program out of \p All.
std::vector<Variant> takeVariants(std::vector<ForeignUses> &All,
                                  const Build &How, const std::string &Path) {
  std::vector<Variant> Variants;
  std::erase_if(All, [&](const ForeignUses &Uses) {
    if (!Uses.Program)
      return false;
    Variant New = variantOf(*Uses.Program, How, Path);
    const auto Same = llvm::find_if(Variants, [&](const Variant &Old) {
      return Old.Defined == New.Defined;
    });
    (Same == Variants.end() ? Variants.emplace_back(std::move(New)) : *Same)
        .Uses.push_back(Uses);
    return true;
  });
  // The user's own macros choose among them, or overrule them all. Then the
  // rest of one build still serves, but its launches no longer fit.
  for (const auto &[Name, Value] : macrosIn(How.Request.Flags)) {
    if (llvm::none_of(Variants, [&](const Variant &Each) {
          return Each.Defined.contains(Name);
        }))
      continue;
    Variant Overruled = Variants.front();
    Overruled.Uses.clear();
    std::erase_if(Variants, [&](const Variant &Each) {
      const auto Own = Each.Defined.find(Name);
      return Own == Each.Defined.end() || Own->second != Value;
    });
    if (Variants.empty())
      Variants.push_back(std::move(Overruled));
  }
  return Variants;
}

/// Which of the joined files are read before the kernels' own.
enum class Joining : uint8_t { Helpers, All, None };

void addBuilds(Route &Way, const Build &Plain, llvm::ArrayRef<Variant> Variants,
               Joining Join) {
  if (Variants.empty())
    Way.Builds.push_back(Plain);
  if (Variants.size() > MostVariants)
    Way.Remarks.push_back(
        "the host builds this file in " + std::to_string(Variants.size()) +
        " ways, and the first " + std::to_string(MostVariants) +
        " were analysed; -D picks others");
  Variants = Variants.take_front(MostVariants);
  for (const Variant &Each : Variants) {
    Build &How = Way.Builds.emplace_back(Plain);
    std::vector<std::string> Flags =
        Each.Flags.forClang(How.Request.Lang, Way.Remarks);
    for (const std::string &File : Each.Joined)
      if (Join == Joining::All ||
          (Join == Joining::Helpers &&
           !scan::contentsOf(File, scan::readForScan(File)).holdsKernels()))
        Flags.insert(Flags.end(), {"-include", File});
    How.Request.Flags.insert(How.Request.Flags.begin(), Flags.begin(),
                             Flags.end());
    How.Request.IsTentative |= &Each != Variants.begin();
    How.Analysis.FastMath |= Each.Flags.FastMath.value_or(false);
    if (!How.Analysis.MaxRegisters)
      How.Analysis.MaxRegisters = Each.Flags.MaxRegisters;
    if (Each.IsPartial)
      Way.Remarks.emplace_back(
          "some of the host's build options are only known at run time, and "
          "were left out; pass them with -D");
    llvm::append_range(How.Others.Uses, Each.Uses);
    if (&Each != Variants.begin())
      How.LeftToOtherBuilds = {Plain.KernelNames.begin(),
                               Plain.KernelNames.end()};
    for (const Variant &Other : Variants)
      for (const ForeignUses &Uses : Other.Uses)
        How.LeftToOtherBuilds.insert(Uses.Function.Name);
    for (const ForeignUses &Uses : Each.Uses)
      How.LeftToOtherBuilds.erase(Uses.Function.Name);
  }
}

/// Returns the uses by name.
std::vector<ForeignUses>
gather(Build &How, const std::string &Path,
       llvm::function_ref<const HostSummary &(const HostRequest &)> SummaryOf) {
  std::vector<ForeignUses> ByName;
  std::set<std::string> Disputed;
  for (const HostRequest &Request : std::exchange(How.Hosts, {})) {
    const HostSummary &Summary = SummaryOf(Request);
    for (const auto &[Name, Value] : Summary.DeviceVariables)
      if (How.Others.DeviceVariables.try_emplace(Name, Value).first->second !=
          Value)
        Disputed.insert(Name);
    for (const ForeignUses &Uses : Summary.Uses) {
      const StringRef Template = StringRef(Uses.Function.Name).split('<').first;
      const std::string Name = Template.substr(Template.rfind(':') + 1).str();
      if (Uses.Is == ForeignUses::Kind::LaunchByName) {
        if (concerns(Uses, How, Path))
          ByName.push_back(Uses);
      } else if (Uses.Is == ForeignUses::Kind::Call
                     ? How.LauncherNames.contains(Name)
                     : How.KernelNames.contains(Name) &&
                           (Uses.DefinedIn.empty() ||
                            realPath(Uses.DefinedIn) == realPath(Path))) {
        How.Others.Uses.push_back(Uses);
        if (Uses.Is == ForeignUses::Kind::Launch &&
            !Uses.TemplateArguments.empty())
          How.Request.Instantiations.emplace(Template, Uses.TemplateArguments);
      }
    }
  }
  for (const std::string &Name : Disputed)
    How.Others.DeviceVariables.erase(Name);
  return ByName;
}

} // namespace

HostSummary readAnyHosts(const HostRequest &Request, InputLog &Inputs,
                         std::set<std::string> &FilesRead) {
  const CompileRequest &First = Request.Files.front();
  if (!isPythonName(First.Path))
    return readHosts(Request, Inputs, FilesRead);
  FilesRead.insert(First.Path);
  Inputs.ask(Question::Text, First.Path);
  const auto Unsaved = First.Overlays.find(First.Path);
  return readPythonHost(First.Path, Unsaved == First.Overlays.end()
                                        ? scan::readForScan(First.Path)
                                        : scan::tidyForScan(Unsaved->second));
}

void applyHosts(
    FileJob &Job,
    llvm::function_ref<const HostSummary &(const HostRequest &)> SummaryOf) {
  for (Route &Given : std::exchange(Job.Routes, {})) {
    std::vector<std::vector<Variant>> Variants;
    for (Build &How : Given.Builds) {
      std::vector<ForeignUses> ByName = gather(How, Job.Path, SummaryOf);
      keepOwnLaunches(ByName, How, Given.Builds, Job.Path);
      Variants.push_back(takeVariants(ByName, How, Job.Path));
      llvm::append_range(How.Others.Uses, ByName);
    }
    // What we read of the host may be wrong, so less of it is tried in turn.
    const size_t First = Job.Routes.size();
    const auto Add = [&](Route Way) {
      if (Job.Routes.size() > First && Way.Is == Route::Kind::Plain)
        Way.Is = Route::Kind::Fallback;
      if (llvm::none_of(
              llvm::drop_begin(Job.Routes, First), [&](const Route &Earlier) {
                return llvm::equal(Earlier.Builds, Way.Builds,
                                   [](const Build &A, const Build &B) {
                                     return A.Request.Flags == B.Request.Flags;
                                   });
              }))
        Job.Routes.push_back(std::move(Way));
    };
    for (const Joining Join : {Joining::Helpers, Joining::All, Joining::None}) {
      Route Way = Given;
      Way.Builds.clear();
      for (const auto &[Plain, Own] : llvm::zip_equal(Given.Builds, Variants))
        addBuilds(Way, Plain, Own, Join);
      Add(std::move(Way));
    }
    Add(std::move(Given));
  }
}

} // namespace warplint
