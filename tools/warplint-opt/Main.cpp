// warplint-opt: runs our passes and printers on the kernels of an IR file, as
// `opt` does LLVM's. It is for tests and for debugging, and is not installed.

#include "warplint/Analysis/KernelPassManager.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Debugify.h"

using namespace warplint;
namespace cl = llvm::cl;

namespace {

struct Flags {
  cl::OptionCategory Own{"warplint-opt options"};
  cl::opt<std::string> Input{cl::Positional, cl::desc("FILE.ll"), cl::init("-"),
                             cl::cat(Own)};
  cl::opt<std::string> Passes{
      "passes", cl::desc("What to run on each kernel, as for opt"),
      cl::cat(Own)};
  cl::opt<bool> ListPasses{"list-passes",
                           cl::desc("Name our passes, pipelines and printers"),
                           cl::cat(Own)};
  cl::opt<bool> DisableOutput{"disable-output",
                              cl::desc("Do not print the module at the end"),
                              cl::cat(Own)};
  cl::opt<bool> NumberLines{
      "number-lines",
      cl::desc("Give each instruction a line, in IR that has none"),
      cl::cat(Own)};
  cl::opt<std::string> Arch{"arch", cl::desc("The target (default: sm_80)"),
                            cl::init("sm_80"), cl::cat(Own)};
  cl::opt<std::string> Block{"block", cl::desc("The block shape (default: 32)"),
                             cl::init("32"), cl::cat(Own)};
  cl::opt<std::string> Grid{
      "grid", cl::desc("The grid shape (default: unknown)"), cl::cat(Own)};
  cl::opt<bool> Relocatable{"rdc", cl::desc("Other files may hold device code"),
                            cl::cat(Own)};
};

llvm::Expected<Dim3> parseShape(const std::string &Text) {
  if (const std::optional<Dim3> Shape = Dim3::parse(Text))
    return *Shape;
  return llvm::createStringError("'" + Text +
                                 "' is not a shape such as 256 or 32x8");
}

/// Every definition, if none is marked as a kernel.
std::vector<llvm::Function *> kernelsOf(llvm::Module &Code) {
  const bool HasKernels =
      llvm::any_of(Code, std::mem_fn(&llvm::Function::hasKernelCallingConv));
  std::vector<llvm::Function *> Kernels;
  for (llvm::Function &F : Code)
    if (!F.isDeclaration() && (!HasKernels || F.hasKernelCallingConv()))
      Kernels.push_back(&F);
  return Kernels;
}

/// As much of what the front end would say as the IR shows.
KernelDecl describe(const llvm::Function &F) {
  KernelDecl Decl{.Name = F.getName().str(), .Mangled = F.getName().str()};
  if (F.getParent()->getNamedMetadata("opencl.ocl.version"))
    Decl.Lang = Language::OpenCL;
  for (const llvm::Argument &Parameter : F.args())
    if (Parameter.getType()->isIntegerTy())
      Decl.Parameters.push_back(
          {Parameter.getName().str(), Parameter.getArgNo(), 0,
           static_cast<unsigned>(
               F.getDataLayout().getTypeStoreSize(Parameter.getType()))});
  return Decl;
}

/// The files that hold a kernel are taken for the user's.
SourceFacts factsOf(llvm::ArrayRef<llvm::Function *> Kernels) {
  SourceFacts Facts;
  for (const llvm::Function *F : Kernels)
    if (const llvm::DISubprogram *Scope = F->getSubprogram())
      Facts.UserFiles.insert(Scope->getFilename().str());
  return Facts;
}

} // namespace

int main(int Argc, char **Argv) {
  const llvm::InitLLVM Init(Argc, Argv);
  Flags Given;
  cl::HideUnrelatedOptions(Given.Own);
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Runs warplint's passes on IR. -print-after-all works as for opt.\n");
  if (Given.ListPasses) {
    for (const llvm::StringRef Name : KernelPassManager::passNames())
      llvm::outs() << Name << '\n';
    return EXIT_SUCCESS;
  }

  const llvm::ExitOnError Checked("warplint-opt: error: ");
  const Target GPU = Checked(findTarget(Given.Arch.getValue()));
  PassOptions Options{.VerifyEach = true,
                      .Out = &llvm::outs(),
                      .How = {Checked(parseShape(Given.Block))}};
  Options.How.Source = LaunchSource::Option;
  if (!Given.Grid.empty())
    Options.How.Grid = Checked(parseShape(Given.Grid));

  llvm::LLVMContext Context;
  llvm::SMDiagnostic Problem;
  const std::unique_ptr<llvm::Module> Code =
      llvm::parseIRFile(Given.Input, Problem, Context);
  if (!Code)
    Problem.print("warplint-opt", llvm::errs());
  if (!Code || llvm::verifyModule(*Code, &llvm::errs()))
    return EXIT_FAILURE;
  if (Given.NumberLines)
    llvm::applyDebugifyMetadata(*Code, Code->functions(), "", nullptr);

  const std::vector<llvm::Function *> Kernels = kernelsOf(*Code);
  const SourceFacts Facts = factsOf(Kernels);
  InputLog Inputs = InputLog::unrecorded();
  for (llvm::Function *F : Kernels) {
    const KernelDecl Decl = describe(*F);
    KernelContext Known{
        *F, Decl, Facts, GPU, {.Relocatable = Given.Relocatable}, Inputs};
    if (!Given.Passes.empty())
      Checked(KernelPassManager(Known, Options).run(*F, Given.Passes));
  }
  if (!Given.DisableOutput)
    llvm::outs() << *Code;
  return EXIT_SUCCESS;
}
