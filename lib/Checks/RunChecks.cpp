// Runs every rule on every kernel of a file, and makes one finding of each
// cause.

#include "Blame.h"
#include "Bugs/BarrierFixes.h"
#include "Check.h"
#include "Gains.h"
#include "Layout/Fixes.h"
#include "warplint/Checks/Fingerprints.h"
#include "warplint/Core/RuleNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace warplint {
namespace {

using CheckFunction = void (*)(Check &);
/// In the order of allRules().
constexpr CheckFunction Functions[] = {
#define CHECK(Id, ...) check##Id,
#define RAISED(...) nullptr,
#include "warplint/Core/Checks.def"
};

bool sameCause(const Candidate &A, const Candidate &B) {
  return A.Rule == B.Rule && A.Where == B.Where && A.Subject == B.Subject;
}

std::string describeLaunch(const KernelProfile &Kernel) {
  const Launch &How = *Kernel.Launched;
  const Words Say = wordsFor(Kernel.Lang);
  static constexpr std::string_view Origins[] = {
      "from the launch",        "from the attribute", "from the comment",
      "from the configuration", "from --block",       "which is a guess"};
  std::string Text =
      fmt::format("assumes {}s of {} {}s, {}", Say.Block, How.Block.str(),
                  Say.Thread, Origins[static_cast<size_t>(How.Source)]);
  if (How.IsRuntimesChoice && How.Where)
    return Text +
           fmt::format(": the launch at {}:{} leaves the shape to the runtime",
                       llvm::sys::path::filename(How.Where->File).str(),
                       How.Where->Line);
  if (How.Source == LaunchSource::Assumed)
    return Text + fmt::format("; state the shape with `// warplint: block={}` "
                              "above the kernel",
                              How.Block.str());
  if (How.Where && How.Source != LaunchSource::Option)
    Text += fmt::format(" at {}:{}",
                        llvm::sys::path::filename(How.Where->File).str(),
                        How.Where->Line);
  return Text;
}

/// One rule's findings for one kernel. What holds only for some of the
/// plausible block shapes becomes a note.
std::deque<Candidate> judge(const CheckedKernel &Kernel,
                            llvm::ArrayRef<CheckedKernel> All,
                            const RuleInfo &Rule, CheckFunction Function,
                            const CheckOptions &Options,
                            SpeedupsById *Speedups) {
  const auto Set = Options.Severities.find(Rule.Name);
  const bool IsOff = Set != Options.Severities.end() && !Set->second;
  auto Run = [&](const KernelProfile &Profile) {
    Check C(Kernel, Profile, Rule, Options);
    C.Others = All;
    Function(C);
    if (const double Factor = weighGains(C);
        Factor > 1 && Speedups && !IsOff && &Profile == &Kernel.Profile)
      (*Speedups)[Profile.Id].push_back({std::string(Rule.Name), Factor});
    return std::move(C.Found);
  };
  std::deque<Candidate> Found = Run(Kernel.Profile);
  for (const KernelProfile &Other : Kernel.Alternatives) {
    const std::deque<Candidate> There = Run(Other);
    for (Candidate &Each : Found) {
      if (!Each.RestsOnLaunch || llvm::any_of(There, [&](const Candidate &C) {
            return C.Level >= Each.Level &&
                   (sameCause(C, Each) || llvm::any_of(C.Notes, [&](auto &N) {
                      return N.Where == Each.Where;
                    }));
          }))
        continue;
      if (Each.Level != Severity::Note)
        Each.note(fmt::format("it does not hold for {}s of {}",
                              wordsFor(Other.Lang).Block,
                              Other.Launched->Block.str()));
      Each.lower();
    }
  }
  for (Candidate &Each : Found) {
    if (Each.RestsOnLaunch && Kernel.Profile.Launched)
      Each.note(describeLaunch(Kernel.Profile));
    if (Each.RestsOnLaunch && !Each.HoldsForAnyShape &&
        Kernel.Profile.Launched &&
        Kernel.Profile.Launched->Source == LaunchSource::Assumed)
      Each.Level = std::min(Each.Level, Severity::Warning);
    for (Occurrence &One : Each.Occurrences)
      if (One.Form.empty())
        One.Form = Each.Subject + " " + Each.Cause;
    Each.Cause = (Each.InHelper ? "" : Kernel.Profile.Name) + " " +
                 Each.Subject + " " + Each.Cause;
  }
  return Found;
}

void merge(std::vector<Candidate> &All, Candidate New) {
  const auto Same = llvm::find_if(
      All, [&](const Candidate &Old) { return sameCause(Old, New); });
  if (Same == All.end())
    return All.push_back(std::move(New));
  if (New.rank() > Same->rank())
    std::swap(*Same, New);
  // The fingerprint must not hang on which kernel is the worst today.
  Same->Cause = std::min(Same->Cause, New.Cause);
  // A warning does not hold for a kernel that triggers only a note.
  if (New.Level != Same->Level)
    return;
  Same->addOccurrences(New.Occurrences);
  for (std::string &Id : New.Kernels)
    if (!llvm::is_contained(Same->Kernels, Id))
      Same->Kernels.push_back(std::move(Id));
  llvm::sort(Same->Kernels);
}

void noteTargets(Candidate &Found, llvm::ArrayRef<CheckedKernel> Kernels) {
  std::vector<std::string_view> All;
  std::vector<std::string_view> Holds;
  for (const CheckedKernel &Kernel : Kernels) {
    const std::string_view Arch = Kernel.Profile.Arch;
    if (!llvm::is_contained(All, Arch))
      All.push_back(Arch);
    if (llvm::is_contained(Found.Kernels, Kernel.Profile.Id) &&
        !llvm::is_contained(Holds, Arch))
      Holds.push_back(Arch);
  }
  if (All.size() > 1 && !Holds.empty())
    Found.Message += fmt::format(" (on {})", fmt::join(Holds, ", "));
}

} // namespace

std::vector<Finding> runChecks(llvm::ArrayRef<CheckedKernel> Kernels,
                               std::vector<Finding> Problems,
                               const CheckOptions &Options,
                               const FixVerifier *Verifier,
                               SpeedupsById *Speedups) {
  std::vector<Candidate> All;
  for (const CheckedKernel &Kernel : Kernels) {
    for (auto [Rule, Function] : llvm::zip_equal(allRules(), Functions))
      if (Function)
        for (Candidate &Found :
             judge(Kernel, Kernels, Rule, Function, Options, Speedups))
          merge(All, std::move(Found));
  }
  for (Candidate &Found : All)
    noteTargets(Found, Kernels);
  for (Finding &Problem : Problems) {
    std::string Cause = withoutPlaces(Problem.Message);
    Problem.Occurrences = {{{Problem.Where}, Cause}};
    All.push_back({std::move(Problem), "", std::move(Cause)});
  }

  std::erase_if(All, [&](Candidate &Found) {
    const auto Set = Options.Severities.find(Found.Rule);
    if (Set == Options.Severities.end())
      return false;
    const auto *Rule = llvm::find_if(
        allRules(), [&](const RuleInfo &R) { return R.Name == Found.Rule; });
    // Released configurations raise the notes of low-occupancy.
    if (Set->second &&
        (Found.Level != Severity::Note || Rule->Level == Severity::Note ||
         Found.Rule == rules::LowOccupancy))
      Found.Level = *Set->second;
    return !Set->second;
  });
  llvm::sort(All, [](const Candidate &A, const Candidate &B) {
    return std::tie(A.Where, A.Rule, A.Subject, A.Message) <
           std::tie(B.Where, B.Rule, B.Subject, B.Message);
  });
  for (Candidate &Each : All)
    Each.Fingerprint = hashCause(Each, Each.Cause);
  if (Verifier)
    addLayoutFixes(All, Kernels, *Verifier);
  else
    deferLayoutFixes(All, Kernels);
  addBarrierFixes(All, Kernels, Verifier);
  All = blameCallers(std::move(All), Kernels);
  for (Candidate &Each : All)
    for (Occurrence &One : Each.Occurrences)
      One.Form = hashForm(Each, One.Form);
  std::vector<Finding> Found(std::make_move_iterator(All.begin()),
                             std::make_move_iterator(All.end()));
  numberFingerprints(Found);
  return Found;
}

} // namespace warplint
