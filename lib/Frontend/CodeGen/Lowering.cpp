// A parsed file, to the unit that the analysis takes.

#include "CodeGen/Lowering.h"

#include "AST/Directives.h"
#include "AST/Kernels.h"
#include "AST/LibraryKernels.h"
#include "AST/Reach.h"
#include "AST/SourceSpans.h"
#include "CodeGen/Emit.h"
#include "Facts/Facts.h"
#include "Launches/Launches.h"
#include "Recovery/KernelStatusClassifier.h"

#include "Facts/DefiningFiles.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

class Lowering {
public:
  Lowering(const CompileRequest &Request, const RecoveredFile &Parsed,
           const Surroundings *Around)
      : Request(Request), Around(Around), File(*Parsed.File),
        Spans(File.context()), Classifier(Request, Parsed, Spans, Graph, Unit) {
  }

  CompiledUnit run() && {
    listKernels();
    Emission Emitted = emit();
    DefiningFiles Files(Spans);
    for (const auto &[Index, Kernel] : Valid) {
      setMangledName(Unit.Kernels[Index],
                     Emitted.Symbols[Kernel->getCanonicalDecl()]);
      Unit.Kernels[Index].DefiningFiles = Files.of(*Kernel);
    }
    for (const auto &[Index, Found] : OfLibraries) {
      nameAfterCallable(Found, Spans, Unit.Kernels[Index]);
      Unit.LibraryKernels.insert(Unit.Kernels[Index].Where);
    }
    Unit.Module = std::move(Emitted.Module);
    listFiles();
    gatherFacts(Emitted);
    std::map<const FunctionDecl *, KernelDecl *> Kernels;
    for (const auto [Function, Kernel] :
         llvm::zip_equal(Functions, Unit.Kernels))
      Kernels[Function] = &Kernel;
    findLaunches(File.context(), Around, Unit, Kernels);
    Classifier.finish();
    return std::move(Unit);
  }

private:
  void listKernels() {
    for (FunctionDecl *Written : findKernels(File.context(), Spans)) {
      std::vector<FunctionDecl *> Instances = instancesOf(*Written);
      if (Instances.empty() && !Classifier.isSpareLauncher(*Written))
        Instances.push_back(Written);
      const std::vector<Directive> Directives =
          directivesAbove(*Written, Spans);
      for (FunctionDecl *Kernel : Instances)
        add(*Kernel).Directives = Directives;
    }
    for (const LibraryKernel &Found : findLibraryKernels(File.context())) {
      OfLibraries.emplace(Unit.Kernels.size(), Found);
      add(*Found.Kernel, Found.Callable).Directives =
          directivesAbove(*Found.Callable, Spans);
    }
  }

  KernelDecl &add(FunctionDecl &Kernel,
                  const FunctionDecl *Callable = nullptr) {
    KernelDecl Described = describeKernel(Kernel, Spans, Callable);
    Described.Lang = Request.Lang;
    Classifier.classify(Kernel, Described);
    if (Described.State <= Status::Partial)
      Valid[Unit.Kernels.size()] = &Kernel;
    Functions.push_back(&Kernel);
    return Unit.Kernels.emplace_back(std::move(Described));
  }

  std::vector<FunctionDecl *> validKernels() const {
    const auto Kernels = llvm::make_second_range(Valid);
    return {Kernels.begin(), Kernels.end()};
  }

  std::vector<Decl *> neededBy(ArrayRef<FunctionDecl *> Kernels) {
    llvm::SetVector<Decl *, std::vector<Decl *>> Needed;
    for (FunctionDecl *Kernel : Kernels)
      Needed.insert_range(Graph.from(*Kernel));
    return Needed.takeVector();
  }

  Emission emitOnly(ArrayRef<FunctionDecl *> Kernels) {
    return emitKernels(File.compiler(), Kernels, neededBy(Kernels),
                       *Unit.Context);
  }

  /// An error costs the whole module, so then finds the kernels that have one.
  Emission emit() {
    Unit.Context = std::make_unique<llvm::LLVMContext>();
    if (Emission All = emitOnly(validKernels()); !All.Error)
      return All;
    std::erase_if(Valid, [&](const auto &Entry) {
      const std::optional<ParseError> Error = emitOnly(Entry.second).Error;
      if (Error)
        Classifier.fail(Unit.Kernels[Entry.first], *Error);
      return Error.has_value();
    });
    Emission Rest = emitOnly(validKernels());
    if (!Rest.Error)
      return Rest;
    // Only together do they fail, as when two have one name.
    for (const size_t Index : llvm::make_first_range(Valid))
      Classifier.fail(Unit.Kernels[Index], *Rest.Error);
    Valid.clear();
    return emitOnly({});
  }

  void gatherFacts(const Emission &Emitted) {
    std::vector<const FunctionDecl *> Needed;
    for (const Decl *D : neededBy(validKernels()))
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->hasBody() && isDeviceFunction(*Function))
        Needed.push_back(Function);
    collectFacts(
        Needed, Request, Spans,
        [&](const VarDecl *Variable) {
          const auto Found = Emitted.Symbols.find(Variable->getCanonicalDecl());
          return Found == Emitted.Symbols.end() ? "" : Found->second;
        },
        Unit.Facts);
  }

  void listFiles() {
    for (const auto &[Name, IsUsers] : File.log().Files) {
      Unit.Dependencies.push_back(Name);
      if (IsUsers)
        Unit.Facts.UserFiles.insert(Name);
    }
  }

  const CompileRequest &Request;
  const Surroundings *Around;
  const ParsedFile &File;
  const SourceSpans Spans;
  CompiledUnit Unit;
  Reach Graph;
  KernelStatusClassifier Classifier;
  /// The kernels that compile, by their index in the unit.
  std::map<size_t, FunctionDecl *> Valid;
  std::map<size_t, LibraryKernel> OfLibraries;
  /// Of each kernel.
  std::vector<const FunctionDecl *> Functions;
};

} // namespace

CompiledUnit lower(const CompileRequest &Request, const RecoveredFile &Parsed,
                   const Surroundings *Around) {
  return Lowering(Request, Parsed, Around).run();
}

} // namespace warplint
