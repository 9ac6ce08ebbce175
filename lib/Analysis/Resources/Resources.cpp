#include "Resources/Resources.h"

#include "AddressSpaces.h"
#include "Backend/Backend.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Pipelines.h"
#include "Resources/DynamicCaps.h"
#include "Resources/GuardedLoads.h"
#include "Resources/MatrixSteps.h"
#include "Resources/Pressure.h"
#include "Resources/Unrolling.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

/// Clang also puts `const` tables in constant memory; nvcc only `__constant__`.
uint64_t constantBytesOf(const Module &File, Language Lang) {
  uint64_t Bytes = 0;
  for (const GlobalVariable &Global : File.globals())
    if (addressSpaceOf(Global) == Space::Constant && !Global.isDeclaration() &&
        (Lang == Language::OpenCL || Global.isExternallyInitialized()))
      Bytes = alignTo(Bytes, Global.getAlign().valueOrOne()) +
              File.getDataLayout().getTypeAllocSize(Global.getValueType());
  return Bytes;
}

Demand measureDemand(Function &Kernel, const Liveness &Live, bool FastMath,
                     FunctionAnalysisManager &AM) {
  // A copy is changed into what ptxas would be given.
  ValueToValueMapTy Map;
  Function &Flat = *CloneFunction(&Kernel, Map);
  const scope_exit Erase([&] {
    AM.clear(Flat, Flat.getName());
    Flat.eraseFromParent();
  });
  // Short branches become selects, which are shared and taken out of loops.
  runPasses(Flat, AM, SimplifyCFGPass(), EarlyCSEPass(), LoopSimplifyPass());
  Dataflow Flow = buildDataflow(Flat, FastMath);
  Demand Words{Live.InOrder[Live.Peak], measureMinPressure(Flow)};
  Words.Floor = wgmmaFloor(Flow);
  if (unrollPartly(Flat, FastMath, AM))
    Flow = buildDataflow(Flat, FastMath);
  Words.Instructions = static_cast<double>(Flow.Instructions.size());
  Words.Scheduled = measureMaxParallelism(std::move(Flow));
  return Words;
}

/// ptxas ignores `setmaxnreg` unless it can tell what a thread starts with. A
/// bound on the threads alone is enough only in a kernel for the tensor cores.
bool isHonoured(const DynamicCaps &Caps, const RegisterCap &Cap,
                const KernelDecl &Kernel) {
  return !Caps.Setters.empty() &&
         (Kernel.MinBlocksPerSM.value_or(0) != 0 ||
          (Kernel.MaxThreadsPerBlock && Caps.UsesTensorCores) ||
          Cap.Source == CapSource::MaxRegisters ||
          Cap.Source == CapSource::Flag);
}

/// Gives the code after each `setmaxnreg` its own cap. \p Whole then has the
/// count that a thread starts with, and the cap and spills of the worst region.
std::vector<RegisterRegion>
allocateRegions(const KernelContext &Context, const Dataflow &Flow,
                const Liveness &Live, const DynamicCaps &Caps,
                SourceMap &Sources, Allocation &Whole) {
  RegisterCap AtLaunch{Whole.Cap.Count, Whole.Cap.Source};
  if (Caps.Raises)
    AtLaunch.Count = std::min(AtLaunch.Count, Caps.Setters.rbegin()->first);
  auto Allocate = [&](unsigned Set) {
    auto Counts = [&](Position At) { return Caps.ByPosition[At] == Set; };
    Demand Words{.Least = measureMinPressure(Flow, Counts),
                 .Instructions = static_cast<double>(Flow.Instructions.size())};
    for (auto [At, Count] : enumerate(Live.InOrder))
      if (Counts(At))
        Words.Scheduled = Words.Live = std::max(Words.Live, Count);
    Allocation Own = allocateRegisters(
        Words, Context.Decl, Context.GPU,
        Set == 0 ? AtLaunch : RegisterCap{Set, CapSource::SetMaxNReg});
    // A producer's one lane works in uniform registers, which no cap counts.
    if (Own.Cap.Count < AtLaunch.Count && !Own.Cap.SurelySpills)
      Own.SpilledBytes = Own.SpillCodeBytes = 0;
    return Own;
  };

  std::vector<RegisterRegion> Regions;
  Allocation Worst = Allocate(0);
  for (const auto &[Count, Setter] : Caps.Setters) {
    const Allocation Own = Allocate(Count);
    const Site &Where = Sources.accessAt(*Setter, /*IsStore=*/false);
    Regions.push_back(
        {Where.InlinedAt.empty() ? Where.Where : Where.InlinedAt.back(), Count,
         Own.Cap.Wanted});
    if (Own.SpilledBytes >= Worst.SpilledBytes)
      Worst = Own;
  }
  Worst.Regs = {AtLaunch.Count, AtLaunch.Count, AtLaunch.Count};
  Whole = Worst;
  return Regions;
}

void askBackend(const KernelContext &Context, ResourceUse &Use) {
  Expected<BackendFigures> Figures = compileForAmd(
      Context.Original, Context.Decl, Context.GPU, Context.Inputs);
  if (!Figures) {
    Use.WhyUnknown =
        "its registers are not known: " + toString(Figures.takeError());
    return;
  }
  Use.Regs = Figures->Regs;
  Use.Cap = Figures->Cap;
  Use.FrameBytes = Figures->ScratchBytes;
  Use.SpillStoreBytes = Figures->SpillStoreBytes;
  Use.SpillLoadBytes = Figures->SpillLoadBytes;
  Use.SharedBytes = Figures->LdsBytes;
  std::erase_if(Use.Locals, [&](const LocalVariable &Variable) {
    return !Figures->InScratch.contains(Variable.Key);
  });
}

} // namespace

void ResourceUse::adopt(const CompiledUse &Use) {
  const unsigned Count = Use.NumRegisters;
  Regs = {Count, Count, Count, RegisterSource::Nvcc};
  FrameBytes = Use.FrameBytes;
  SpillStoreBytes = Use.SpillStoreBytes;
  SpillLoadBytes = Use.SpillLoadBytes;
  Cap.SurelySpills = SpillStoreBytes > 0;
  Cap.Wanted = Cap.SurelySpills ? std::max(Cap.Wanted, Count) : Count;
}

void ResourceUse::fill(KernelProfile &Profile) const {
  Profile.Pressure = Pressure;
  Profile.ConstantBytes = ConstantBytes;
  if (!Regs)
    return;
  Profile.Regs = Regs;
  Profile.Cap = Cap;
  Profile.Regions = Regions;
  Profile.SpillStoreBytes = SpillStoreBytes;
  Profile.SpillLoadBytes = SpillLoadBytes;
  Profile.LocalBytes = FrameBytes;
  Profile.Locals = Locals;
}

void ResourceUse::print(raw_ostream &OS) const {
  if (!Regs) {
    OS << WhyUnknown << '\n';
    return;
  }
  OS << fmt::format("registers {} ({} to {}), capped at {} by {}\n",
                    Regs->Count, Regs->Low, Regs->High, Cap.Count,
                    nameOf(Cap.Source));
  for (const auto &[Name, Value] : Regs->Terms)
    OS << fmt::format("  {} {}\n", Name, Value);
  for (const RegisterRegion &Region : Regions)
    OS << fmt::format("  setmaxnreg {} wants {}\n", Region.Cap, Region.Wanted);
  OS << fmt::format("frame {}, spill stores {}, spill loads {}\n", FrameBytes,
                    SpillStoreBytes, SpillLoadBytes);
  for (const LocalVariable &Variable : Locals)
    OS << fmt::format("  `{}` {}\n", Variable.Name, Variable.Bytes);
}

AnalysisKey ResourceAnalysis::Key;

ResourceUse ResourceAnalysis::run(Function &Flat, FunctionAnalysisManager &AM) {
  const KernelContext &Context = kernelContext(Flat, AM);
  const Function &Original = Context.Original;
  const KernelDecl &Kernel = Context.Decl;
  const SourceFacts &Facts = Context.Facts;
  const Target &GPU = Context.GPU;
  const AnalysisOptions &Options = Context.Options;
  Dataflow Flow = buildDataflow(Flat, Options.FastMath);
  const Liveness Live = measureLiveness(Flow);
  SourceMap Sources(Facts, Kernel);
  Frame Locals = findLocals(Original, Flat, GPU, Options.FastMath, Sources);
  ResourceUse Use{.Pressure = describePressure(Flow, Live, Facts),
                  .Locals = std::move(Locals.Variables),
                  .ConstantBytes =
                      constantBytesOf(*Original.getParent(), Kernel.Lang)};
  if (GPU.Amd) {
    askBackend(Context, Use);
    return Use;
  }
  Demand Words = measureDemand(Flat, Live, Options.FastMath, AM);
  Words.Floor = std::max<double>(Words.Floor, guardedLoadFloor(Flat, GPU));
  const RegisterCap Cap = capOf(Kernel, GPU, Options.MaxRegisters);
  Allocation Given = allocateRegisters(Words, Kernel, GPU, Cap);
  if (const DynamicCaps Caps = findDynamicCaps(Flow);
      isHonoured(Caps, Cap, Kernel))
    Use.Regions = allocateRegions(Context, Flow, Live, Caps, Sources, Given);
  Use.Regs = Given.Regs;
  Use.Cap = Given.Cap;
  Use.SpillStoreBytes = Use.SpillLoadBytes = Given.SpillCodeBytes;
  Use.FrameBytes = alignTo(Locals.Bytes + Given.SpilledBytes, 8);
  return Use;
}

} // namespace warplint
