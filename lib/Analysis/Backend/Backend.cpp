#include "Backend/Backend.h"

#include "Backend/CodeGen.h"
#include "Backend/DeviceLibrary.h"
#include "Backend/Listing.h"
#include "Prepare/Amdgcn.h"
#include "warplint/Hardware/AmdTarget.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral GroupSizes = "amdgpu-flat-work-group-size";
constexpr StringLiteral WavesPerSimd = "amdgpu-waves-per-eu";
constexpr StringLiteral NumVgprs = "amdgpu-num-vgpr";

SetVector<const Constant *> reachedFrom(const Function &Kernel) {
  SetVector<const Constant *> Reached;
  auto AddOperands = [&](const User &From) {
    for (const Value *Operand : From.operand_values())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Constant &Each = *Reached[Next];
    AddOperands(Each);
    if (const auto *F = dyn_cast<Function>(&Each)) {
      if (const Function *Body = bodyOfBuiltin(*F))
        Reached.insert(Body);
      for_each(instructions(F), AddOperands);
    }
  }
  return Reached;
}

/// A module with \p Kernel and only what it uses.
std::unique_ptr<Module> extract(const Function &Kernel) {
  const SetVector<const Constant *> Reached = reachedFrom(Kernel);
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Copy =
      CloneModule(*Kernel.getParent(), Map, [&](const GlobalValue *Global) {
        return Reached.contains(Global);
      });
  StripDebugInfo(*Copy);
  for (Function &F : *Copy)
    if (Function *Body = bodyOfBuiltin(F))
      F.replaceAllUsesWith(Body);
  for (GlobalValue &Global : make_early_inc_range(Copy->global_values())) {
    Global.removeDeadConstantUsers();
    if (Global.isDeclaration() && Global.use_empty())
      Global.eraseFromParent();
  }
  return Copy;
}

/// HIP's `__launch_bounds__` is a macro for these two attributes.
void applyLaunchBounds(Function &Kernel, const KernelDecl &Decl,
                       const Target &GPU) {
  if (Decl.MaxThreadsPerBlock)
    Kernel.addFnAttr(GroupSizes,
                     "1," + std::to_string(std::min(*Decl.MaxThreadsPerBlock,
                                                    GPU.MaxThreadsPerBlock)));
  if (Decl.MinBlocksPerSM)
    Kernel.addFnAttr(WavesPerSimd, std::to_string(*Decl.MinBlocksPerSM));
}

void liftLimits(Function &Kernel, const Target &GPU) {
  Kernel.addFnAttr(GroupSizes,
                   "1," + std::to_string(GPU.WarpLanes * GPU.SubPartitions));
  Kernel.removeFnAttr(WavesPerSimd);
  Kernel.removeFnAttr(NumVgprs);
}

unsigned numberIn(StringRef Text, unsigned Default) {
  unsigned Number = 0;
  return Text.getAsInteger(10, Number) ? Default : Number;
}

/// The waves of the largest block that the kernel allows must all fit at once.
RegisterCap capOf(const Function &Kernel, const KernelDecl &Decl,
                  const Target &GPU) {
  auto ValueOf = [&](StringRef Name) {
    return Kernel.getFnAttribute(Name).getValueAsString().split(',');
  };
  const AmdTarget &Amd = *GPU.Amd;
  const unsigned Threads =
      numberIn(ValueOf(GroupSizes).second, GPU.MaxThreadsPerBlock);
  const unsigned ForBlock =
      divideCeil(std::max(Threads, 1U), GPU.WarpLanes * GPU.SubPartitions);
  const unsigned Asked = numberIn(ValueOf(WavesPerSimd).first, 0);
  const unsigned Waves =
      Asked <= Amd.WavesPerSimd ? std::max(Asked, ForBlock) : ForBlock;

  RegisterCap Cap{GPU.MaxRegistersPerThread, CapSource::Hardware};
  if (const unsigned Allowed =
          alignDown(Amd.VgprsPerLane / Waves, Amd.VgprGranule);
      Allowed < Cap.Count) {
    // HIP's limit of 1,024 threads is the default of a flag.
    const bool IsDefault = !Decl.MaxThreadsPerBlock && !Decl.RequiredBlock &&
                           Threads == GPU.MaxThreadsPerBlock &&
                           Waves == ForBlock;
    Cap = {Allowed, IsDefault ? CapSource::Flag : CapSource::LaunchBounds};
  }
  // Where there are AGPRs, the attribute allows as many of those again.
  if (const unsigned Allowed = numberIn(ValueOf(NumVgprs).first, 0) *
                               (GPU.MaxRegistersPerThread / 256);
      Allowed != 0 && Allowed < Cap.Count)
    Cap = {Allowed, CapSource::MaxRegisters};
  return Cap;
}

Expected<BackendFigures> compileModule(Module &Code, const Function &Kernel,
                                       const Target &GPU) {
  Expected<std::string> Assembly = emitAssembly(Code, GPU.Name);
  if (!Assembly)
    return Assembly.takeError();
  Expected<BackendFigures> Figures = readListing(*Assembly, Kernel.getName());
  if (!Figures)
    return Figures;
  for (const Function &F : Code)
    for (const Instruction &I : instructions(F))
      if (isa<AllocaInst>(I))
        Figures->InScratch.insert(I.getName().split('.').first.str());
  return Figures;
}

} // namespace

Expected<BackendFigures> compileForAmd(const Function &Kernel,
                                       const KernelDecl &Decl,
                                       const Target &GPU, InputLog &Inputs) {
  std::unique_ptr<Module> Code = extract(Kernel);
  if (Error Missing = linkDeviceLibrary(*Code, Inputs))
    return Missing;
  Function &Entry = *Code->getFunction(Kernel.getName());
  for (Function &F : *Code)
    if (&F != &Entry && !F.isDeclaration())
      F.setLinkage(GlobalValue::InternalLinkage);
  applyLaunchBounds(Entry, Decl, GPU);
  RegisterCap Cap = capOf(Entry, Decl, GPU);
  const std::unique_ptr<Module> Uncapped =
      Cap.Source == CapSource::Hardware ? nullptr : CloneModule(*Code);

  Expected<BackendFigures> Figures = compileModule(*Code, Kernel, GPU);
  if (!Figures)
    return Figures;
  Cap.Wanted = Figures->Regs.Count;
  Cap.SurelySpills = Figures->SpillStoreBytes > 0;
  if (Cap.SurelySpills && Uncapped) {
    liftLimits(*Uncapped->getFunction(Kernel.getName()), GPU);
    if (const std::optional<BackendFigures> Free =
            expectedToOptional(compileModule(*Uncapped, Kernel, GPU)))
      Cap.Wanted = Free->Regs.Count;
  }
  Figures->Cap = Cap;
  return Figures;
}

} // namespace warplint
