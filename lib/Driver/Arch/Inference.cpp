// Targets are tried from the oldest up, and only those that some obstacle
// points to. One is kept if a kernel fares better on it. It then takes over
// every kernel that fares no worse, since a file is built for one GPU.
//
// With a plain kernel P, a wgmma kernel W and a tcgen05 kernel T, sm_90a takes
// all three from sm_80; sm_100a then takes P and T.

#include "Arch/Inference.h"

#include "ProfileBuild.h"
#include "warplint/Core/Signature.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using Cause = Obstacle::Cause;

/// A kernel's file and qualified name. Its line and its signature may differ
/// from target to target, so a template's instantiations count as one.
using KernelKey = std::pair<std::string, std::string>;

KernelKey keyOf(const KernelDecl &Kernel) {
  const llvm::StringRef Whole = withoutParameters(Kernel.Signature);
  return {Kernel.Where.File, Whole.split('<').first.str()};
}

/// How a template fares on a target: as its worst instantiation does.
struct Standing {
  const KernelDecl *Kernel = nullptr;
  const Obstacle *Worst = nullptr;
  bool IsTied = false;
};

std::map<KernelKey, Standing>
standingsIn(llvm::ArrayRef<CompiledBuild> Builds) {
  std::map<KernelKey, Standing> All;
  for (const CompiledBuild &Each : Builds)
    for (const auto &[Kernel, Found] : Each.Kernels) {
      Standing &Its = All[keyOf(*Kernel)];
      if (!Its.Worst || Found.Why > Its.Worst->Why)
        Its = {Kernel, &Found, Its.IsTied};
      Its.IsTied |= Found.IsTied;
    }
  return All;
}

llvm::Expected<CompiledBuild> compileOne(const FileJob &Job, const Build &How,
                                         GuardIndex &Guards,
                                         const AnalysisEnvironment &Env) {
  llvm::Expected<CompiledUnit> Compiled = compileBuild(Job, How, Env);
  if (!Compiled)
    return Compiled.takeError();
  CompiledBuild Made{How, std::make_shared<CompiledUnit>(std::move(*Compiled))};
  const CompiledUnit &Unit = *Made.Unit;
  const std::vector<Obstacle> Found =
      How.GPU.Amd || How.Request.Lang == Language::OpenCL
          ? std::vector<Obstacle>(Unit.Kernels.size())
          : findObstacles(Unit, PtxTarget::of(How.Request), Guards);
  for (const auto &[Kernel, Its] : llvm::zip_equal(Unit.Kernels, Found))
    Made.Kernels.emplace(&Kernel, Its);
  return Made;
}

class Inference {
public:
  Inference(const FileJob &Job, CompiledBuild Default, GuardIndex &Guards,
            const AnalysisEnvironment &Env)
      : Job(Job), Guards(Guards), Env(Env), How(Default.How) {
    readOwnGuards(Default);
    addRemedies(Default);
    Kept.push_back(std::move(Default));
  }

  std::vector<CompiledBuild> run() && {
    How.ArchRemarks.clear();
    while (const std::optional<PtxTarget> Next = nextTarget()) {
      How.Request.Capability = Next->Capability;
      How.Request.ArchSuffix = Next->IsSpecific ? "a" : "";
      const std::optional<Target> GPU =
          expectedToOptional(findTarget(Next->str()));
      if (!GPU)
        continue;
      How.GPU = *GPU;
      if (std::optional<CompiledBuild> Tried =
              expectedToOptional(compileOne(Job, How, Guards, Env))) {
        addRemedies(*Tried);
        if (explainGain(*Tried))
          keep(std::move(*Tried));
      }
    }
    return std::move(Kept);
  }

private:
  static bool holdsKernelOf(const Guard &Around, const std::string &Path,
                            const CompiledUnit &Unit) {
    return llvm::any_of(Unit.Kernels, [&](const KernelDecl &Kernel) {
      return Kernel.Where.File == Path &&
             Kernel.Where.Line > Around.FirstLine &&
             Kernel.Where.Line < Around.LastLine;
    });
  }

  /// Looks in the file and in the headers beside it for whole kernels that only
  /// a newer target sees, and for an `#error` that it avoids. A library's are
  /// not the file's own.
  void readOwnGuards(const CompiledBuild &Default) {
    const llvm::StringRef Folder = llvm::sys::path::parent_path(Job.Path);
    for (const std::string &Path : Default.Unit->Facts.UserFiles) {
      if (llvm::sys::path::parent_path(Path) != Folder)
        continue;
      for (const Guard &Each : Guards.guardsIn(Path)) {
        if (Each.HoldsKernel && !holdsKernelOf(Each, Path, *Default.Unit))
          Hidden.emplace_back(Path, &Each);
        if (Each.HoldsError && Default.Unit->State != Status::Ok)
          ErrorCapabilities.insert(Each.Capabilities.begin(),
                                   Each.Capabilities.end());
      }
    }
  }

  /// An instruction that every later GPU has needs no build of its own, if
  /// another kernel needs a later one.
  void addRemedies(const CompiledBuild &Tried) {
    PtxTarget Newest;
    const auto IsSure = [](const Obstacle &Found) {
      return Found.Why == Cause::Clusters || Found.Why == Cause::Instruction;
    };
    for (const Obstacle &Found : llvm::make_second_range(Tried.Kernels))
      if (IsSure(Found))
        Newest = std::max(Newest, *Found.Remedies.begin());
    for (const auto &[Kernel, Found] : Tried.Kernels)
      for (const PtxTarget Each : Found.Remedies)
        Remedies[keyOf(*Kernel)].insert(
            IsSure(Found) && !Each.IsSpecific ? Newest : Each);
  }

  std::optional<PtxTarget> nextTarget() {
    const PtxTarget Last = PtxTarget::of(How.Request);
    std::set<PtxTarget> Open;
    if (Kept.back().Unit->State != Status::Ok)
      Open = newerTargets(ErrorCapabilities, Last);
    for (const auto &[Key, Its] : standingsIn(Kept))
      if (Its.Worst->Why != Cause::None && !Its.IsTied)
        Open.insert(Remedies[Key].upper_bound(Last), Remedies[Key].end());
    for (const auto &[Path, Around] : Hidden)
      Open.merge(newerTargets(Around->Capabilities, Last));
    return Open.empty() ? std::nullopt : std::optional(*Open.begin());
  }

  /// Says which kernel fares better, if any does. The surest reason is told.
  bool explainGain(CompiledBuild &Tried) {
    const std::map<KernelKey, Standing> Before = standingsIn(Kept);
    const PtxTarget Built = PtxTarget::of(How.Request);
    std::optional<std::pair<bool, PtxTarget>> Best;
    for (const auto &[Key, Now] : standingsIn(Tried)) {
      const auto Old = Before.find(Key);
      std::pair<bool, PtxTarget> Weight;
      std::string Predicate = "is defined only for such a target";
      if (Old != Before.end()) {
        const Obstacle &Was = *Old->second.Worst;
        if (Now.Worst->Why >= Was.Why || Old->second.IsTied)
          continue;
        Predicate = Was.Predicate.empty() ? "does not compile for an older one"
                                          : Was.Predicate;
        if (!Was.Remedies.empty())
          Weight = {*Was.Remedies.begin() == Built &&
                        Was.Why == Cause::Instruction,
                    *Was.Remedies.begin()};
      } else if (Now.Kernel->State >= Status::Skipped) {
        continue;
      }
      if (Weight > Best) {
        Best = Weight;
        Tried.Inferred = {Built.str(),
                          fmt::format("`{}` {}", Now.Kernel->Name, Predicate)};
        Tried.InferredAt = Now.Kernel->Where;
      }
    }
    if (!Best && !ErrorCapabilities.empty() &&
        Tried.Unit->State < Kept.back().Unit->State) {
      Tried.Inferred = {Built.str(),
                        "the file does not compile for an older one"};
      Tried.InferredAt = Span::at(Job.Path, 1, 1);
    }
    return Tried.Inferred.has_value();
  }

  void keep(CompiledBuild Tried) {
    const std::map<KernelKey, Standing> Before = standingsIn(Kept);
    std::set<KernelKey> Taken;
    for (const auto &[Key, Now] : standingsIn(Tried))
      if (const auto Old = Before.find(Key);
          Old == Before.end() ||
          (!Old->second.IsTied && Now.Worst->Why <= Old->second.Worst->Why))
        Taken.insert(Key);
    const auto IsTaken = [&](const auto &Entry) {
      return Taken.contains(keyOf(*Entry.first));
    };
    for (CompiledBuild &Older : Kept)
      std::erase_if(Older.Kernels, IsTaken);
    std::erase_if(Tried.Kernels, std::not_fn(IsTaken));
    std::erase_if(Hidden, [&](const auto &Each) {
      return holdsKernelOf(*Each.second, Each.first, *Tried.Unit);
    });
    std::erase_if(Kept,
                  [](const auto &Older) { return Older.Kernels.empty(); });
    Kept.push_back(std::move(Tried));
  }

  const FileJob &Job;
  GuardIndex &Guards;
  const AnalysisEnvironment &Env;
  /// With the target that was tried last.
  Build How;
  std::vector<CompiledBuild> Kept;
  std::map<KernelKey, std::set<PtxTarget>> Remedies;
  /// Guards around kernels that no kept build has, with their files.
  std::vector<std::pair<std::string, const Guard *>> Hidden;
  /// What the guards around an `#error` test for.
  std::set<unsigned> ErrorCapabilities;
};

} // namespace

llvm::Expected<std::vector<CompiledBuild>>
compileForKernels(const FileJob &Job, const Build &How,
                  const AnalysisEnvironment &Env) {
  GuardIndex Guards(How.Request.Overlays);
  llvm::Expected<CompiledBuild> First = compileOne(Job, How, Guards, Env);
  if (!First)
    return First.takeError();
  if (!How.IsArchDefault || How.GPU.Amd || How.Request.Lang == Language::OpenCL)
    return std::vector{std::move(*First)};
  return Inference(Job, std::move(*First), Guards, Env).run();
}

} // namespace warplint
