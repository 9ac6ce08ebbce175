#include "Launches/Sightings.h"

#include "AST/Kernels.h"
#include "AST/SourceWalk.h"
#include "Launches/LinkNames.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint::host {
namespace {

/// As in `<<<1, 1>>>`, which is the same however the launch is reached.
bool hasLiteralGrid(const Expr *Launch) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(Launch);
  return Call && Call->getConfig() && Call->getConfig()->getNumArgs() > 0 &&
         !anyStmt(Call->getConfig()->getArg(0),
                  llvm::IsaPred<DeclRefExpr, CallExpr, CXXThisExpr>);
}

class Survey {
public:
  Survey(const Program &Code, const Device *Asked, const HostSummary &Others)
      : Code(Code), Asked(Asked), Others(Others) {}

  void runFromRoots() {
    // Running one function may let another escape that was passed over.
    size_t NumRoots = 0;
    do {
      NumRoots = Roots.size();
      for (const FunctionSummary *Function : Code.launchers()) {
        std::vector<const LaunchSite *> Calls = foreignCallsOf(*Function);
        if (Escaped.contains(Function) || Function->HasUnseenCallers ||
            (Calls.empty() && !Entered.contains(Function)))
          Calls.push_back(nullptr);
        if (Calls.empty() || isSpent() || !Roots.insert(Function).second)
          continue;
        for (const LaunchSite *Call : Calls)
          runRoot(*Function, Call);
      }
    } while (Roots.size() != NumRoots);
    addPartial();
  }

  /// A launch that no caller leads to still tells how its kernel is meant to be
  /// run, if nothing else does.
  void runUnreached() {
    const Sightings Before = All;
    for (const FunctionSummary *Function : Code.launchers())
      for (const Expr *Launch : Function->Launches) {
        if (!Reached.contains(Launch) && !isCreation(Launch) && !isSpent() &&
            RootsWithUnknowns.insert(Function).second)
          keep(HostInterpreter(Code, Asked).run(*Function), Before);
        if (!Reached.contains(Launch) && !isCreation(Launch))
          keep(HostInterpreter(Code, Asked).runAlone(*Function, Launch),
               Before);
      }
    addPartial();
  }

  /// The same for a kernel that is handed to a function which launches others.
  void runWrapped() {
    const auto PassesIdleKernel = [&](const Stmt *S) {
      const auto *Call = dyn_cast<CallExpr>(S);
      return Call && Call->getDirectCallee() &&
             Code.reachesLaunch(Call->getDirectCallee()) &&
             llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
               const auto Named =
                   functionsNamedBy(Argument->IgnoreParenCasts());
               return Named.size() == 1 && isKernel(*Named[0]) &&
                      !isLaunched({Named[0]}, All);
             });
    };
    for (const FunctionSummary *Function : Code.launchers())
      forEachStmt(Function->Definition, [&](const Stmt *S) {
        if (PassesIdleKernel(S) && NumExhausted < MostExhausted &&
            RootsWithUnknowns.insert(Function).second)
          keep(HostInterpreter(Code, Asked).run(*Function), All);
        addPartial();
        if (PassesIdleKernel(S))
          keep(HostInterpreter(Code, Asked).runAlone(*Function, cast<Expr>(S)),
               All);
      });
    addPartial();
  }

  /// What this device rules out is read as if nothing were known of it.
  void forgetDevice() {
    const auto HasUnreached = [&](const FunctionSummary *Function) {
      return llvm::any_of(Function->Launches, [&](const Expr *Launch) {
        return !Reached.contains(Launch) && !isCreation(Launch);
      });
    };
    const auto NamesIdleKernel = [&](const FunctionSummary *Function) {
      return llvm::any_of(Function->Named, [&](const FunctionDecl *Named) {
        return isKernel(*Named) && !Named->isTemplated() &&
               !isLaunched({Named}, All);
      });
    };
    if (!AskedDevice || NumExhausted >= MostExhausted ||
        (llvm::none_of(Code.launchers(), HasUnreached) &&
         llvm::none_of(Code.launchers(), NamesIdleKernel)))
      return;
    const Sightings Before = All;
    Asked = nullptr;
    RootsWithUnknowns.clear();
    Survey Blind(Code, nullptr, Others);
    Blind.runFromRoots();
    Reached.insert_range(Blind.Reached);
    for (auto &[What, Sites] : Blind.All)
      if (!isLaunched(What, Before))
        All[What] = std::move(Sites);
  }

  /// Whether another file's code has had all the time that it is worth.
  bool isSpent() const {
    return Code.isLinked() && NumExhausted >= 4 * MostExhausted;
  }

  Sightings All;

private:
  static bool isCreation(const Expr *Launch) {
    const auto *Call = dyn_cast<CallExpr>(Launch);
    const NamedApi Api = namedApiOf(Call ? Call->getDirectCallee() : nullptr);
    return Api == NamedApi::CreateKernel || Api == NamedApi::GetFunction;
  }

  /// With whatever program.
  static bool isLaunched(const Launched &What, const Sightings &In) {
    for (auto Each = In.lower_bound({What.Function, What.Name});
         Each != In.end() && Each->first.Function == What.Function &&
         Each->first.Name == What.Name;
         ++Each)
      if (!Each->second.empty())
        return true;
    return false;
  }

  std::vector<const LaunchSite *>
  foreignCallsOf(const FunctionSummary &Function) const {
    std::vector<const LaunchSite *> Calls;
    if (Others.Uses.empty() || !Function.Definition->isExternallyVisible())
      return Calls;
    const LinkName Own = linkNameOf(*Function.Definition);
    for (const ForeignUses &Uses : Others.Uses)
      if (Uses.Is == ForeignUses::Kind::Call && Uses.Function.matches(Own))
        llvm::append_range(Calls, llvm::make_pointer_range(Uses.Sites));
    return Calls;
  }

  void runRoot(const FunctionSummary &Function, const LaunchSite *Call) {
    RunResult Run = HostInterpreter(Code, Asked).run(Function, Call);
    const bool IsRuledOut = !Call && NamedAfterAsking.contains(&Function) &&
                            !Entered.contains(&Function);
    if (IsRuledOut)
      for (ObservedLaunch &Seen : Run.Observed)
        Seen.Site.Checked = {true, true, true};
    if (IsRuledOut || Run.AskedDevice) {
      noteNamedBy(&Function);
      for (const FunctionDecl *Each : Run.Entered)
        noteNamedBy(Code.summary(Each));
    }
    if (!Call)
      RootsWithUnknowns.insert(&Function);
    for (const FunctionDecl *Each : Run.Entered)
      if (Run.IsComplete)
        Entered.insert(Code.summary(Each));
    for (const FunctionDecl *Each : Run.Escaped)
      Escaped.insert(Code.summary(Each));
    keep(Run, {});
  }

  void noteNamedBy(const FunctionSummary *Function) {
    if (Function)
      for (const FunctionDecl *Named : Function->Named)
        NamedAfterAsking.insert(Code.summary(Named));
  }

  /// What ran out of steps counts unless a run from further down saw it whole.
  void addPartial() {
    for (auto &[What, Sites] : std::exchange(Partial, {})) {
      std::vector<LaunchSite> &Whole = All[What];
      std::erase_if(Sites, [&](const LaunchSite &Site) {
        return llvm::any_of(Whole, [&](const LaunchSite &Other) {
          return Other.Where == Site.Where && Other.Block == Site.Block;
        });
      });
      llvm::append_range(Whole, Sites);
    }
  }

  /// Of the kernels that \p Known has no launch of.
  void keep(const RunResult &Run, const Sightings &Known) {
    std::set<Launched> Skipped;
    for (const ObservedLaunch &Seen : Run.Observed)
      if (isLaunched(Seen.What, Known))
        Skipped.insert(Seen.What);
    AskedDevice |= Run.AskedDevice;
    NumExhausted += !Run.IsComplete;
    for (const Launched &What : Run.Created)
      if (What.Program)
        All.try_emplace(What);
    for (const auto &[What, Launch, Site] : Run.Observed) {
      if (Skipped.contains(What))
        continue;
      Reached.insert(Launch);
      LaunchSite &Kept =
          (Run.IsComplete ? All : Partial)[What].emplace_back(Site);
      if (Run.IsComplete)
        continue;
      // The same launch may run again with other values.
      Kept.Arguments.clear();
      Kept.Buffers.clear();
      if (!hasLiteralGrid(Launch))
        Kept.Grid.reset();
    }
  }

  const Program &Code;
  const Device *Asked;
  const HostSummary &Others;
  Sightings Partial;
  /// Each run that uses up its steps takes long, so second tries stop.
  static constexpr unsigned MostExhausted = 2;
  unsigned NumExhausted = 0;
  bool AskedDevice = false;
  llvm::DenseSet<const FunctionSummary *> Entered;
  llvm::DenseSet<const FunctionSummary *> Escaped;
  /// What code names that has asked the device. If it calls none of them, the
  /// answer is taken to be why.
  llvm::DenseSet<const FunctionSummary *> NamedAfterAsking;
  llvm::DenseSet<const FunctionSummary *> Roots;
  llvm::DenseSet<const FunctionSummary *> RootsWithUnknowns;
  llvm::DenseSet<const Expr *> Reached;
};

} // namespace

Sightings sightLaunches(const Program &Code, const Device *Asked,
                        const HostSummary &Others) {
  Survey Looking(Code, Asked, Others);
  Looking.runFromRoots();
  Looking.forgetDevice();
  Looking.runUnreached();
  Looking.runWrapped();
  // A caller that was not read may pass anything.
  for (auto &[What, Sites] : Looking.All)
    if (Looking.isSpent() && Code.isForeignLauncher(What.Function))
      Sites = {{.DynamicSharedBytes = std::nullopt}};
  return std::move(Looking.All);
}

} // namespace warplint::host
