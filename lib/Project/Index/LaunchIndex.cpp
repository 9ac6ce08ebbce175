#include "Index/LaunchIndex.h"

#include "warplint/Core/FileKinds.h"
#include "warplint/Frontend/BuiltinHeaders.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

/// Each file costs a parse.
constexpr size_t MostGroups = 8;
constexpr size_t MostFilesInGroup = 6;
constexpr size_t MostHelperBytes = 8192;

constexpr llvm::StringLiteral OpenCLWords[] = {
    "clCreateKernel",  "clBuildProgram",
    "clSetKernelArg",  "clEnqueueNDRangeKernel",
    "clGetDeviceInfo", "clGetKernelWorkGroupInfo",
    "NDRange",         "EnqueueArgs"};
constexpr llvm::StringLiteral ModuleWords[] = {"cuModuleGetFunction",
                                               "cuLibraryGetKernel",
                                               "cuLaunchKernel",
                                               "hipModuleGetFunction",
                                               "hipModuleLaunchKernel",
                                               "pyopencl",
                                               "pycuda",
                                               "cupy"};

bool mentionsAny(const ScannedFile &File,
                 llvm::ArrayRef<llvm::StringLiteral> Words) {
  return llvm::any_of(Words, [&](StringRef Word) {
    return File.Outline.Mentioned.contains(Word);
  });
}

bool usesOpenCL(const ScannedFile &File) {
  return mentionsAny(File, OpenCLWords);
}

bool launchesByName(const ScannedFile &File) {
  return usesOpenCL(File) || mentionsAny(File, ModuleWords);
}

bool isSource(StringRef Path) {
  return isHostSourceName(Path) || isPythonName(Path) ||
         (languageOfName(Path).value_or(Language::OpenCL) != Language::OpenCL &&
          !isHeaderName(Path));
}

std::vector<std::string> nearestFirst(const std::set<std::string> &Paths,
                                      const std::string &To) {
  std::vector<std::string> Sorted(Paths.begin(), Paths.end());
  llvm::sort(Sorted, [&](const std::string &A, const std::string &B) {
    return std::pair(commonDepth(B, To), StringRef(A)) <
           std::pair(commonDepth(A, To), StringRef(B));
  });
  return Sorted;
}

} // namespace

ScannedFile ScannedFile::of(const std::string &Path, const std::string &Text) {
  return {Path,
          isPythonName(Path) ? scan::outlinePython(scan::lexPython(Text))
                             : scan::outlineCxx(scan::lexCxx(Text)),
          scan::contentsOf(Path, Text), Text.size()};
}

scan::Names ScannedFile::allKernels() const {
  scan::Names All = Contents.Kernels;
  for (const scan::EmbeddedProgram &Program : Contents.Programs)
    All.insert(Program.Kernels.begin(), Program.Kernels.end());
  return All;
}

bool ScannedFile::isWholeProgram() const {
  return Outline.Functions.contains("main") && Contents.Programs.empty() &&
         !launchesByName(*this) &&
         llvm::all_of(Contents.Kernels, [&](const std::string &Name) {
           return Outline.Mentioned.contains(Name);
         });
}

LaunchIndex::LaunchIndex(const std::vector<std::string> &Paths,
                         std::function<bool(const std::string &)> IsBuilt,
                         const Store *Cache, const std::string &Key)
    : Words(Paths, Cache, Key), IsBuilt(std::move(IsBuilt)) {}

const ScannedFile &LaunchIndex::scanOf(const std::string &Path) {
  const auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (IsNew)
    Entry->second = ScannedFile::of(Path, scan::readForScan(Path));
  return Entry->second;
}

std::optional<std::string> LaunchIndex::resolve(StringRef Include,
                                                const std::string &From) {
  if (ByFileName.empty())
    for (const StringRef Path : Words.paths())
      ByFileName.emplace(path::filename(Path), Path);
  std::string Beside = absolutePath(Include, path::parent_path(From));
  while (Include.consume_front("../") || Include.consume_front("./"))
    continue;
  const auto [First, Last] = ByFileName.equal_range(path::filename(Include));
  std::optional<std::string> Best;
  for (const auto &[Name, Path] : llvm::make_range(First, Last)) {
    if (Path == Beside)
      return Beside;
    if (Path.ends_with(("/" + Include).str()) &&
        (!Best || commonDepth(Path, From) > commonDepth(*Best, From)))
      Best = Path.str();
  }
  return Best;
}

std::vector<const ScannedFile *>
LaunchIndex::closureOf(const ScannedFile &File) {
  llvm::SetVector<const ScannedFile *, std::vector<const ScannedFile *>> All;
  All.insert(&File);
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (const std::string &Name : All[Next]->Outline.Includes)
      // A library's headers tell nothing, even where a project has a copy.
      if (const std::optional<std::string> Path =
              isBuiltinOrToolkitHeader(Name) ? std::nullopt
                                             : resolve(Name, All[Next]->Path))
        All.insert(&scanOf(*Path));
  return All.takeVector();
}

bool LaunchIndex::anyIn(const std::string &Unit, Test Holds) {
  return llvm::any_of(closureOf(scanOf(Unit)),
                      [&](const ScannedFile *Each) { return Holds(*Each); });
}

std::vector<std::string> LaunchIndex::includersOf(const std::string &Path) {
  if (const auto Known = Includers.find(Path); Known != Includers.end())
    return Known->second;
  Paths Seen = {Path};
  Paths Sources;
  for (std::vector Pending = {Path}; !Pending.empty();) {
    const std::string Included = std::move(Pending.back());
    Pending.pop_back();
    for (const std::string &Other :
         Words.filesWith(path::stem(Included), Role::Included)) {
      if (Seen.contains(Other) ||
          llvm::none_of(scanOf(Other).Outline.Includes, [&](StringRef Name) {
            return path::filename(Name) == path::filename(Included) &&
                   resolve(Name, Other) == Included;
          }))
        continue;
      Pending.push_back(*Seen.insert(Other).first);
      if (isSource(Other) && IsBuilt(Other))
        Sources.insert(Other);
    }
  }
  return Includers[Path] = nearestFirst(Sources, Path);
}

LaunchIndex::Paths
LaunchIndex::unitsNaming(const std::string &Name, const std::string &Owner,
                         llvm::ArrayRef<std::string> Candidates, Test Mentions,
                         Test Defines) {
  Paths Found;
  const auto Add = [&](const std::string &Unit) {
    if (llvm::none_of(
            Words.filesWith(Name, Role::Any), [&](const std::string &Rival) {
              return Rival != Owner &&
                     (Rival == Unit ||
                      commonDepth(Rival, Unit) > commonDepth(Owner, Unit)) &&
                     Defines(scanOf(Rival));
            }))
      Found.insert(Unit);
  };
  for (const std::string &Path : Candidates) {
    const ScannedFile &User = scanOf(Path);
    if (!Mentions(User) || (Path != Owner && Defines(User)))
      continue;
    if (isSource(Path) && IsBuilt(Path))
      Add(Path);
    // A source file that another includes is a header too.
    if (!User.Outline.Functions.contains("main") && !isPythonName(Path) &&
        (Path != Owner || !User.Contents.Programs.empty()))
      llvm::for_each(includersOf(Path), Add);
  }
  return Found;
}

LaunchIndex::Paths LaunchIndex::callersOf(const ScannedFile &File,
                                          const scan::Names &Functions) {
  Paths Found;
  for (const std::string &Name : Functions)
    Found.merge(unitsNaming(
        Name, File.Path, Words.filesWith(Name, Role::Called),
        [&](const ScannedFile &Other) {
          return Other.Path != File.Path &&
                 Other.Outline.Called.contains(Name) &&
                 Other.Contents.Code != Language::OpenCL;
        },
        [&](const ScannedFile &Other) {
          return Other.Outline.Defined.contains(Name);
        }));
  // A caller needs a declaration.
  std::erase_if(Found, [&](const std::string &Unit) {
    return Unit == File.Path ||
           (&Functions == &File.Outline.Launchers &&
            !anyIn(Unit, [&](const ScannedFile &Each) {
              return llvm::any_of(Functions, [&](const std::string &Name) {
                return Each.Outline.DeclaredLaunchers.contains(Name);
              });
            }));
  });
  return Found;
}

LaunchIndex::Paths LaunchIndex::launchersOfKernels(const ScannedFile &File) {
  Paths Found;
  for (const std::string &Name : File.Contents.Kernels) {
    // Only a file that sees a declaration can name it.
    Paths Declaring = {File.Path};
    for (const std::string &Path : Words.filesWith(Name, Role::ForeignKernel))
      if (!scanOf(Path).Contents.Kernels.contains(Name))
        Declaring.insert(Path);
    std::vector<std::string> Candidates(Declaring.begin(), Declaring.end());
    for (const std::string &Path : Declaring)
      llvm::copy_if(includersOf(Path), std::back_inserter(Candidates),
                    [&](const std::string &Unit) {
                      return llvm::binary_search(
                          Words.filesWith(Name, Role::Any), Unit);
                    });
    Found.merge(unitsNaming(
        Name, File.Path, Candidates,
        [&](const ScannedFile &Other) {
          return Other.Path != File.Path &&
                 Other.Outline.Mentioned.contains(Name);
        },
        [&](const ScannedFile &Other) {
          return Other.Contents.Kernels.contains(Name);
        }));
  }
  Found.erase(File.Path);
  return Found;
}

/// Those beside its headers or itself that help it with its kernels.
LaunchIndex::Paths LaunchIndex::calleesOf(const std::string &Unit) {
  const std::vector<const ScannedFile *> Closure = closureOf(scanOf(Unit));
  Paths Found;
  for (const ScannedFile *Header : llvm::drop_begin(Closure))
    for (const char *Extension : {".c", ".cc", ".cpp", ".cxx"})
      if (std::optional<std::string> Source = resolve(
              (path::stem(Header->Path) + Extension).str(), Header->Path))
        Found.insert(std::move(*Source));
  for (const StringRef Word : OpenCLWords)
    for (const std::string &Path : Words.filesWith(Word, Role::Any))
      if (isSource(Path) && pathUnder(Path, path::parent_path(Unit)))
        Found.insert(Path);
  std::erase_if(Found, [&](const std::string &Path) {
    const ScannedFile &Callee = scanOf(Path);
    const bool IsNamed = launchesByName(Callee);
    return !IsBuilt(Path) || (Callee.NumBytes > MostHelperBytes && !IsNamed) ||
           llvm::none_of(
               IsNamed ? Callee.Outline.Functions : Callee.Outline.Launchers,
               [&](const std::string &Name) {
                 return llvm::any_of(Closure, [&](const ScannedFile *Each) {
                   return Each->Outline.Mentioned.contains(Name);
                 });
               });
  });
  return Found;
}

LaunchIndex::Paths
LaunchIndex::fillersOfDeviceMembers(const ScannedFile &File) {
  const std::vector<const ScannedFile *> Closure = closureOf(File);
  const auto SharesHeader = [&](const std::string &Path,
                                const std::string &Member) {
    return anyIn(Path, [&](const ScannedFile &Header) {
      return Header.Outline.Defined.contains(Member) &&
             llvm::is_contained(Closure, &Header);
    });
  };
  Paths Found;
  if (Closure.size() == 1 || File.Outline.Functions.contains("main"))
    return Found;
  for (const StringRef Word : scan::deviceQueryWords())
    for (const std::string &Path : Words.filesWith(Word, Role::Kept)) {
      // The member is declared in a header, so the two lie near each other.
      if (Path == File.Path || !isSource(Path) || !IsBuilt(Path) ||
          llvm::none_of(llvm::drop_begin(Closure),
                        [&](const ScannedFile *Header) {
                          return commonDepth(Header->Path, Path) >=
                                 commonDepth(Header->Path, File.Path);
                        }))
        continue;
      for (const std::string &Member : scanOf(Path).Outline.DeviceMembers)
        if (llvm::any_of(Closure,
                         [&](const ScannedFile *Each) {
                           return (Each == &File ||
                                   !Each->Contents.Kernels.empty()) &&
                                  Each->Outline.Mentioned.contains(Member);
                         }) &&
            SharesHeader(Path, Member))
          Found.insert(Path);
    }
  return Found;
}

const HostGroup &LaunchIndex::groupAround(const std::string &Seed) {
  const auto [Entry, IsNew] = Groups.try_emplace(Seed, HostGroup{{Seed}});
  HostGroup &Group = Entry->second;
  if (!IsNew || isPythonName(Seed))
    return Group;
  scan::Names Functions = scanOf(Seed).Outline.Functions;
  const auto Link = [&](const Paths &Candidates, bool AreCallers) {
    for (const std::string &Path : nearestFirst(Candidates, Seed))
      if (const scan::Names &Own = scanOf(Path).Outline.Functions;
          Group.Files.size() < MostFilesInGroup &&
          !llvm::is_contained(Group.Files, Path) &&
          !((AreCallers || Own.contains("main")) &&
            Functions.contains("main")) &&
          llvm::count_if(Own,
                         [&](const std::string &Name) {
                           return Functions.contains(Name);
                         }) *
                  2 <
              std::ssize(Own)) {
        Group.Files.push_back(Path);
        Functions.insert(Own.begin(), Own.end());
      }
  };
  const bool IsCuda = anyIn(Seed,
                            [](const ScannedFile &Each) {
                              return Each.Contents.Code &&
                                     Each.Contents.Code != Language::OpenCL;
                            }) ||
                      languageOfName(Seed);
  for (size_t Next = 0; Next < Group.Files.size(); ++Next) {
    const ScannedFile &File = scanOf(Group.Files[Next]);
    const bool IsNamed = anyIn(File.Path, launchesByName);
    if (!Functions.contains("main"))
      Link(callersOf(File,
                     IsNamed ? File.Outline.Functions : File.Outline.Launchers),
           /*AreCallers=*/true);
    if (IsNamed || (!IsCuda && anyIn(File.Path, [](const ScannedFile &Each) {
          return llvm::any_of(Each.Outline.Includes, [](StringRef Name) {
            return Name.contains("CL/");
          });
        })))
      Link(calleesOf(File.Path), /*AreCallers=*/false);
  }

  scan::Names Mentioned;
  for (const std::string &Path : Group.Files)
    for (const ScannedFile *Each : closureOf(scanOf(Path))) {
      Mentioned.insert(Each->Outline.Mentioned.begin(),
                       Each->Outline.Mentioned.end());
      Group.Launchers.insert(Each->Outline.DeclaredLaunchers.begin(),
                             Each->Outline.DeclaredLaunchers.end());
      if (usesOpenCL(*Each))
        Group.Runtime = Language::OpenCL;
      for (const StringRef Name : Each->Outline.Includes)
        if (!Group.Runtime &&
            (Name.starts_with("cuda") || Name.starts_with("hip/") ||
             Name.starts_with("torch/") || Name.starts_with("ATen/")))
          Group.Runtime =
              Name.starts_with("hip/") ? Language::Hip : Language::Cuda;
    }
  std::erase_if(Group.Launchers, [&](const std::string &Name) {
    return !Mentioned.contains(Name) || Group.Runtime == Language::OpenCL;
  });
  return Group;
}

std::vector<const HostGroup *> LaunchIndex::hostsOf(const ScannedFile &File) {
  const std::string FileName = path::filename(File.Path).str();
  const auto Quotes = [](const std::string &Name) {
    return [&Name](const ScannedFile &Other) {
      return Other.Outline.Quoted.contains(Name);
    };
  };
  const bool HasOpenCL = File.Contents.Code == Language::OpenCL ||
                         languageOfName(File.Path) == Language::OpenCL ||
                         llvm::any_of(File.Contents.Programs,
                                      [](const scan::EmbeddedProgram &Each) {
                                        return Each.Lang == Language::OpenCL;
                                      });
  // Most projects launch no CUDA by its name.
  const bool MayBeNamed =
      HasOpenCL || llvm::any_of(ModuleWords, [&](StringRef Word) {
        return !Words.filesWith(Word, Role::Any).empty();
      });
  Paths ByName;
  if (MayBeNamed)
    ByName = unitsNaming(FileName, File.Path,
                         Words.filesWith(path::stem(FileName), Role::Quoted),
                         Quotes(FileName),
                         [](const ScannedFile &) { return false; });
  // The file that it names may be a nearer namesake.
  std::erase_if(ByName, [&](const std::string &Unit) {
    return resolve(FileName, Unit) != File.Path;
  });
  for (const std::string &Name : MayBeNamed ? File.allKernels() : scan::Names())
    ByName.merge(unitsNaming(Name, File.Path,
                             Words.filesWith(Name, Role::Quoted), Quotes(Name),
                             [&](const ScannedFile &Other) {
                               return Other.allKernels().contains(Name);
                             }));
  Paths Direct;
  Paths OfDevice;
  if (File.Contents.Code != Language::OpenCL &&
      languageOfName(File.Path) != Language::OpenCL &&
      (File.Contents.Code || languageOfName(File.Path))) {
    Direct = launchersOfKernels(File);
    if (!File.Outline.Functions.contains("main") && !isHeaderName(File.Path))
      Direct.merge(callersOf(File, File.Outline.Launchers));
    OfDevice = fillersOfDeviceMembers(File);
  }

  std::vector<const HostGroup *> Found;
  ByName.insert(Direct.begin(), Direct.end());
  for (const std::string &Seed : nearestFirst(ByName, File.Path)) {
    if (Found.size() == MostGroups ||
        llvm::any_of(Found, [&](const HostGroup *Earlier) {
          return llvm::is_contained(Earlier->Files, Seed);
        }))
      continue;
    const HostGroup &Group = groupAround(Seed);
    if (Direct.contains(Seed) ||
        llvm::any_of(Group.Files, [&](const std::string &Path) {
          return anyIn(Path, launchesByName);
        }))
      Found.push_back(&Group);
  }
  for (const std::string &Path : nearestFirst(OfDevice, File.Path))
    if (Found.size() < MostGroups && !Direct.contains(Path))
      Found.push_back(
          &Fillers
               .try_emplace(Path, HostGroup{.Files = {Path},
                                            .Runtime = Language::Cuda,
                                            .SkipsLaunches = true})
               .first->second);
  return Found;
}

} // namespace warplint
