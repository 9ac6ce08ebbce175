#include "AST/SystemCode.h"

#include "AST/Kernels.h"
#include "AST/SourceWalk.h"
#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
namespace {

bool isUsers(const Decl &D) {
  return D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

/// A library can call nothing of the user's but methods. So this looks for a
/// method in a template that leads to a kernel, and was not instantiated.
class DormantLaunchers {
public:
  void add(const Decl *D) {
    if (!isUsers(*D))
      return;
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      addFunction(*Function);
    } else if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(D)) {
      addTemplate(*Generic);
    } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D)) {
      addTemplate(*Class);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D) &&
               Seen.insert(D).second) {
      for (const Decl *Inner : cast<DeclContext>(D)->decls())
        add(Inner);
    }
  }

  bool anyExists() {
    llvm::DenseSet<const FunctionDecl *> Reached;
    while (!Launchers.empty()) {
      const FunctionDecl *Launcher = Launchers.pop_back_val();
      if (!Reached.insert(Launcher->getCanonicalDecl()).second)
        continue;
      const SourceLocation Where = Launcher->getLocation();
      if (isa<CXXMethodDecl>(Launcher) &&
          (!Instantiated.contains(Where) || LeftUndefined.contains(Where)))
        return true;
      Launchers.append(Callers.lookup(Launcher->getCanonicalDecl()));
    }
    return false;
  }

private:
  template <typename Template> void addTemplate(const Template &Generic) {
    add(Generic.getTemplatedDecl());
    if (Seen.insert(Generic.getCanonicalDecl()).second)
      for (const Decl *Instance : Generic.specializations())
        add(Instance);
  }

  void addFunction(const FunctionDecl &Function) {
    const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    const bool HasBody = Function.doesThisDeclarationHaveABody();
    if (Pattern && HasBody)
      Instantiated.insert(Pattern->getLocation());
    else if (Pattern && Method &&
             (Method->isVirtual() || isa<CXXConstructorDecl>(Method)))
      LeftUndefined.insert(Pattern->getLocation());
    if (!HasBody || isKernel(Function) || !Seen.insert(&Function).second)
      return;
    forEachStmt(&Function, [&](const Stmt *S) {
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
        add(Lambda->getLambdaClass());
      if (!Function.isTemplated())
        return;
      for (const FunctionDecl *Named : functionsNamedBy(S))
        if (Named->isTemplated())
          (isKernel(*Named) ? Launchers : Callers[Named]).push_back(&Function);
    });
  }

  using Functions = SmallVector<const FunctionDecl *>;

  llvm::DenseSet<const Decl *> Seen;
  /// Both hold only functions in templates, as they are written.
  Functions Launchers;
  llvm::DenseMap<const FunctionDecl *, Functions> Callers;
  /// By the place of the written function.
  llvm::DenseSet<SourceLocation> Instantiated;
  llvm::DenseSet<SourceLocation> LeftUndefined;
};

} // namespace

bool beginBody(Decl &D, bool SystemBodies) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  FunctionDecl *Function = D.getAsFunction();
  if (Function && Function->hasAttr<CUDAHostAttr>() &&
      Function->hasAttr<CUDADeviceAttr>())
    Function->setImplicitlyInline();
  return Function && !SystemBodies && !isUsers(D) &&
         !isDeviceFunction(*Function) &&
         !Sources.getFilename(Sources.getExpansionLoc(D.getLocation()))
              .starts_with(BuiltinRoot);
}

bool mayNeedSkippedBodies(ASTContext &Context) {
  DormantLaunchers Search;
  for (const Decl *D : userDeclarations(Context))
    Search.add(D);
  return Search.anyExists();
}

std::vector<Decl *> parsedUserDeclarations(ASTContext &Context) {
  std::vector<Decl *> Found;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && isUsers(*D))
      Found.push_back(D);
  return Found;
}

std::vector<Decl *> userDeclarations(ASTContext &Context) {
  const TranslationUnitDecl *Whole = Context.getTranslationUnitDecl();
  if (!llvm::is_contained(Context.getTraversalScope(), Whole))
    return Context.getTraversalScope();
  std::vector<Decl *> Found;
  llvm::copy_if(Whole->decls(), std::back_inserter(Found),
                [](const Decl *D) { return isUsers(*D); });
  return Found;
}

} // namespace warplint
