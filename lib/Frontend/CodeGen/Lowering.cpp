// A parsed file, to the unit that the analysis takes.

#include "CodeGen/Lowering.h"

#include "AST/Directives.h"
#include "AST/Kernels.h"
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
  Lowering(const CompileRequest &Request, const RecoveredFile &Parsed)
      : Request(Request), File(*Parsed.File), Spans(File.context()),
        Classifier(Request, Parsed, Spans, Graph, Unit) {}

  CompiledUnit run() && {
    listKernels();
    Emission Emitted = emit();
    DefiningFiles Files(Spans);
    for (const auto &[Index, Kernel] : Valid) {
      setMangledName(Unit.Kernels[Index],
                     Emitted.Symbols[Kernel->getCanonicalDecl()]);
      Unit.Kernels[Index].DefiningFiles = Files.of(*Kernel);
    }
    Unit.Module = std::move(Emitted.Module);
    listFiles();
    gatherFacts(Emitted);
    Classifier.finish();
    return std::move(Unit);
  }

private:
  void listKernels() {
    auto Launches = findLaunches(File.context(), Spans);
    for (FunctionDecl *Written : findKernels(File.context(), Spans)) {
      std::vector<FunctionDecl *> Instances = instancesOf(*Written);
      if (Instances.empty())
        Instances.push_back(Written);
      const std::vector<Directive> Directives =
          directivesAbove(*Written, Spans);
      for (FunctionDecl *Kernel : Instances) {
        KernelDecl Described = describeKernel(*Kernel, Spans);
        Described.Lang = Request.Lang;
        Described.Directives = Directives;
        Described.Launches = std::move(Launches[Kernel->getCanonicalDecl()]);
        Classifier.classify(*Kernel, Described);
        if (Described.State <= Status::Partial)
          Valid[Unit.Kernels.size()] = Kernel;
        Unit.Kernels.push_back(std::move(Described));
      }
    }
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
    std::vector<const FunctionDecl *> Functions;
    for (const Decl *D : neededBy(validKernels()))
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->hasBody() && isDeviceFunction(*Function))
        Functions.push_back(Function);
    collectFacts(
        Functions, Request, Spans,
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
  const ParsedFile &File;
  const SourceSpans Spans;
  CompiledUnit Unit;
  Reach Graph;
  KernelStatusClassifier Classifier;
  /// The kernels that compile, by their index in the unit.
  std::map<size_t, FunctionDecl *> Valid;
};

} // namespace

CompiledUnit lower(const CompileRequest &Request, const RecoveredFile &Parsed) {
  return Lowering(Request, Parsed).run();
}

} // namespace warplint
