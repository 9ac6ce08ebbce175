// Emits IR for the kernels that compiled without errors.

#include "CodeGen/Emit.h"

#include "AST/Kernels.h"
#include "CodeGen/CastAlignment.h"
#include "CodeGen/InlinePtx.h"
#include "CodeGen/SourceNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/SourceManagerInternals.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace clang;

namespace warplint {
namespace {

struct FirstError : DiagnosticConsumer {
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || Error)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Error = {.Id = Info.getID(),
             .Loc = Info.getLocation(),
             .Message = std::string(Message)};
  }

  std::optional<ParseError> Error;
};

/// Has debug locations name their files as SourceSpans does.
void normaliseFileNames(const SourceManager &Sources, CodeGenOptions &Options) {
  for (auto File = Sources.fileinfo_begin(); File != Sources.fileinfo_end();
       ++File) {
    const StringRef Spelled = File->second->OrigEntry->getName();
    SmallString<256> Path = Spelled;
    Sources.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Path != Spelled)
      Options.DebugPrefixMap.emplace_back(Spelled, Path);
  }
}

bool isEmittedByItself(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->doesThisDeclarationHaveABody() &&
           isDeviceFunction(*Function);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->isFileVarDecl();
}

std::string symbolOfShared(CodeGenerator &Generator, const Decl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable)
    return {};
  if (Variable->hasAttr<CUDASharedAttr>())
    return Generator.GetMangledName(Variable).str();
  const auto *Kernel = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  if (Kernel && Variable->getType().getAddressSpace() == LangAS::opencl_local)
    return (Generator.GetMangledName(Kernel) + "." + Variable->getName()).str();
  return {};
}

/// Clang puts an OpenCL kernel's code in a second function, for other kernels
/// to call. Moves it back, with no trace of the call in debug locations.
void absorbBody(llvm::Function &Kernel) {
  llvm::Function *Body = Kernel.getParent()->getFunction(
      ("__clang_ocl_kern_imp_" + Kernel.getName()).str());
  if (!Body || Body->isDeclaration())
    return;
  Body->removeFnAttr(llvm::Attribute::NoInline);
  for (llvm::Instruction &Step : Kernel.getEntryBlock()) {
    auto *Call = dyn_cast<llvm::CallBase>(&Step);
    if (!Call || Call->getCalledFunction() != Body)
      continue;
    llvm::ValueToValueMapTy Map;
    llvm::Function *Copy = llvm::CloneFunction(Body, Map);
    Call->setCalledFunction(Copy);
    llvm::stripDebugInfo(Kernel);
    llvm::InlineFunctionInfo Info;
    if (llvm::InlineFunction(*Call, Info, /*MergeAttributes=*/false,
                             /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false)
            .isSuccess()) {
      Kernel.setSubprogram(Copy->getSubprogram());
      Copy->eraseFromParent();
    }
    break;
  }
  if (Body->use_empty())
    Body->eraseFromParent();
}

/// Whether a call of \p Callee, whose declaration is \p Source, begins a
/// `throw` or ends the host's process, as the failed check of `std::array::at`
/// does.
bool startsHostFailure(const llvm::Function &Callee,
                       const FunctionDecl *Source) {
  return Callee.getName() == "__cxa_allocate_exception" ||
         Callee.getName() == "__cxa_rethrow" ||
         (Source && Source->isNoReturn() && !isDeviceFunction(*Source));
}

/// nvcc takes it that no thread reaches such a call.
void markCallsUnreachable(llvm::Function &Callee) {
  for (const llvm::WeakVH &User : SmallVector<llvm::WeakVH>(Callee.users()))
    if (auto *Call = dyn_cast_or_null<llvm::CallInst>(User))
      llvm::changeToUnreachable(Call);
}

} // namespace

Emission emitKernels(CompilerInstance &Compiler,
                     ArrayRef<FunctionDecl *> Kernels, ArrayRef<Decl *> Needed,
                     llvm::LLVMContext &Context) {
  if (std::optional<ParseError> Error = prepareInlinePtx(Needed))
    return {.Error = std::move(Error)};
  SourceManager &Sources = Compiler.getSourceManager();
  // These were on only to have the parser accept what nvcc does.
  Compiler.getLangOpts().GPUAllowDeviceInit = false;
  Compiler.getLangOpts().GPURelocatableDeviceCode = false;
  // Clang would emit these for the host's sake, valid or not.
  Compiler.getASTContext().CUDADeviceVarODRUsedByHost.clear();
  Compiler.getASTContext().CUDAExternalDeviceDeclODRUsedByHost.clear();
  // Debug locations would follow `#line`. A file that had an entry must keep
  // one, so it gets one that lies past its end.
  LineTableInfo LineDirectives;
  for (const auto &[File, Entries] : Sources.getLineTable())
    LineDirectives.AddLineNote(File, /*Offset=*/UINT_MAX, /*LineNo=*/1,
                               /*FilenameID=*/-1, /*EntryExit=*/0,
                               SrcMgr::C_User);
  std::swap(LineDirectives, Sources.getLineTable());
  const llvm::scope_exit RestoreLines(
      [&] { std::swap(LineDirectives, Sources.getLineTable()); });
  const CastAlignment Casts(Needed);
  // Clang would emit a host method that is defined in its class, valid or not.
  std::vector<std::pair<FunctionDecl *, Stmt *>> HostBodies;
  for (Decl *D : Needed)
    if (auto *Method = dyn_cast<CXXMethodDecl>(D);
        Method && Method->getBody() && !isDeviceFunction(*Method)) {
      HostBodies.emplace_back(Method, Method->getBody());
      Method->setBody(nullptr);
    }
  const llvm::scope_exit RestoreBodies([&] {
    for (const auto &[Method, Body] : HostBodies)
      Method->setBody(Body);
  });

  // The generator stops at any error that its engine has ever seen.
  FirstError Errors;
  DiagnosticsEngine Engine(DiagnosticIDs::create(),
                           Compiler.getDiagnosticOpts(), &Errors,
                           /*ShouldOwnClient=*/false);
  Engine.setSourceManager(&Sources);
  CodeGenOptions Options = Compiler.getCodeGenOpts();
  normaliseFileNames(Sources, Options);
  const std::unique_ptr<CodeGenerator> Generator = CreateLLVMCodeGen(
      Engine, Compiler.getFrontendOpts().Inputs[0].getFile(),
      Compiler.getVirtualFileSystemPtr(), Compiler.getHeaderSearchOpts(),
      Compiler.getPreprocessorOpts(), Options, Context);
  Generator->Initialize(Compiler.getASTContext());

  Emission Result;
  for (Decl *D : Needed) {
    if (isEmittedByItself(*D))
      Generator->HandleTopLevelDecl(DeclGroupRef(D));
    else if (auto *Class = dyn_cast<CXXRecordDecl>(D);
             Class && Class->hasDefinition() && Class->isDynamicClass())
      Generator->HandleVTable(Class);
    if (std::string Symbol = symbolOfShared(*Generator, *D); !Symbol.empty())
      Result.Symbols[D->getCanonicalDecl()] = std::move(Symbol);
  }
  // Inline kernels and instantiations are emitted only if something uses them.
  for (FunctionDecl *Kernel : Kernels) {
    Generator->GetAddrOfGlobal(Kernel, /*isForDefinition=*/false);
    Result.Symbols[Kernel->getCanonicalDecl()] =
        Generator->GetMangledName(Kernel);
  }
  Generator->HandleTranslationUnit(Compiler.getASTContext());
  Result.Error = Errors.Error;
  if (Result.Error)
    return Result;

  for (llvm::Function &F : *Generator->GetModule()) {
    const auto *Source = dyn_cast_or_null<FunctionDecl>(
        Generator->GetDeclForMangledName(F.getName()));
    if (Source && !F.isDeclaration())
      keepSourceNames(F, *Source);
    else if (startsHostFailure(F, Source))
      markCallsUnreachable(F);
  }
  Result.Module = Generator->ReleaseModule();
  std::erase_if(Result.Symbols, [&](const auto &Symbol) {
    return !Result.Module->getNamedValue(Symbol.second);
  });
  for (const FunctionDecl *Kernel : Kernels)
    if (llvm::Function *Emitted = Result.Module->getFunction(
            Result.Symbols[Kernel->getCanonicalDecl()])) {
      // No pass may drop a kernel because nothing calls it.
      Emitted->setLinkage(llvm::GlobalValue::ExternalLinkage);
      absorbBody(*Emitted);
    }
  return Result;
}

} // namespace warplint
