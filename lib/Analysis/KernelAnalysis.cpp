#include "warplint/Analysis/KernelAnalysis.h"

#include "Bugs/BugSearch.h"
#include "Bugs/Wgmma.h"
#include "LaunchProfile.h"
#include "PlausibleBlocks.h"
#include "Prepare/Passes.h"
#include "Resources/Resources.h"
#include "warplint/Analysis/KernelPassManager.h"
#include "warplint/Hardware/Occupancy.h"
#include "warplint/Hardware/Time.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <fmt/format.h>

namespace warplint {

static llvm::Function &copyOf(llvm::Function &F) {
  llvm::ValueToValueMapTy Map;
  return *llvm::CloneFunction(&F, Map);
}

struct KernelAnalysis::State {
  State(llvm::Function &Original, KernelContext Given)
      : Context(std::move(Given)), Copy(copyOf(Original)), Passes(Context) {
    cantFail(Passes.run(Copy, "expand-kernel"));
    if (Context.Options.SearchesForBugs)
      Untrimmed = &copyOf(Copy);
    cantFail(Passes.run(Copy, "trim-kernel"));
    Resources = Passes.analyses().getResult<ResourceAnalysis>(Copy);
    cantFail(Passes.run(Copy, "lower-for-executor"));
    if (!Untrimmed)
      return;
    WgmmaHazards = findWgmmaHazards(*Untrimmed, Context);
    cantFail(Passes.run(*Untrimmed, "lower-for-bugs"));
    Bugs.emplace(*Untrimmed, Context);
  }
  State(const State &) = delete;
  ~State() {
    Bugs.reset();
    Passes.analyses().clear();
    if (Untrimmed)
      Untrimmed->eraseFromParent();
    Copy.eraseFromParent();
  }

  LaunchProfiler &profiler() {
    return Passes.analyses().getResult<ProfileAnalysis>(Copy);
  }

  KernelContext Context;
  llvm::Function &Copy;
  KernelPassManager Passes;
  ResourceUse Resources;
  llvm::Function *Untrimmed = nullptr;
  std::vector<Hazard> WgmmaHazards;
  std::optional<BugSearch> Bugs;
};

KernelAnalysis::KernelAnalysis(llvm::Module &Module, const KernelDecl &Kernel,
                               const SourceFacts &Facts, const Target &GPU,
                               const AnalysisOptions &Options, InputLog &Inputs)
    : Kernel(Kernel), GPU(GPU) {
  llvm::Function *Function = Module.getFunction(Kernel.Mangled);
  if (Function && !Function->isDeclaration())
    Prepared = std::make_unique<State>(
        *Function,
        KernelContext{*Function, Kernel, Facts, GPU, Options, Inputs});
}

KernelAnalysis::~KernelAnalysis() = default;

void KernelAnalysis::printPrepared(llvm::raw_ostream &OS) const {
  if (Prepared)
    OS << Prepared->Copy;
}

std::vector<std::string> KernelAnalysis::callees() const {
  llvm::SetVector<const llvm::Function *> Reached;
  if (Prepared)
    Reached.insert(&Prepared->Context.Original);
  std::vector<std::string> Names;
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const llvm::Instruction &I : instructions(*Reached[Next]))
      if (const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I);
          Call && Call->getCalledFunction() &&
          Reached.insert(Call->getCalledFunction()))
        Names.emplace_back(Reached.back()->getName());
  return Names;
}

void KernelAnalysis::adopt(const CompiledUse &Use) {
  if (Prepared)
    Prepared->Resources.adopt(Use);
}

std::vector<Dim3> KernelAnalysis::plausibleBlocks(const Dim3 &Known) const {
  return Prepared ? findPlausibleBlocks(Prepared->profiler().Code,
                                        Prepared->Context, Known)
                  : std::vector<Dim3>(1);
}

std::vector<SubscriptRange>
KernelAnalysis::subscripts(const Dim3 &Block) const {
  return Prepared ? Prepared->profiler().subscripts(Block)
                  : std::vector<SubscriptRange>();
}

KernelProfile KernelAnalysis::profile(const Launch &How,
                                      llvm::raw_ostream *TraceOut) const {
  KernelProfile Profile = describeKernel(Kernel, GPU);
  if (!Prepared) {
    Profile.State = Status::Failed;
    Profile.Reason = "Clang gave no code for it";
    return Profile;
  }
  const ResourceUse &Resources = Prepared->Resources;
  const uint64_t StaticShared = Resources.SharedBytes.value_or(
      Prepared->profiler().Code.Objects.staticSharedBytes());
  Profile.Launched = How;
  Resources.fill(Profile);
  Profile.StaticSharedBytes = StaticShared;
  if (const std::optional<BlockResources> Block = resourcesOf(Profile))
    Profile.Occupied = computeOccupancy(GPU, *Block);

  std::vector<std::string> Gaps = Prepared->Context.Gaps;
  if (!Resources.Regs)
    Gaps.push_back(Resources.WhyUnknown);
  const bool Fits = std::max({How.Block.X, How.Block.Y, How.Block.Z}) <=
                        GPU.MaxThreadsPerBlock &&
                    How.Block.count() <= GPU.MaxThreadsPerBlock;
  if (!Fits)
    Gaps.push_back(fmt::format("blocks of {} cannot run on {}", How.Block.str(),
                               GPU.Name));
  else if (!Prepared->profiler().profile(How, Profile, TraceOut))
    Gaps.emplace_back("it used up the step budget");
  Profile.Hazards = Prepared->WgmmaHazards;
  // OpenCL's other devices take larger work-groups.
  constexpr unsigned MostWorkItems = 8192;
  if (Prepared->Bugs && (Fits || (Kernel.Lang == Language::OpenCL &&
                                  std::max({How.Block.X, How.Block.Y,
                                            How.Block.Z}) <= MostWorkItems &&
                                  How.Block.count() <= MostWorkItems)))
    Prepared->Bugs->search(How, Profile);
  if (How.Source == LaunchSource::Assumed)
    for (Access &Each : Profile.Accesses)
      if (Each.Sureness <= Certainty::Assumed) {
        Each.Sureness = Certainty::Assumed;
        Each.Assumptions.push_back(guessedShapeAssumption(How));
      }
  if (!Gaps.empty()) {
    if (Profile.State == Status::Partial)
      Gaps.insert(Gaps.begin(), Profile.Reason);
    Profile.State = Status::Partial;
    Profile.Reason = llvm::join(Gaps, "; ");
  }

  if (Profile.Load) {
    Profile.Load->IsCounted &= Gaps.empty();
    Profile.Time = TimeModel(GPU, Profile).estimate();
  }
  return Profile;
}

void settleSharedCode(llvm::Module &Module,
                      llvm::ArrayRef<KernelDecl> Kernels) {
  for (const KernelDecl &Kernel : Kernels)
    if (llvm::Function *Function = Module.getFunction(Kernel.Mangled))
      markCalleesToTidy(*Function);
}

std::unique_ptr<llvm::Module> markSubscripts(const llvm::Module &Module) {
  std::unique_ptr<llvm::Module> Copy = llvm::CloneModule(Module);
  llvm::FunctionAnalysisManager Unused;
  for (llvm::Function &F : *Copy)
    MarkSubscriptsPass().run(F, Unused);
  return Copy;
}

KernelProfile describeKernel(const KernelDecl &Kernel, const Target &GPU) {
  KernelProfile Profile{.Name = Kernel.Name,
                        .Signature = Kernel.Signature,
                        .Mangled = Kernel.Mangled,
                        .Where = Kernel.Where,
                        .Lang = Kernel.Lang,
                        .Arch = std::string(GPU.Name)};
  Profile.CardName = GPU.CardName;
  Profile.State = Kernel.State;
  Profile.Reason = Kernel.Reason;
  return Profile;
}

} // namespace warplint
