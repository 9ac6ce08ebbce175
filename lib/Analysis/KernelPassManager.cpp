#include "warplint/Analysis/KernelPassManager.h"

#include "LaunchProfile.h"
#include "Prepare/KernelContextAnalysis.h"
#include "Prepare/Passes.h"
#include "Prepare/Pipelines.h"
#include "Resources/Resources.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace warplint {

namespace {

struct Printer {
  StringLiteral Name;
  void (*Print)(Function &F, FunctionAnalysisManager &AM, const Launch &How,
                raw_ostream &OS);
};

constexpr Printer Printers[] = {
    {"print<gaps>",
     [](Function &F, FunctionAnalysisManager &AM, const Launch &,
        raw_ostream &OS) {
       for (const std::string &Gap : kernelContext(F, AM).Gaps)
         OS << Gap << '\n';
     }},
    {"print<resources>",
     [](Function &F, FunctionAnalysisManager &AM, const Launch &,
        raw_ostream &OS) { AM.getResult<ResourceAnalysis>(F).print(OS); }},
    {"print<program>",
     [](Function &F, FunctionAnalysisManager &AM, const Launch &,
        raw_ostream &OS) { AM.getResult<ProgramAnalysis>(F)->print(OS); }},
    {"print<trace>",
     [](Function &F, FunctionAnalysisManager &AM, const Launch &How,
        raw_ostream &OS) {
       KernelProfile Unused;
       AM.getResult<ProfileAnalysis>(F).profile(How, Unused, &OS);
     }},
    {"print<profile>",
     [](Function &F, FunctionAnalysisManager &AM, const Launch &How,
        raw_ostream &OS) { AM.getResult<ProfileAnalysis>(F).print(How, OS); }}};

struct PrinterPass : PassInfoMixin<PrinterPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    *Options.Out << Which.Name << " of '" << F.getName() << "':\n";
    Which.Print(F, AM, Options.How, *Options.Out);
    return PreservedAnalyses::all();
  }

  const Printer &Which;
  const PassOptions &Options;
};

bool addPass(StringRef Given, FunctionPassManager &Into,
             const PassOptions &Options) {
#define PASS(Name, Class)                                                      \
  if (Given == (Name)) {                                                       \
    Into.addPass(Class());                                                     \
    return true;                                                               \
  }
#define PIPELINE(Name, Builder) PASS(Name, Builder)
#include "Prepare/PassRegistry.def"
  for (const Printer &Each : Printers)
    if (Given == Each.Name && Options.Out) {
      Into.addPass(PrinterPass{{}, Each, Options});
      return true;
    }
  return false;
}

} // namespace

struct KernelPassManager::State {
  PassOptions Options;
  PassInstrumentationCallbacks Callbacks;
  PrintIRInstrumentation PrintIR;
  TimeProfilingPassesHandler TimeTrace;
  VerifyInstrumentation Verify{/*DebugLogging=*/false};
  PassBuilder Builder{nullptr, {}, std::nullopt, &Callbacks};
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
};

KernelPassManager::KernelPassManager(KernelContext &Context,
                                     PassOptions Options)
    : Self(new State{std::move(Options)}) {
  State &S = *Self;
  S.PrintIR.registerCallbacks(S.Callbacks);
  S.TimeTrace.registerCallbacks(S.Callbacks);
  if (S.Options.VerifyEach || sys::Process::GetEnv("WARPLINT_VERIFY_IR") == "1")
    S.Verify.registerCallbacks(S.Callbacks, nullptr);
  // For -print-after=NAME.
  S.Callbacks.registerClassToPassNameCallback([&S] {
#define PASS(Name, Class) S.Callbacks.addClassToPassName(Class::name(), Name);
#include "Prepare/PassRegistry.def"
  });
  S.Builder.registerPipelineParsingCallback(
      [&S](StringRef Name, FunctionPassManager &Into,
           ArrayRef<PassBuilder::PipelineElement>) {
        return addPass(Name, Into, S.Options);
      });

  S.Functions.registerPass([&] { return KernelContextAnalysis(Context); });
  S.Functions.registerPass([] { return ResourceAnalysis(); });
  S.Functions.registerPass([] { return ProgramAnalysis(); });
  S.Functions.registerPass([] { return ProfileAnalysis(); });
  // nvcc keeps loads apart that only their types tell apart, so no TBAA.
  S.Functions.registerPass([] {
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    Aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    return Aliases;
  });
  S.Builder.registerModuleAnalyses(S.Modules);
  S.Builder.registerCGSCCAnalyses(S.CallGraph);
  S.Builder.registerFunctionAnalyses(S.Functions);
  S.Builder.registerLoopAnalyses(S.Loops);
  S.Builder.crossRegisterProxies(S.Loops, S.Functions, S.CallGraph, S.Modules);
}

KernelPassManager::~KernelPassManager() = default;

Error KernelPassManager::run(Function &F, StringRef Pipeline) {
  FunctionPassManager Passes;
  if (Error Wrong = Self->Builder.parsePassPipeline(Passes, Pipeline))
    return Wrong;
  Passes.run(F, Self->Functions);
  return Error::success();
}

FunctionAnalysisManager &KernelPassManager::analyses() {
  return Self->Functions;
}

std::vector<StringRef> KernelPassManager::passNames() {
  std::vector<StringRef> All = {
#define PASS(Name, Class) Name,
#define PIPELINE(Name, Builder) Name,
#include "Prepare/PassRegistry.def"
  };
  for (const Printer &Each : Printers)
    All.push_back(Each.Name);
  return All;
}

} // namespace warplint
