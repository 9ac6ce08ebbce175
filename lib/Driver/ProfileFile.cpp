#include "ProfileFile.h"

#include "Arch/Findings.h"
#include "CallGraph.h"
#include "ProfileBuild.h"
#include "Results/HeaderView.h"
#include "Results/KernelIds.h"
#include "Results/PathShortener.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Project/KernelPatterns.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Module.h"

namespace warplint {
namespace {

using KernelList = std::vector<const KernelDecl *>;

bool isSelected(const KernelDecl &Kernel, const FileJob &Job) {
  return Job.KernelPatterns.empty() ||
         llvm::any_of(Job.KernelPatterns, [&](const std::string &Pattern) {
           return namesKernel(Pattern, Kernel.Name, Kernel.Signature);
         });
}

bool anyFails(const auto &Kernels) {
  return llvm::any_of(Kernels, [](const KernelDecl &Kernel) {
    return Kernel.State == Status::Failed;
  });
}

/// The first instantiation of every kernel, then the second, and so on, so that
/// one large template does not use up all the time.
KernelList breadthFirst(const KernelList &Kernels) {
  std::map<Span, size_t> Counts;
  std::multimap<size_t, const KernelDecl *> ByRound;
  for (const KernelDecl *Kernel : Kernels)
    ByRound.emplace(Counts[Kernel->Where]++, Kernel);
  const auto InOrder = llvm::make_second_range(ByRound);
  return {InOrder.begin(), InOrder.end()};
}

/// No fix is safe for an array that a kernel uses unseen.
void markArraysOf(const KernelList &LeftOut, CompiledUnit &Unit) {
  if (LeftOut.empty() || !Unit.Module)
    return;
  std::set<std::string> Names;
  for (const KernelDecl *Kernel : LeftOut)
    Names.insert(Kernel->Mangled);
  std::set<Span> Declarations;
  for (const SharedArray &Array : Unit.Facts.SharedArrays)
    if (const llvm::GlobalValue *Data =
            Unit.Module->getNamedValue(Array.Symbol);
        Data &&
        llvm::any_of(functionsUsing(*Data), [&](const std::string &User) {
          return Names.contains(User);
        }))
      Declarations.insert(Array.Where);
  for (SharedArray &Array : Unit.Facts.SharedArrays)
    if (Array.VariesBecause.empty() && Declarations.contains(Array.Where))
      Array.VariesBecause = "a kernel that --kernel leaves out uses it too";
}

class RouteProfiler {
public:
  RouteProfiler(const FileJob &Job, const FileTexts &Overlays,
                const AnalysisEnvironment &Env, std::mutex &Lock,
                ProfiledFile &File)
      : Job(Job), Overlays(Overlays), Env(Env), Lock(Lock), File(File),
        Paths(Job.WorkingDir), Header(Job.Path) {}

  void run(const Route &Way) {
    update([&] {
      addRemarks(Way.Remarks);
      for (const Note &Gap : Way.Gaps) {
        File.worsen(Status::Partial, Gap.Message);
        addProblem({.Rule = rules::NotAnalysed,
                    .Level = Severity::Note,
                    .Where = Gap.Where.value_or(Span()),
                    .Message = Gap.Message});
      }
    });
    for (llvm::ArrayRef<Build> Rest = Way.Builds; !Rest.empty();) {
      Build How = Rest.consume_front();
      How.Request.Overlays.insert(Overlays.begin(), Overlays.end());
      auto Compiled = compileForKernels(Job, How, Env);
      if (Compiled)
        profileBuilds(*Compiled, Rest);
      else
        update([&] {
          File.worsen(Status::Failed, toString(Compiled.takeError()));
        });
    }
    update([&] {
      File.Pending.clear();
      markUnseenCode();
    });
  }

private:
  /// Every change to File is made through this.
  void update(llvm::function_ref<void()> Change) {
    const std::scoped_lock Held(Lock);
    Change();
  }

  /// \p Later are the builds that follow, which likely have the same kernels.
  void profileBuilds(llvm::ArrayRef<CompiledBuild> Builds,
                     llvm::ArrayRef<Build> Later) {
    std::vector<KernelList> Wanted;
    update([&] {
      File.Pending.clear();
      for (const CompiledBuild &Each : Builds)
        listPending(Wanted.emplace_back(addUnit(Each)), *Each.Unit,
                    Each.How.GPU);
      for (const Build &Next : Later)
        listPending(Wanted.back(), *Builds.back().Unit, Next.GPU);
    });
    for (const auto &[Each, Kernels] : llvm::zip_equal(Builds, Wanted)) {
      const size_t First = File.Kernels.size();
      profileKernels(Each, Kernels);
      Each.Unit->dropIR();
      update([&] {
        std::ranges::stable_sort(llvm::drop_begin(File.Kernels, First), {},
                                 &CheckedKernel::Decl);
      });
    }
  }

  /// Returns the kernels to profile, in order.
  KernelList addUnit(const CompiledBuild &Compiled) {
    CompiledUnit &Unit = *File.Units.emplace_back(Compiled.Unit);
    const bool IsMain = Compiled.How.Request.Path == Job.Path;
    const bool AnyMayConcern = IsMain || Header.holdsDeviceCode(Unit.Facts);
    KernelList Wanted;
    KernelList LeftOut;
    for (const KernelDecl *Kernel : llvm::make_first_range(Compiled.Kernels))
      if ((AnyMayConcern || Header.shapes(*Kernel)) &&
          !Compiled.How.LeftToOtherBuilds.contains(Kernel->Name))
        (isSelected(*Kernel, Job) ? Wanted : LeftOut).push_back(Kernel);
    markArraysOf(LeftOut, Unit);
    for (SharedArray &Array : Unit.Facts.SharedArrays)
      if (Compiled.How.StringLine != 0)
        Array.VariesBecause = "it is in a string, which the host may change";
    listLeftOut(LeftOut);
    File.ThroughIncluder = !IsMain;
    File.IsArchAssumed = Compiled.How.IsArchDefault;
    addRemarks(Compiled.How.ArchRemarks);
    if (Compiled.Inferred && !Wanted.empty()) {
      File.Result.InferredArchs.push_back(*Compiled.Inferred);
      addProblem(describeInference(Compiled));
    }
    if (IsMain)
      addOwnProblems(Unit, Wanted);
    else
      addIncluderProblems(Unit);
    return breadthFirst(Wanted);
  }

  void profileKernels(const CompiledBuild &Compiled,
                      const KernelList &Kernels) {
    CompiledUnit &Unit = *Compiled.Unit;
    const Build How = buildForNvcc(Compiled);
    BuildProfiler Profiler(Job, How, Unit, Env);
    if (Kernels.empty())
      return;
    BuildProfiles Done = Profiler.prepare(Kernels);
    update([&] { addProfiles(std::move(Done), Unit); });
    for (const KernelDecl *Kernel : Kernels) {
      Done = Profiler.profileNext();
      if (auto Missing = describeMissingInstruction(Compiled, *Kernel))
        Done.Problems.push_back(std::move(*Missing));
      if (std::string Reason = whyCodeIsUnseen(Compiled, *Kernel);
          Reason.empty())
        Seen.emplace(Kernel->Where, Kernel->Signature);
      else
        Unseen[Kernel] = std::move(Reason);
      update([&] {
        addProfiles(std::move(Done), Unit);
        File.Pending.pop_front();
      });
    }
  }

  /// A kernel may well be empty on some of several targets, but not on all.
  void markUnseenCode() {
    for (CheckedKernel &Kernel : File.Kernels) {
      KernelProfile &Profile = Kernel.Profile;
      const auto Reason = Unseen.find(Kernel.Decl);
      if (Reason == Unseen.end() || Profile.State > Status::Partial ||
          Seen.contains({Profile.Where, Profile.Signature}))
        continue;
      Profile.Reason =
          Reason->second +
          (Profile.State == Status::Ok ? "" : "; " + Profile.Reason);
      Profile.State = Status::Partial;
      File.worsen(Profile.State,
                  "kernel '" + Profile.Name + "': " + Profile.Reason);
    }
  }

  void listLeftOut(const KernelList &Kernels) {
    std::vector<KernelName> &Names = File.Result.LeftOut;
    for (const KernelDecl *Kernel : Kernels)
      Names.push_back({Kernel->Where, Kernel->Name, Kernel->Signature});
    llvm::sort(Names);
    Names.erase(llvm::unique(Names), Names.end());
  }

  void listPending(const KernelList &Kernels, const CompiledUnit &Unit,
                   const Target &GPU) {
    for (const KernelDecl *Kernel : Kernels)
      File.Pending.push_back({.Profile = describeKernel(*Kernel, GPU),
                              .Decl = Kernel,
                              .Facts = &Unit.Facts,
                              .GPU = GPU});
  }

  void addProfiles(BuildProfiles Done, const CompiledUnit &Unit) {
    addRemarks(Done.Remarks);
    for (const std::string &Mistake : Done.Mistakes)
      File.worsen(Status::Failed, Mistake);
    const bool HadErrors =
        llvm::any_of(Unit.Problems, [](const Finding &Problem) {
          return Problem.Rule == rules::HostCode;
        });
    for (CheckedKernel &Kernel : Done.Kernels) {
      KernelProfile &Profile = Kernel.Profile;
      Profile.Id = plainId(Profile, Paths);
      if (File.ThroughIncluder && !Header.shapes(*Kernel.Decl) &&
          !Header.isRunBy(Profile))
        continue;
      const bool IsNew = Ids.claim(Profile);
      for (Finding &Problem : Done.Problems) {
        Problem.Kernels = {Profile.Id};
        addProblem(Problem);
      }
      if (!IsNew)
        continue;
      for (KernelProfile &Alternative : Kernel.Alternatives)
        Alternative.Id = Profile.Id;
      // A template that the file only includes is no part of its code, unless
      // an error hid its use. The kernel's own entry says that it was skipped.
      if (Profile.State != Status::Skipped || Header.is(Profile.Where.File) ||
          HadErrors || Kernel.Decl->IsBroken)
        File.worsen(Profile.State,
                    "kernel '" + Profile.Name + "': " + Profile.Reason);
      File.Kernels.push_back(std::move(Kernel));
    }
  }

  /// Those that differ only in their kernels become one.
  void addProblem(const Finding &Problem) {
    const auto Same = llvm::find_if(File.Problems, [&](const Finding &Known) {
      return std::tie(Known.Where, Known.Message, Known.Rule, Known.Notes) ==
             std::tie(Problem.Where, Problem.Message, Problem.Rule,
                      Problem.Notes);
    });
    if (Same == File.Problems.end())
      File.Problems.push_back(Problem);
    else
      llvm::append_range(Same->Kernels, Problem.Kernels);
  }

  void addRemarks(llvm::ArrayRef<std::string> Remarks) {
    for (const std::string &Remark : Remarks)
      addProblem({.Rule = rules::CompileFlags,
                  .Level = Severity::Note,
                  .Where = Span::at(Job.Path, 1, 1),
                  .Message = Remark});
  }

  /// Takes the unit's state and problems, but no error if only kernels that are
  /// not \p Wanted have one.
  void addOwnProblems(const CompiledUnit &Unit, const KernelList &Wanted) {
    const bool OnlyOthersFail =
        anyFails(Unit.Kernels) && !anyFails(llvm::make_pointee_range(Wanted));
    if (!OnlyOthersFail)
      File.worsen(Unit.State, Unit.Error);
    for (const Finding &Problem : Unit.Problems)
      if (!OnlyOthersFail || Problem.Level != Severity::Error)
        addProblem(Problem);
  }

  /// The same for a unit whose main file includes the header. That file's own
  /// broken kernels are not the header's concern.
  void addIncluderProblems(const CompiledUnit &Unit) {
    if (Unit.State == Status::Partial || !anyFails(Unit.Kernels))
      File.worsen(Unit.State, Unit.Error);
    for (const Finding &Problem : Unit.Problems) {
      addProblem(Problem);
      if (Problem.Level == Severity::Error && Header.is(Problem.Where.File))
        File.worsen(Status::Failed, Problem.Message);
    }
  }

  const FileJob &Job;
  const FileTexts &Overlays;
  const AnalysisEnvironment &Env;
  std::mutex &Lock;
  ProfiledFile &File;
  const PathShortener Paths;
  HeaderView Header;
  KernelIds Ids;
  /// The kernels whose code some build shows, and why others do not.
  std::set<std::pair<Span, std::string>> Seen;
  std::map<const KernelDecl *, std::string> Unseen;
};

bool hasBrokenKernel(const ProfiledFile &File) {
  return File.Result.State == Status::Failed ||
         llvm::any_of(File.Kernels, [](const CheckedKernel &Each) {
           return Each.Decl->IsBroken;
         });
}

/// Why a kernel does not suit its target, as a clause; empty if all do.
std::string describeMisfit(const ProfiledFile &File) {
  for (const CheckedKernel &Each : File.Kernels) {
    const char *Why =
        Each.Decl->IsBroken ? "does not compile for NVIDIA"
        : Each.Profile.StaticSharedBytes > Each.GPU.MaxSharedBytesPerBlock
            ? "has more shared memory than NVIDIA allows"
        : llvm::any_of(Each.Profile.Hazards,
                       [](const Hazard &Found) {
                         return ruleOf(Found.Is) == rules::WarpSizeAssumption;
                       })
            ? "is written for wider waves"
            : nullptr;
    if (Why)
      return "`" + Each.Profile.Name + "` " + Why;
  }
  return {};
}

/// How well a route shows a header; more is better.
struct RouteMerit {
  bool ReadsHeader = false;
  size_t NumAnalysed = 0;
  /// A route that shows no kernel cannot clear the header of another's failure.
  bool HasOnlyValidKernels = false;
  bool SuitsTarget = false;

  auto operator<=>(const RouteMerit &) const = default;
};

RouteMerit meritOf(const ProfiledFile &File) {
  HeaderView Header(File.Result.Path);
  auto IsHeader = [&](const std::string &Path) { return Header.is(Path); };
  std::set<Span> Analysed;
  for (const CheckedKernel &Kernel : File.Kernels)
    if (Kernel.Profile.Launched)
      Analysed.insert(Kernel.Profile.Where);
  return {llvm::any_of(File.Units,
                       [&](const std::shared_ptr<CompiledUnit> &Unit) {
                         return llvm::any_of(Unit->Dependencies, IsHeader) ||
                                llvm::any_of(Unit->Facts.UserFiles, IsHeader);
                       }),
          Analysed.size(),
          File.Result.State != Status::Failed && !File.Kernels.empty(),
          describeMisfit(File).empty()};
}

/// The first of the best; null if there are none.
std::shared_ptr<const ProfiledFile> bestOf(const FileProgress &Tried) {
  const auto Best = std::ranges::max_element(
      Tried.Routes, {}, [](const auto &File) { return meritOf(*File); });
  return Best == Tried.Routes.end() ? nullptr : *Best;
}

} // namespace

void ProfiledFile::worsen(Status State, const std::string &Reason) {
  if (State == Status::Skipped)
    State = Status::Partial;
  if (State > Result.State) {
    Result.State = State;
    Result.Error = Reason;
  }
}

const ProfiledFile *FileProgress::freeze() {
  Lock.lock();
  return bestOf(*this).get();
}

std::shared_ptr<const ProfiledFile>
profileFile(const FileJob &Job, const FileTexts &Overlays,
            const AnalysisEnvironment &Env, std::set<std::string> *FilesRead) {
  FileProgress Unwatched;
  FileProgress &Tried = Env.Progress ? *Env.Progress : Unwatched;
  const ProfiledFile Empty{.Result = {.Path = Job.Path}};
  auto Best = std::make_shared<const ProfiledFile>(Empty);
  for (const Route &Way : Job.Routes) {
    const std::string Misfit =
        Way.Is == Route::Kind::ForAmd ? describeMisfit(*Best) : "";
    if (Way.Is == Route::Kind::ForAmd ? Misfit.empty()
        : Way.Is == Route::Kind::Fallback
            ? !hasBrokenKernel(*Best)
            : Best->Result.State == Status::Ok && !Best->Kernels.empty())
      continue;
    const auto File = std::make_shared<ProfiledFile>(Empty);
    if (!Misfit.empty())
      File->Result.InferredArchs = {
          {std::string(Way.Builds.front().GPU.Name), Misfit}};
    {
      const std::scoped_lock Held(Tried.Lock);
      Tried.Routes.push_back(File);
    }
    RouteProfiler(Job, Overlays, Env, Tried.Lock, *File).run(Way);
    if (FilesRead)
      for (const std::shared_ptr<CompiledUnit> &Unit : File->Units) {
        FilesRead->insert(Unit->Dependencies.begin(), Unit->Dependencies.end());
        FilesRead->insert(Unit->Facts.UserFiles.begin(),
                          Unit->Facts.UserFiles.end());
      }
    Best = bestOf(Tried);
  }
  return Best;
}

} // namespace warplint
