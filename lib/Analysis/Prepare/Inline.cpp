// Flattens a kernel's calls, and names those that stay.

#include "Prepare/Builtins.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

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
  struct Size {
    /// A call back into a function that is being added up counts as nothing.
    double Instructions = 0;
    /// It is recursive, or leads to a function that is.
    bool Recurses = true;
  };

  Size sizeOf(Function &F) {
    if (const auto [Known, IsNew] = Sizes.try_emplace(&F); !IsNew)
      return Known->second;
    Size Sum{.Recurses = false};
    for (Instruction &I : instructions(F)) {
      ++Sum.Instructions;
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration()) {
          const Size Part = sizeOf(*Callee);
          Sum.Instructions += Part.Instructions;
          Sum.Recurses |= Part.Recurses;
        }
    }
    if (!Sum.Recurses) {
      Largest = std::max(Largest, Sum.Instructions);
      CalleesFirst.push_back(&F);
    }
    return Sizes[&F] = Sum;
  }

  DenseMap<const Function *, Size> Sizes;
  /// Both leave out what recurses.
  std::vector<Function *> CalleesFirst;
  double Largest = 0;
};

constexpr StringLiteral Untidy = "warplint-untidy";
constexpr StringLiteral Tidied = "warplint-tidied";

/// Returns all that \p Kernel calls, with callees before their callers.
std::vector<Function *> markIfLarge(Function &Kernel) {
  constexpr double ManyInstructions = 10'000;
  SizeSurvey Survey;
  Survey.sizeOf(Kernel);
  std::erase(Survey.CalleesFirst, &Kernel);
  for (Function *Callee : Survey.CalleesFirst)
    if (Survey.Largest >= ManyInstructions && !Callee->hasFnAttribute(Tidied))
      Callee->addFnAttr(Untidy);
  return std::move(Survey.CalleesFirst);
}

} // namespace

void markCalleesToTidy(Function &Kernel) { markIfLarge(Kernel); }

PreservedAnalyses TidyCalleesPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  // What stays this large with its callees tidied will not shrink.
  constexpr double MostInstructions = 200'000;
  bool HasChanged = false;
  for (Function *Callee : markIfLarge(F)) {
    if (!Callee->hasFnAttribute(Untidy))
      continue;
    Callee->removeFnAttr(Untidy);
    Callee->addFnAttr(Tidied);
    if (SizeSurvey().sizeOf(*Callee).Instructions > MostInstructions)
      continue;
    runPasses(*Callee, AM, flattenFunctionPipeline(), ForwardFieldsPass(),
              DropDeadValuesPass(), FoldBranchesPass());
    AM.clear(*Callee, Callee->getName());
    HasChanged = true;
  }
  return preservedUnless(HasChanged);
}

PreservedAnalyses InlineCallsPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  constexpr size_t MostInstructions = 1'000'000;
  // A function that cannot be flattened whole gets much less room, and beyond
  // that only its accessors.
  constexpr size_t MostOfPart = 20'000;
  constexpr double MostOfAccessor = 200;
  SizeSurvey Survey;
  const bool FitsWhole = Survey.sizeOf(F).Instructions <= MostInstructions;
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

    const size_t Grown = Size + Callee->getInstructionCount();
    const bool Fits = Grown <= MostInstructions &&
                      (FitsWhole || Grown <= MostOfPart ||
                       Survey.sizeOf(*Callee).Instructions <= MostOfAccessor);
    nameArgumentCopies(*Call);
    InlineFunctionInfo Info;
    if (Recursive || !Fits ||
        !InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess()) {
      Call->setMetadata(LeftAlone, MDNode::get(F.getContext(), {}));
      continue;
    }
    Size = Grown;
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
          (Callee->isDeclaration() ? "which has no device code in this file"
                                   : "which is too large to follow to the end");
    kernelContext(F, AM).addGap(std::move(Gap));
  }
  return PreservedAnalyses::all();
}

} // namespace warplint
