// Flattens a kernel's calls, and names those that stay.

#include "Prepare/Builtins.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <cmath>

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral LeftAlone = "warplint.not-inlined";

std::string sourceName(const Function &F) {
  const std::string Full = demangle(F.getName());
  return Full.substr(0, Full.find('('));
}

/// Whether the call has constants for arguments, and its callee makes no other
/// call than one of itself, as a `constexpr` logarithm does.
bool countsDown(const CallBase &Call) {
  return !Call.arg_empty() && all_of(Call.args(), IsaPred<ConstantInt>) &&
         count_if(instructions(*Call.getCalledFunction()), IsaPred<CallBase>) ==
             1;
}

/// Adds up how large functions would be with all their calls inlined.
struct SizeSurvey {
  /// Infinite for a function that is, or leads to, a recursive one.
  double sizeOf(Function &F) {
    if (const auto [Known, IsNew] = Sizes.try_emplace(&F, INFINITY); !IsNew)
      return Known->second;
    double Size = F.getInstructionCount();
    for (Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration())
          Size += sizeOf(*Callee);
    if (std::isfinite(Size)) {
      Largest = std::max(Largest, Size);
      CalleesFirst.push_back(&F);
    }
    return Sizes[&F] = Size;
  }

  DenseMap<const Function *, double> Sizes;
  std::vector<Function *> CalleesFirst;
  double Largest = 0;
};

} // namespace

PreservedAnalyses TidyCalleesPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  constexpr double ManyInstructions = 10'000;
  constexpr StringLiteral Tidied = "warplint-tidied";
  SizeSurvey Survey;
  Survey.sizeOf(F);
  if (Survey.Largest < ManyInstructions)
    return PreservedAnalyses::all();
  for (Function *Callee : Survey.CalleesFirst) {
    if (Callee == &F || Callee->hasFnAttribute(Tidied))
      continue;
    Callee->addFnAttr(Tidied);
    runPasses(*Callee, AM, flattenFunctionPipeline(), ForwardFieldsPass(),
              DropDeadValuesPass(), FoldBranchesPass());
    AM.clear(*Callee, Callee->getName());
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses InlineCallsPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  constexpr size_t MostInstructions = 1'000'000;
  // The callees that a call was inlined through, as a tree.
  struct Frame {
    const Function *Callee;
    int Parent;
  };
  std::vector<Frame> Frames;
  std::vector<std::pair<CallBase *, int>> Work;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Work.emplace_back(Call, -1);

  size_t Size = F.getInstructionCount();
  while (!Work.empty()) {
    auto [Call, Parent] = Work.back();
    Work.pop_back();
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() || is_contained(Kept, Callee) ||
        (Call->hasMetadata(LeftAlone) && !countsDown(*Call)))
      continue;
    bool Recursive = false;
    for (int At = Parent; At >= 0 && !Recursive; At = Frames[At].Parent)
      Recursive = Frames[At].Callee == Callee;

    InlineFunctionInfo Info;
    if (Recursive || Size > MostInstructions ||
        !InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess()) {
      Call->setMetadata(LeftAlone, MDNode::get(F.getContext(), {}));
      continue;
    }
    Size += Callee->getInstructionCount();
    Frames.push_back({Callee, Parent});
    for (CallBase *Inner : Info.InlinedCallSites)
      Work.emplace_back(Inner, Frames.size() - 1);
  }
  // Invalidation would keep the assumption cache, which lacks the callees'.
  AM.clear(F, F.getName());
  return preservedUnless(!Frames.empty());
}

PreservedAnalyses RecordOpaqueCallsPass::run(Function &F,
                                             FunctionAnalysisManager &AM) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm() ||
        classifyCall(*Call).Kind != Builtin::Opaque)
      continue;
    const Function *Callee = Call->getCalledFunction();
    std::string Gap =
        "it calls through a function pointer whose target is not known";
    if (Callee)
      Gap =
          "it calls `" + sourceName(*Callee) + "`, " +
          (Callee->isDeclaration() ? "whose body is not in this file"
                                   : "which is too large to follow to the end");
    kernelContext(F, AM).addGap(std::move(Gap));
  }
  return PreservedAnalyses::all();
}

} // namespace warplint
