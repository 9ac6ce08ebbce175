#include "Arch/Obstacles.h"

#include "CallGraph.h"
#include "warplint/Analysis/RequiredArch.h"
#include "warplint/Hardware/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

using Cause = Obstacle::Cause;

constexpr unsigned Maxwell = 50;
constexpr unsigned Ampere = 80;
/// The first with clusters and with an `a` target.
constexpr unsigned Hopper = 90;
constexpr unsigned Blackwell = 100;

/// Empty if it has no debug location.
std::string fileOf(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  if (!Source)
    return "";
  SmallString<256> Path = Source->getFilename();
  sys::path::make_absolute(Source->getDirectory(), Path);
  return std::string(Path);
}

bool isTrap(const CallBase &Call) {
  return is_contained(
      std::initializer_list<StringRef>{"llvm.trap", "llvm.debugtrap",
                                       "__assertfail", "__assert_fail", "trap",
                                       "brkpt"},
      StringRef(calleeText(Call)).trim(" \t\n;"));
}

/// Whether every call of \p F ends in a trap, with no branch on the way.
bool alwaysTraps(const Function &F, unsigned Depth = 0) {
  constexpr unsigned MostWrappers = 3;
  SmallPtrSet<const BasicBlock *, 4> Seen;
  for (const BasicBlock *Block = F.empty() ? nullptr : &F.front();
       Block && Seen.insert(Block).second; Block = Block->getSingleSuccessor())
    for (const Instruction &I : *Block)
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (isTrap(*Call) ||
            (Depth < MostWrappers && Call->getCalledFunction() &&
             alwaysTraps(*Call->getCalledFunction(), Depth + 1)))
          return true;
  return false;
}

/// Whether \p Address surely lies in a variable of this function, or in the
/// object that it is called on or returns. Its caller answers for those.
bool isOwnData(const Value *Address) {
  const Value *Object = getUnderlyingObject(Address);
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) || Object->getName().starts_with("this1") ||
         (Parameter &&
          (Parameter->hasStructRetAttr() || Parameter->hasByValAttr()));
}

/// Whether \p I may leave a result in memory, the bodies of its callees aside.
bool mayWrite(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isOwnData(Store->getPointerOperand());
  if (const auto *Fill = dyn_cast<MemIntrinsic>(&I))
    return !isOwnData(Fill->getDest());
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic();
  const Function *Callee = Call->getCalledFunction();
  if (isTrap(*Call))
    return false;
  if (Callee && !Callee->isDeclaration())
    return !Callee->arg_empty() && Callee->getArg(0)->getName() == "this" &&
           !Callee->getName().starts_with("_ZNK") &&
           !isOwnData(Call->getArgOperand(0));
  const std::string Name = calleeText(*Call);
  return !Call->onlyReadsMemory() && Name != "vprintf" &&
         !Name.starts_with("llvm.nvvm.bar");
}

/// libcu++ has its wrappers call a function that does not exist, where the
/// target lacks their instruction.
std::optional<RequiredArch> missingWrapper(const Function &F) {
  static const Regex Form("^__cuda_ptx_(.*)_is_(not_supported_before|only_"
                          "supported_on)_SM_([0-9]+)([af]?)");
  SmallVector<StringRef> Parts;
  unsigned Capability = 0;
  if (!F.isDeclaration() || !Form.match(F.getName(), &Parts) ||
      !to_integer(Parts[3], Capability, 10))
    return std::nullopt;
  return RequiredArch{Capability, !Parts[4].empty(),
                      "cuda::ptx::" + Parts[1].str()};
}

bool needsClusters(const KernelDecl &Kernel) {
  return Kernel.RequiredCluster || Kernel.GridCountsClusters ||
         Kernel.MaxBlocksPerCluster ||
         any_of(Kernel.Launches, [](const LaunchSite &Site) {
           // The host may ask the device before it makes this launch.
           return Site.Cluster && Site.Cluster->Blocks != Dim3() &&
                  !Site.Checked.SharedBytes;
         });
}

class ObstacleFinder {
public:
  ObstacleFinder(const CompiledUnit &Unit, PtxTarget Built, GuardIndex &Guards)
      : Unit(Unit), Built(Built), Guards(Guards) {}

  Obstacle find(const KernelDecl &Kernel) {
    if (Kernel.State == Status::Failed)
      return explainError(Kernel);
    const Function *Code =
        Unit.Module ? Unit.Module->getFunction(Kernel.Mangled) : nullptr;
    if (!Code)
      return {};
    const std::vector<const Function *> Reached = functionsReachedFrom(*Code);
    const std::optional<RequiredArch> Needed = newestInstruction(Reached);
    Obstacle Found;
    if (Needed && targetOf(*Needed) > Built && !mayBeEmulated(*Needed, Reached))
      Found = {Cause::Instruction,
               fmt::format("uses `{}`", Needed->Instruction),
               {targetOf(*Needed)}};
    else if (Built.Capability < Hopper && needsClusters(Kernel))
      Found = {Cause::Clusters, "runs in clusters", {{Hopper}}};
    else
      Found = findGuarded(Reached);
    Found.IsTied = Needed && Needed->IsSpecific && targetOf(*Needed) == Built;
    return Found;
  }

private:
  static PtxTarget targetOf(const RequiredArch &Needed) {
    return {Needed.Capability, Needed.IsSpecific};
  }

  static std::optional<RequiredArch>
  newestInstruction(ArrayRef<const Function *> Reached) {
    std::optional<RequiredArch> Newest = requiredArch(*Reached.front());
    for (const Function *F : Reached)
      if (std::optional<RequiredArch> Wrapped = missingWrapper(*F);
          Wrapped && (!Newest || targetOf(*Wrapped) > targetOf(*Newest)))
        Newest = std::move(Wrapped);
    return Newest;
  }

  /// The built-in headers use Ampere's instructions for some functions that the
  /// toolkit has for older GPUs too, so only the user's own PTX counts there.
  bool mayBeEmulated(const RequiredArch &Needed,
                     ArrayRef<const Function *> Reached) const {
    const StringRef Opcode = StringRef(Needed.Instruction).split('.').first;
    const auto Uses = [&](const Instruction &I) {
      const auto *Call = dyn_cast<CallBase>(&I);
      return Call && Call->isInlineAsm() &&
             StringRef(calleeText(*Call)).contains(Opcode);
    };
    return Needed.Capability <= Ampere &&
           none_of(Reached, [&](const Function *F) {
             return Unit.Facts.UserFiles.contains(fileOf(*F)) &&
                    any_of(instructions(*F), Uses);
           });
  }

  Obstacle explainError(const KernelDecl &Kernel) const {
    static const Regex MayBeTarget(
        "undeclared|no (member|type|template) named|no matching|unknown type|"
        "static assertion|target feature");
    if (!MayBeTarget.match(Kernel.Reason))
      return {Cause::Error};
    std::set<unsigned> Named = capabilitiesIn(Kernel.Reason);
    if (Named.empty())
      for (const Guard &Each : Guards.guardsIn(Kernel.Where.File))
        Named.insert(Each.Capabilities.begin(), Each.Capabilities.end());
    // A toolkit's headers declare much only from Hopper on.
    Named.insert(Hopper);
    return {Cause::Error, "does not compile for " + Built.str(),
            newerTargets(Named, Built), /*IsGuess=*/true};
  }

  /// Adds what the guards in and around \p F say. Returns the place of one, or
  /// nothing if there is none.
  std::string addGuardsOf(const Function &F, Obstacle &Found) {
    const DISubprogram *Source = F.getSubprogram();
    if (!Source)
      return "";
    const std::string Path = fileOf(F);
    const unsigned First = Source->getScopeLine();
    const unsigned Last = Guards.endOfBody(Path, First);
    unsigned Line = 0;
    for (const Guard &Each : Guards.guardsIn(Path)) {
      std::set<PtxTarget> Newer = newerTargets(Each.Capabilities, Built);
      // Every GPU that we know takes one side of it.
      const bool IsObsolete =
          !Each.Capabilities.empty() && *Each.Capabilities.rbegin() <= Maxwell;
      if (IsObsolete || Each.LastLine < First || Each.FirstLine > Last ||
          (Each.FirstLine < First && Newer.empty()))
        continue;
      if (Line == 0 || (Found.Remedies.empty() && !Newer.empty()))
        Line = Each.FirstLine;
      Found.IsGuess &= Each.Capabilities.empty();
      Found.Remedies.merge(Newer);
    }
    return Line == 0
               ? ""
               : fmt::format("{}:{}", sys::path::filename(Path).str(), Line);
  }

  Obstacle findGuarded(ArrayRef<const Function *> Reached) {
    const bool IsEmpty = none_of(Reached, [](const Function *F) {
      return any_of(instructions(*F), mayWrite);
    });
    Obstacle Found{
        IsEmpty ? Cause::NoCode : Cause::Stub, "", {}, /*IsGuess=*/true};
    std::string Where;
    for (const Function *F : Reached) {
      if (!IsEmpty && !alwaysTraps(*F))
        continue;
      const bool HadRemedy = !Found.Remedies.empty();
      if (std::string Place = addGuardsOf(*F, Found);
          !Place.empty() &&
          (Where.empty() || (!HadRemedy && !Found.Remedies.empty())))
        Where = std::move(Place);
    }
    if (Where.empty() || (!IsEmpty && Found.Remedies.empty()))
      return {};
    if (Found.IsGuess)
      Found.Remedies = newerTargets({Hopper, Blackwell}, Built);
    Found.Predicate = fmt::format("{} on {}, by the condition at {}",
                                  IsEmpty ? "has no code"
                                          : "calls a function that only traps",
                                  Built.str(), Where);
    return Found;
  }

  const CompiledUnit &Unit;
  const PtxTarget Built;
  GuardIndex &Guards;
};

} // namespace

std::string PtxTarget::str() const {
  return fmt::format("sm_{}{}", Capability, IsSpecific ? "a" : "");
}

std::set<PtxTarget> newerTargets(const std::set<unsigned> &Capabilities,
                                 PtxTarget Built) {
  std::set<PtxTarget> Found;
  for (const unsigned Least : Capabilities) {
    const Target *GPU = find_if(allTargets(), [&](const Target &Each) {
      return !Each.Amd && Each.Capability >= Least;
    });
    if (GPU == allTargets().end())
      continue;
    if (const PtxTarget Oldest{GPU->Capability, GPU->Capability >= Hopper};
        Oldest > Built)
      Found.insert(Oldest);
  }
  return Found;
}

std::vector<Obstacle> findObstacles(const CompiledUnit &Unit, PtxTarget Built,
                                    GuardIndex &Guards) {
  ObstacleFinder Finder(Unit, Built, Guards);
  std::vector<Obstacle> Found;
  Found.reserve(Unit.Kernels.size());
  for (const KernelDecl &Kernel : Unit.Kernels)
    Found.push_back(Finder.find(Kernel));
  return Found;
}

} // namespace warplint
