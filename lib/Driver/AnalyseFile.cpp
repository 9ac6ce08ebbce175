#include "warplint/Driver/AnalyseFile.h"

#include "Arch/Findings.h"
#include "ProfileFile.h"
#include "Results/HeaderView.h"
#include "Results/KernelIds.h"
#include "Results/PathShortener.h"
#include "Results/Suppressions.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Core/Signature.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

#include <fmt/format.h>

namespace warplint {
namespace {

/// Tries a fix by analysing the job again with the edited text.
class Reanalysis final : public FixVerifier {
public:
  Reanalysis(const FileJob &Job, const FileTexts &Overlays,
             const AnalysisEnvironment &Env)
      : Job(Job), Overlays(Overlays), Env(Env) {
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
  profileWith(llvm::ArrayRef<Edit> Edits, Wanted With,
              llvm::ArrayRef<std::string> Names) const override {
    FileJob Narrowed = Job;
    // A name is a pattern, which must not widen those of the user.
    if (!Names.empty() && Job.KernelPatterns.empty())
      Narrowed.KernelPatterns = Names;
    // A string's code lies at the places that spell it.
    for (Route &Way : Narrowed.Routes)
      for (Build &How : Way.Builds)
        if (How.StringLine != 0)
          How.Request.Overlays =
              llvm::expectedToOptional(applyEdits(Edits, How.Request.Overlays))
                  .value_or(How.Request.Overlays);
    // What is only tried out is not dumped.
    const AnalysisEnvironment Trial{
        Env, {}, With == Wanted::Subscripts, nullptr, Env.Kernels, Env.Spare};
    std::vector<KernelProfile> Profiles;
    if (const auto Edited =
            llvm::expectedToOptional(applyEdits(Edits, Overlays))) {
      const auto File = profileFile(Narrowed, *Edited, Trial);
      for (const CheckedKernel &Kernel : File->Kernels)
        Profiles.push_back(Kernel.Profile);
    }
    return Profiles;
  }

private:
  FileJob Job;
  const FileTexts &Overlays;
  const AnalysisEnvironment &Env;
};

/// An edit would need the string's own escapes, so a fix there is advice.
void dropEditsToStrings(const FileJob &Job, std::vector<Finding> &Findings) {
  if (Job.Routes.empty() ||
      llvm::none_of(Job.Routes.front().Builds, std::mem_fn(&Build::StringLine)))
    return;
  for (Finding &Found : Findings)
    for (Fix &Remedy : Found.Fixes)
      if (Remedy.Edits.empty() || Remedy.Edits.front().Where.File == Job.Path)
        Remedy = {.Message = Remedy.Message};
}

/// The user can do nothing about a library's own accesses and branches.
void dropLibrarysOwn(const ProfiledFile &File, Results &All) {
  const auto IsLibrarys = [&](const auto &Item) {
    return llvm::any_of(File.Units, [&](const auto &Unit) {
      return Unit->LibraryKernels.contains(Item.Where);
    });
  };
  std::erase_if(All.Findings, [&](const Finding &Found) {
    return IsLibrarys(Found) &&
           !llvm::is_contained<std::initializer_list<std::string_view>>(
               {rules::NotAnalysed, rules::BudgetExceeded, rules::RegisterSpill,
                rules::LowOccupancy, rules::InvalidLaunch},
               Found.Rule);
  });
  for (KernelProfile &Kernel : All.Kernels)
    std::erase_if(Kernel.Undecided, IsLibrarys);
}

Results judge(const FileJob &Job, const ProfiledFile &File,
              const FileTexts &Overlays, const FixVerifier *Verifier) {
  const llvm::TimeTraceScope Timed("Checks");
  Results All{.Files = {File.Result}};
  SpeedupsById Speedups;
  All.Findings =
      runChecks(File.Kernels, File.Problems, Job.Checks, Verifier, &Speedups);
  dropEditsToStrings(Job, All.Findings);
  if (File.IsArchAssumed)
    noteAssumedTarget(All.Findings, File.Kernels);
  for (const CheckedKernel &Kernel : File.Kernels)
    All.Kernels.emplace_back(Kernel.Profile).Speedups =
        Speedups[Kernel.Profile.Id];
  dropLibrarysOwn(File, All);
  Suppressions(Overlays).apply(Job, All);
  if (File.ThroughIncluder)
    HeaderView(Job.Path).dropOtherFindings(File.Kernels, All.Findings);
  PathShortener(Job.WorkingDir).shortenAll(All);
  return All;
}

/// Lists the pending kernels as skipped. A file with nothing to show fails.
void skipPending(ProfiledFile &File, const FileJob &Job,
                 const std::string &Reason) {
  if (llvm::none_of(File.Kernels, [](const CheckedKernel &Kernel) {
        return Kernel.Profile.Launched.has_value();
      }))
    File.worsen(Status::Failed, Reason);
  else if (!File.Pending.empty())
    File.worsen(Status::Partial, Reason);
  const PathShortener Paths(Job.WorkingDir);
  std::map<std::string, unsigned> Counts;
  for (const CheckedKernel &Kernel : File.Kernels)
    ++Counts[plainId(Kernel.Profile, Paths)];
  std::multimap<const KernelDecl *, CheckedKernel *> InSourceOrder;
  for (CheckedKernel &Kernel : File.Pending)
    InSourceOrder.emplace(Kernel.Decl, &Kernel);
  for (CheckedKernel *Kernel : llvm::make_second_range(InSourceOrder)) {
    KernelProfile &Profile = Kernel->Profile;
    if (Profile.State < Status::Skipped) {
      Profile.State = Status::Skipped;
      Profile.Reason = Reason;
    }
    File.worsen(Profile.State,
                "kernel '" + Profile.Name + "': " + Profile.Reason);
    Profile.Id = plainId(Profile, Paths);
    addIdNumber(Profile.Id, ++Counts[Profile.Id]);
    File.Kernels.push_back(std::move(*Kernel));
  }
}

/// Says which instantiations a `not-analysed` note is about.
void nameInstantiations(Finding &Found, llvm::ArrayRef<KernelProfile> Kernels) {
  constexpr size_t MostNames = 5;
  const std::set<std::string_view> Ids(Found.Kernels.begin(),
                                       Found.Kernels.end());
  std::set<std::string_view> All;
  llvm::SetVector<llvm::StringRef> Names;
  for (const KernelProfile &Kernel : Kernels) {
    if (Kernel.Where != Found.Where)
      continue;
    All.insert(withoutParameters(Kernel.Signature));
    if (Ids.contains(Kernel.Id))
      Names.insert(withoutParameters(Kernel.Signature));
  }
  if (All.size() < 2)
    return;
  Found.Label =
      fmt::format("{} of its {} instantiations", Names.size(), All.size());
  const std::string List =
      llvm::join(Names.getArrayRef().take_front(MostNames), "`, `");
  Found.Notes.push_back(
      {fmt::format("not analysed: `{}`{}", List,
                   Names.size() > MostNames
                       ? fmt::format(" and {} more, which --summary lists",
                                     Names.size() - MostNames)
                       : "")});
  Found.Fixes.push_back({"pick the ones that matter with --kernel"});
}

} // namespace

Results analyseFile(const FileJob &Job, const AnalysisEnvironment &Env,
                    const AnalyseOptions &Options,
                    std::set<std::string> *FilesRead) {
  const auto File = profileFile(Job, Options.Overlays, Env, FilesRead);
  const Reanalysis Verifier(Job, Options.Overlays, Env);
  return judge(Job, *File, Options.Overlays,
               Options.WorkOutFixes ? &Verifier : nullptr);
}

Results stopAnalysis(const FileJob &Job, FileProgress &Progress,
                     const std::string &Reason) {
  const ProfiledFile *Finished = Progress.freeze();
  // The other thread may still be reading the original.
  ProfiledFile File =
      Finished ? *Finished : ProfiledFile{.Result = {.Path = Job.Path}};
  File.Result.TimedOut = true;
  skipPending(File, Job, Reason);
  Results All = judge(Job, File, {}, nullptr);
  for (Finding &Found : All.Findings) {
    if (Found.Rule == rules::NotAnalysed &&
        llvm::StringRef(Found.Message).contains(Reason))
      nameInstantiations(Found, All.Kernels);
    for (Fix &Deferred : Found.Fixes)
      if (Deferred.Edits.empty() && (std::exchange(Deferred.Safe, false) ||
                                     std::exchange(Deferred.RepairsBug, false)))
        Deferred.Message += " (no time was left to work the edit out)";
  }
  return All;
}

} // namespace warplint
