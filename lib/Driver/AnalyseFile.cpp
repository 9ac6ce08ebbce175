#include "warplint/Driver/AnalyseFile.h"

#include "ProfileBuild.h"
#include "Results/HeaderView.h"
#include "Results/KernelIds.h"
#include "Results/PathShortener.h"
#include "Results/Suppressions.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Driver/Edits.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

namespace warplint {
namespace {

using OverlayMap = std::map<std::string, std::string>;

/// A file's kernels before they are judged. Paths are absolute.
struct ProfiledFile {
  FileResult Result;
  /// The file is a header, and another was compiled to see it.
  bool ThroughIncluder = false;
  /// With their ids.
  std::vector<CheckedKernel> Kernels;
  /// Findings that the front end and the driver raised.
  std::vector<Finding> Problems;
  /// What the kernels point into, with the IR dropped.
  std::vector<std::unique_ptr<CompiledUnit>> Units;
  /// The files that any route read, as the compiler spelled them.
  std::set<std::string> FilesRead;
};

ProfiledFile profileFile(const FileJob &Job, const OverlayMap &Overlays,
                         const AnalysisEnvironment &Env);

/// The first reason for the worst state is the one that is told.
void worsen(FileResult &File, Status State, const std::string &Reason) {
  if (State == Status::Skipped)
    State = Status::Partial;
  if (State > File.State) {
    File.State = State;
    File.Error = Reason;
  }
}

void addProblem(ProfiledFile &File, const Finding &Problem) {
  if (!llvm::is_contained(File.Problems, Problem))
    File.Problems.push_back(Problem);
}

void addRemarks(ProfiledFile &File, llvm::ArrayRef<std::string> Remarks) {
  for (const std::string &Remark : Remarks)
    addProblem(File, {.Rule = rules::CompileFlags,
                      .Level = Severity::Note,
                      .Where = Span::at(File.Result.Path, 1, 1),
                      .Message = Remark});
}

/// Takes the state and problems of a unit whose main file includes the header.
/// That file's own broken kernels are not the header's concern.
void addIncluderProblems(ProfiledFile &File, const CompiledUnit &Unit,
                         HeaderView &Header) {
  if (Unit.State == Status::Partial ||
      llvm::none_of(Unit.Kernels, [](const KernelDecl &Kernel) {
        return Kernel.State == Status::Failed;
      }))
    worsen(File.Result, Unit.State, Unit.Error);
  for (const Finding &Problem : Unit.Problems) {
    addProblem(File, Problem);
    if (Problem.Level == Severity::Error && Header.is(Problem.Where.File))
      worsen(File.Result, Status::Failed, Problem.Message);
  }
}

ProfiledFile profileRoute(const FileJob &Job, const Route &Way,
                          const OverlayMap &Overlays,
                          const AnalysisEnvironment &Env) {
  ProfiledFile File{.Result = {.Path = Job.Path}};
  const PathShortener Paths(Job.WorkingDir);
  HeaderView Header(Job.Path);
  KernelIds Ids;
  addRemarks(File, Way.Remarks);

  for (const Build &How : Way.Builds) {
    CompileRequest Request = How.Request;
    for (const auto &[Path, Text] : Overlays)
      Request.Overlays[Path] = Text;
    llvm::Expected<CompiledUnit> Compiled = compileBuild(Job, Request, Env);
    if (!Compiled) {
      worsen(File.Result, Status::Failed, toString(Compiled.takeError()));
      continue;
    }
    CompiledUnit &Unit = *File.Units.emplace_back(
        std::make_unique<CompiledUnit>(std::move(*Compiled)));
    const bool IsMain = Request.Path == Job.Path;
    File.ThroughIncluder = !IsMain;
    if (IsMain) {
      worsen(File.Result, Unit.State, Unit.Error);
      for (const Finding &Problem : Unit.Problems)
        addProblem(File, Problem);
    } else {
      addIncluderProblems(File, Unit, Header);
    }

    const bool AnyMayConcern = IsMain || Header.holdsDeviceCode(Unit.Facts);
    BuildProfiles Profiles = profileBuild(
        Job, How, Unit,
        [&](const KernelDecl &Kernel) {
          return AnyMayConcern || Header.shapes(Kernel);
        },
        Env);
    addRemarks(File, Profiles.Remarks);
    for (const std::string &Mistake : Profiles.Mistakes)
      worsen(File.Result, Status::Failed, Mistake);
    const bool HadErrors =
        llvm::any_of(Unit.Problems, [](const Finding &Problem) {
          return Problem.Rule == rules::HostCode;
        });
    for (CheckedKernel &Kernel : Profiles.Kernels) {
      KernelProfile &Profile = Kernel.Profile;
      Profile.Id = plainId(Profile, Paths);
      if (!(IsMain || Header.shapes(*Kernel.Decl) || Header.isRunBy(Profile)) ||
          !Ids.claim(Profile))
        continue;
      for (KernelProfile &Alternative : Kernel.Alternatives)
        Alternative.Id = Profile.Id;
      // A template that the file only includes is no part of its code, unless
      // an error hid its use. The kernel's own entry says that it was skipped.
      if (Profile.State != Status::Skipped || Header.is(Profile.Where.File) ||
          HadErrors)
        worsen(File.Result, Profile.State,
               "kernel '" + Profile.Name + "': " + Profile.Reason);
      File.Kernels.push_back(std::move(Kernel));
    }
  }
  return File;
}

/// How well a route shows a header; more is better.
struct RouteMerit {
  bool ReadsHeader = false;
  size_t NumAnalysed = 0;
  /// A route that shows no kernel cannot clear the header of another's failure.
  bool HasOnlyValidKernels = false;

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
                       [&](const std::unique_ptr<CompiledUnit> &Unit) {
                         return llvm::any_of(Unit->Dependencies, IsHeader) ||
                                llvm::any_of(Unit->Facts.UserFiles, IsHeader);
                       }),
          Analysed.size(),
          File.Result.State != Status::Failed && !File.Kernels.empty()};
}

/// Tries a fix by analysing the job again with the edited text.
class Reanalysis final : public FixVerifier {
public:
  Reanalysis(const FileJob &Job, const OverlayMap &Overlays,
             const CompileEnvironment &Env)
      : Job(Job), Overlays(Overlays), Env{Env, {}, /*BoundsSubscripts=*/true} {
    // nvcc would read the files as they are on disk.
    this->Job.Nvcc.clear();
  }

  bool mayEdit(const std::string &Path) const override {
    return !Job.Excluded.covers(Path) && !Job.Excluded.covers(realPath(Path));
  }

  std::string textOf(const Span &Where) const override {
    return warplint::textOf(Where, Overlays);
  }

  std::vector<KernelProfile>
  profileWith(llvm::ArrayRef<Edit> Edits) const override {
    std::vector<KernelProfile> Profiles;
    if (const auto Edited =
            llvm::expectedToOptional(applyEdits(Edits, Overlays)))
      for (CheckedKernel &Kernel : profileFile(Job, *Edited, Env).Kernels)
        Profiles.push_back(std::move(Kernel.Profile));
    return Profiles;
  }

private:
  FileJob Job;
  const OverlayMap &Overlays;
  /// What is only tried out is not dumped.
  const AnalysisEnvironment Env;
};

ProfiledFile profileFile(const FileJob &Job, const OverlayMap &Overlays,
                         const AnalysisEnvironment &Env) {
  ProfiledFile Best{.Result = {.Path = Job.Path}};
  std::optional<RouteMerit> BestMerit;
  std::set<std::string> FilesRead;
  for (const Route &Way : Job.Routes) {
    ProfiledFile Tried = profileRoute(Job, Way, Overlays, Env);
    for (const std::unique_ptr<CompiledUnit> &Unit : Tried.Units) {
      FilesRead.insert(Unit->Dependencies.begin(), Unit->Dependencies.end());
      FilesRead.insert(Unit->Facts.UserFiles.begin(),
                       Unit->Facts.UserFiles.end());
    }
    if (const RouteMerit Merit = meritOf(Tried); Merit > BestMerit) {
      Best = std::move(Tried);
      BestMerit = Merit;
    }
    if (Best.Result.State == Status::Ok && !Best.Kernels.empty())
      break;
  }
  Best.FilesRead = std::move(FilesRead);
  return Best;
}

} // namespace

Results analyseFile(const FileJob &Job, const AnalysisEnvironment &Env,
                    const AnalyseOptions &Options,
                    std::set<std::string> *FilesRead) {
  ProfiledFile File = profileFile(Job, Options.Overlays, Env);
  if (FilesRead)
    *FilesRead = std::move(File.FilesRead);
  Results All{.Files = {File.Result}};
  const llvm::TimeTraceScope Timed("Checks");
  const Reanalysis Verifier(Job, Options.Overlays, Env);
  All.Findings = runChecks(File.Kernels, File.Problems, Job.Checks,
                           Options.WorkOutFixes ? &Verifier : nullptr);
  for (const CheckedKernel &Kernel : File.Kernels)
    All.Kernels.push_back(Kernel.Profile);
  Suppressions(Options.Overlays).apply(Job, All);
  if (File.ThroughIncluder)
    HeaderView(Job.Path).dropOtherFindings(File.Kernels, All.Findings);
  PathShortener(Job.WorkingDir).shortenAll(All);
  return All;
}

} // namespace warplint
