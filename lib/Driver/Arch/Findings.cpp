#include "Arch/Findings.h"

#include "warplint/Core/RuleNames.h"
#include "warplint/Hardware/Occupancy.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace warplint {

using Cause = Obstacle::Cause;

static bool lacksOnlySuffix(const Obstacle &Found, const Build &How) {
  return Found.Why == Cause::Instruction &&
         Found.Remedies.begin()->Capability == How.Request.Capability;
}

Finding describeInference(const CompiledBuild &Compiled) {
  return {.Rule = rules::CompileFlags,
          .Level = Severity::Note,
          .Where = Compiled.InferredAt,
          .Message =
              fmt::format("{} is assumed, since {}; --arch names another",
                          Compiled.Inferred->Name, Compiled.Inferred->Reason)};
}

std::optional<Finding> describeMissingInstruction(const CompiledBuild &Compiled,
                                                  const KernelDecl &Kernel) {
  const Obstacle &Found = Compiled.Kernels.at(&Kernel);
  if (Found.Why != Cause::Instruction || Compiled.How.IsArchDefault)
    return std::nullopt;
  const std::string Needed = Found.Remedies.begin()->str();
  Finding Made{.Rule = rules::InvalidLaunch,
               .Where = Kernel.Where,
               .Message =
                   fmt::format("`{}` {}, which needs {}, and is built for {}",
                               Kernel.Name, Found.Predicate, Needed,
                               PtxTarget::of(Compiled.How.Request).str())};
  // The GPU and the figures are the same.
  if (lacksOnlySuffix(Found, Compiled.How)) {
    Made.Rule = rules::CompileFlags;
    Made.Level = Severity::Note;
  } else {
    Made.Notes.push_back({"ptxas refuses it, unless optimisation removes the "
                          "instruction first"});
  }
  Made.Fixes.push_back({fmt::format(
      "build it for {}, or guard the instruction with `#if __CUDA_ARCH__`",
      Needed)});
  return Made;
}

std::string whyCodeIsUnseen(const CompiledBuild &Compiled,
                            const KernelDecl &Kernel) {
  const Obstacle &Found = Compiled.Kernels.at(&Kernel);
  if (Found.Why == Cause::None || Found.Why == Cause::Error || Found.IsGuess)
    return "";
  const bool IsGuarded = Found.Why <= Cause::NoCode;
  // With no target given, the one that it needs was tried and did not work.
  if (!IsGuarded && !Compiled.How.IsArchDefault)
    return "";
  if (Found.Remedies.empty())
    return "it " + Found.Predicate;
  return fmt::format("it {}; try --arch {}", Found.Predicate,
                     Found.Remedies.begin()->str());
}

/// The oldest with room for a block that the kernel's own target cannot hold.
static const Target *roomierTarget(const CheckedKernel &Kernel) {
  const uint64_t Bytes =
      resourcesOf(Kernel.Profile).value_or(BlockResources()).SharedBytes;
  if (Kernel.GPU.Amd || Bytes <= Kernel.GPU.MaxSharedBytesPerBlockOptIn ||
      Kernel.Profile.StaticSharedBytes > Kernel.GPU.MaxSharedBytesPerBlock)
    return nullptr;
  const Target *Found = llvm::find_if(allTargets(), [&](const Target &GPU) {
    return !GPU.Amd && GPU.MaxSharedBytesPerBlockOptIn >= Bytes;
  });
  return Found == allTargets().end() ? nullptr : Found;
}

void noteAssumedTarget(llvm::MutableArrayRef<Finding> Findings,
                       llvm::ArrayRef<CheckedKernel> Kernels) {
  for (Finding &Found : Findings) {
    if (Found.Rule != rules::InvalidLaunch)
      continue;
    for (const CheckedKernel &Kernel : Kernels)
      if (const Target *Newer = roomierTarget(Kernel);
          Newer && llvm::is_contained(Found.Kernels, Kernel.Profile.Id)) {
        Found.Notes.push_back({fmt::format(
            "assumes {}, since no architecture was given", Kernel.GPU.Name)});
        Found.Fixes.push_back(
            {fmt::format("{} allows {} bytes; name your GPU with --arch",
                         Newer->Name, Newer->MaxSharedBytesPerBlockOptIn)});
        break;
      }
  }
}

Build buildForNvcc(const CompiledBuild &Compiled) {
  Build How = Compiled.How;
  if (llvm::any_of(Compiled.Kernels, [&](const auto &Entry) {
        return lacksOnlySuffix(Entry.second, How);
      }))
    How.Request.ArchSuffix = "a";
  return How;
}

} // namespace warplint
