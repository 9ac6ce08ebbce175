#include "Resources/Resources.h"

#include "Backend/Backend.h"
#include "Prepare/Passes.h"
#include "Resources/Pressure.h"
#include "Resources/Unrolling.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace warplint {
namespace {

/// Clang also puts `const` tables in constant memory; nvcc only `__constant__`.
uint64_t constantBytesOf(const Module &File, Language Lang) {
  constexpr unsigned ConstantAddressSpace = 4;
  uint64_t Bytes = 0;
  for (const GlobalVariable &Global : File.globals())
    if (Global.getAddressSpace() == ConstantAddressSpace &&
        !Global.isDeclaration() &&
        (Lang == Language::OpenCL || Global.isExternallyInitialized()))
      Bytes = alignTo(Bytes, Global.getAlign().valueOrOne()) +
              File.getDataLayout().getTypeAllocSize(Global.getValueType());
  return Bytes;
}

/// Changes \p Flat into what ptxas would be given.
Demand measureDemand(Function &Flat, const Liveness &Live, bool FastMath) {
  // Short branches become selects, which are shared and taken out of loops.
  Passes().run(Flat, "simplifycfg,early-cse,loop-simplify");
  Dataflow Flow = buildDataflow(Flat, FastMath);
  Demand Words{Live.InOrder[Live.Peak], measureLeast(Flow)};
  if (unrollPartly(Flat, FastMath))
    Flow = buildDataflow(Flat, FastMath);
  Words.Instructions = static_cast<double>(Flow.Instructions.size());
  Words.Scheduled = measureEagerly(std::move(Flow));
  return Words;
}

void askBackend(const Function &Original, const KernelDecl &Kernel,
                const Target &GPU, ResourceUse &Use) {
  Expected<BackendFigures> Figures = compileForAmd(Original, Kernel, GPU);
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
    return !Figures->InScratch.contains(Variable.Name);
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
  Profile.SpillStoreBytes = SpillStoreBytes;
  Profile.SpillLoadBytes = SpillLoadBytes;
  Profile.LocalBytes = FrameBytes;
  Profile.Locals = Locals;
}

ResourceUse estimateResources(const Function &Original, Function &Flat,
                              const KernelDecl &Kernel,
                              const SourceFacts &Facts, const Target &GPU,
                              const AnalysisOptions &Options) {
  Dataflow Flow = buildDataflow(Flat, Options.FastMath);
  const Liveness Live = measureLiveness(Flow);
  SourceMap Sources(Facts, Kernel);
  Frame Locals = findLocals(Original, Flat, GPU, Options.FastMath, Sources);
  ResourceUse Use{.Pressure = describePressure(Flow, Live, Facts),
                  .Locals = std::move(Locals.Variables),
                  .ConstantBytes =
                      constantBytesOf(*Original.getParent(), Kernel.Lang)};
  if (GPU.Amd) {
    askBackend(Original, Kernel, GPU, Use);
    return Use;
  }
  const Demand Words = measureDemand(Flat, Live, Options.FastMath);
  const Allocation Given =
      allocateRegisters(Words, Kernel, GPU, Options.MaxRegisters);
  Use.Regs = Given.Regs;
  Use.Cap = Given.Cap;
  Use.SpillStoreBytes = Use.SpillLoadBytes = Given.SpillCodeBytes;
  Use.FrameBytes = alignTo(Locals.Bytes + Given.SpilledBytes, 8);
  return Use;
}

} // namespace warplint
