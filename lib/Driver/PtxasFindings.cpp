// ptxas names the function in a warning about wgmma, but none in one about
// setmaxnreg, which it prints once for each kernel. Those are placed by
// elimination.

#include "PtxasFindings.h"

#include "CallGraph.h"
#include "warplint/Core/RuleNames.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::StringRef;

constexpr StringRef NoEntryCount = "register count at entry";

/// By words of ptxas's text; the first that occurs in it holds.
constexpr std::pair<StringRef, const char *> Remedies[] = {
    {NoEntryCount, "give the kernel `__launch_bounds__(threads, blocks)`"},
    {"minimum register", "leave the warps that give registers up more of them"},
    {"compilation units", "build this file without `-rdc`"},
    {"Extern call",
     "remove calls of `printf`, `assert` and other files' functions"},
    {"'extern' call",
     "remove calls of `printf`, `assert` and other files' functions"},
    {"function boundary",
     "inline all that is called between `wgmma.fence` and `wgmma.wait_group`"},
    {"insufficient register",
     "make the accumulator smaller, or allow the kernel more registers"},
    {"non wgmma instructions", "touch its registers only before `wgmma.fence` "
                               "and after `wgmma.wait_group`"},
    {"warpgroup.arrive",
     "put a `wgmma.fence` after the last write to its registers"},
    {"warpgroup.wait",
     "put a `wgmma.wait_group` before the first use of its results"}};

struct KernelCode {
  const KernelDecl *Decl = nullptr;
  /// It and its callees, by ptxas's names.
  std::set<std::string> Functions;
  bool SetsRegisters = false;
};

KernelCode readKernel(const KernelDecl &Kernel, const llvm::Function &Code,
                      const PtxasReport &Report) {
  KernelCode Read{&Kernel, {Report.nameOf(Kernel.Mangled)}};
  for (const llvm::Function *F : functionsReachedFrom(Code)) {
    Read.Functions.insert(llvm::demangle(F->getName()));
    for (const llvm::Instruction &I : instructions(*F))
      if (const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I))
        Read.SetsRegisters |=
            StringRef(calleeText(*Call)).contains("setmaxnreg");
  }
  return Read;
}

bool mayBeAbout(const PtxasWarning &Warning, const KernelCode &Kernel) {
  if (!Warning.Function.empty())
    return Kernel.Functions.contains(Warning.Function);
  return Kernel.SetsRegisters ||
         !StringRef(Warning.Text).contains("setmaxnreg");
}

Finding findingFor(const PtxasWarning &Warning, const KernelDecl &Kernel,
                   bool IsSure) {
  Finding Found{.Rule = rules::PtxasWarning,
                .Level = Warning.IsLoss ? Severity::Warning : Severity::Note,
                .Where = Kernel.Where,
                .Message = fmt::format("ptxas says of `{}`{}: {}", Kernel.Name,
                                       IsSure ? "" : " or another kernel",
                                       Warning.Text)};
  if (!IsSure)
    Found.Notes.push_back(
        {"ptxas names no kernel, and it may mean any that has this finding"});
  const auto *Remedy = llvm::find_if(Remedies, [&](const auto &Entry) {
    return StringRef(Warning.Text).contains(Entry.first);
  });
  if (Remedy != std::end(Remedies))
    Found.Fixes.push_back({Remedy->second});
  return Found;
}

} // namespace

std::map<const KernelDecl *, std::vector<Finding>>
placePtxasWarnings(const PtxasReport &Report, const CompiledUnit &Unit) {
  std::map<const KernelDecl *, std::vector<Finding>> Placed;
  if (Report.Warnings.empty() || !Unit.Module)
    return Placed;
  std::vector<KernelCode> Kernels;
  for (const KernelDecl &Kernel : Unit.Kernels)
    if (const llvm::Function *Code = Unit.Module->getFunction(Kernel.Mangled))
      Kernels.push_back(readKernel(Kernel, *Code, Report));

  std::map<PtxasWarning, size_t> Counts;
  for (const PtxasWarning &Warning : Report.Warnings)
    ++Counts[Warning];
  for (const auto &[Warning, Count] : Counts) {
    std::vector<const KernelDecl *> Suspects;
    for (const KernelCode &Kernel : Kernels)
      if (mayBeAbout(Warning, Kernel))
        Suspects.push_back(Kernel.Decl);
    const auto HasCount = [](const KernelDecl *Kernel) {
      return Kernel->MaxRegisters || Kernel->MinBlocksPerSM;
    };
    if (StringRef(Warning.Text).contains(NoEntryCount) &&
        Suspects.size() >= Count + llvm::count_if(Suspects, HasCount))
      std::erase_if(Suspects, HasCount);
    const bool IsSure = !Warning.Function.empty() || Suspects.size() <= Count;
    for (const KernelDecl *Kernel : Suspects)
      Placed[Kernel].push_back(findingFor(Warning, *Kernel, IsSure));
  }
  return Placed;
}

} // namespace warplint
