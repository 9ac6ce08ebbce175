#include "AST/LibraryKernels.h"

#include "AST/Kernels.h"
#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

bool isLibrarys(const Decl &D) {
  return D.getLocation().isInvalid() ||
         D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

/// Finds the user's device code among template arguments, at any depth.
class Callables {
public:
  const FunctionDecl *in(const FunctionDecl &Function) {
    if (const TemplateArgumentList *Arguments =
            Function.getTemplateSpecializationArgs())
      if (const FunctionDecl *Found = in(Arguments->asArray()))
        return Found;
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    return Method ? in(*Method->getParent()) : nullptr;
  }

private:
  const FunctionDecl *in(ArrayRef<TemplateArgument> Arguments) {
    for (const TemplateArgument &Each : Arguments) {
      const CXXRecordDecl *Class =
          Each.getKind() == TemplateArgument::Type
              ? Each.getAsType().getNonReferenceType()->getAsCXXRecordDecl()
              : nullptr;
      if (const FunctionDecl *Found = Class ? in(*Class)
                                      : Each.getKind() == TemplateArgument::Pack
                                          ? in(Each.pack_elements())
                                          : nullptr)
        return Found;
    }
    return nullptr;
  }

  const FunctionDecl *in(const CXXRecordDecl &Class) {
    if (const auto [Entry, IsNew] = Known.try_emplace(&Class); !IsNew)
      return Entry->second;
    const FunctionDecl *Found =
        isLibrarys(Class) ? nullptr : deviceOperatorOf(Class);
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(&Class);
        Instance && !Found)
      Found = in(Instance->getTemplateArgs().asArray());
    // A library wraps it in a lambda or a nested class of its own.
    if (const auto *Outer = dyn_cast<FunctionDecl>(Class.getDeclContext());
        Outer && !Found && isLibrarys(Class))
      Found = in(*Outer);
    if (const auto *Outer = dyn_cast<CXXRecordDecl>(Class.getDeclContext());
        Outer && !Found)
      Found = in(*Outer);
    return Known[&Class] = Found;
  }

  static const FunctionDecl *deviceOperatorOf(const CXXRecordDecl &Class) {
    for (const NamedDecl *Member :
         Class.lookup(Class.getASTContext().DeclarationNames.getCXXOperatorName(
             OO_Call)))
      if (const FunctionDecl *Operator = Member->getAsFunction())
        if (const auto *Device = Operator->getAttr<CUDADeviceAttr>();
            Device && !Device->isImplicit())
          return Operator;
    return nullptr;
  }

  llvm::DenseMap<const CXXRecordDecl *, const FunctionDecl *> Known;
};

/// The libraries' functions that the user's host code calls with a callable.
class EntryFinder : public DynamicRecursiveASTVisitor {
public:
  explicit EntryFinder(ASTContext &Context) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
    if (Context.getLangOpts().CUDA)
      TraverseAST(Context);
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || (!isa<TranslationUnitDecl>(D) && isLibrarys(*D)) ||
        isKernel(*D) ||
        (D->hasAttr<CUDADeviceAttr>() && !D->hasAttr<CUDAHostAttr>()))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCallExpr(CallExpr *Call) override {
    if (const FunctionDecl *Callee = Call->getDirectCallee();
        Callee && isLibrarys(*Callee) && !Callee->isTemplated() &&
        !Callee->isInStdNamespace() &&
        !Callee->getDeclContext()
             ->getEnclosingNamespaceContext()
             ->isStdNamespace() &&
        Code.in(*Callee))
      Entries.insert(Callee->getCanonicalDecl());
    return true;
  }

  Callables Code;
  llvm::SetVector<const FunctionDecl *> Entries;
};

bool isNamed(const TemplateArgument &Argument, StringRef Name) {
  const CXXRecordDecl *Class = Argument.getKind() == TemplateArgument::Type
                                   ? Argument.getAsType()->getAsCXXRecordDecl()
                                   : nullptr;
  return Class && Class->getName() == Name;
}

} // namespace

bool givesCodeToLibrary(ASTContext &Context) {
  return !EntryFinder(Context).Entries.empty();
}

std::vector<LibraryKernel> findLibraryKernels(ASTContext &Context) {
  EntryFinder Search(Context);
  llvm::DenseSet<const FunctionDecl *> Seen;
  std::vector<LibraryKernel> Found;
  const auto Visit = [&](const auto &Self,
                         const FunctionDecl *Function) -> void {
    const FunctionDecl *Definition = Function->getDefinition();
    if (!Definition || !isLibrarys(*Definition) || Definition->isTemplated() ||
        !Seen.insert(Definition).second)
      return;
    const FunctionDecl *Callable = Search.Code.in(*Definition);
    if (Callable && isKernel(*Definition))
      Found.push_back({const_cast<FunctionDecl *>(Definition), Callable});
    else if (Callable)
      forEachStmt(Definition, [&](const Stmt *S) {
        for (const FunctionDecl *Named : functionsNamedBy(S))
          Self(Self, Named);
      });
  };
  for (const FunctionDecl *Entry : Search.Entries)
    Visit(Visit, Entry);
  // Kokkos has a kernel for each way to pass the closure, and uses one.
  std::set<std::pair<const FunctionDecl *, const Type *>> Drivers;
  std::erase_if(Found, [&](const LibraryKernel &Each) {
    const TemplateArgumentList *Arguments =
        Each.Kernel->getTemplateSpecializationArgs();
    return Arguments &&
           StringRef(Each.Kernel->getNameAsString())
               .starts_with("cuda_parallel_launch") &&
           Arguments->get(0).getKind() == TemplateArgument::Type &&
           !Drivers
                .emplace(Each.Callable,
                         Arguments->get(0).getAsType().getTypePtr())
                .second;
  });
  return Found;
}

bool isLibraryKernel(const FunctionDecl &Kernel) { return isLibrarys(Kernel); }

void nameAfterCallable(const LibraryKernel &Found, const SourceSpans &Spans,
                       KernelDecl &Described) {
  const auto *Class = cast<CXXRecordDecl>(Found.Callable->getDeclContext());
  const NamedDecl *Owner = Class;
  while (Owner && (isa<CXXRecordDecl>(Owner)
                       ? cast<CXXRecordDecl>(Owner)->isLambda()
                       : isLambdaCallOperator(dyn_cast<DeclContext>(Owner))))
    Owner = dyn_cast<NamedDecl>(Owner->getDeclContext());
  Described.Name = Owner ? Owner->getNameAsString() : "lambda";
  Described.Signature = Owner ? Owner->getQualifiedNameAsString() : "";
  if (Class->isLambda())
    Described.Signature += "::lambda";
  Described.Signature += "(" + Found.Kernel->getNameAsString() + ")";
  Described.Where = Spans.span(
      Class->isLambda() ? Class->getLocation() : Found.Callable->getLocation());
  if (Described.AttributeWhere)
    Described.AttributeWhere = Described.Where;
}

LibraryShape libraryShapeOf(const FunctionDecl &Kernel) {
  const TemplateArgumentList *Arguments =
      Kernel.getTemplateSpecializationArgs();
  if (!StringRef(Kernel.getQualifiedNameAsString()).starts_with("Kokkos::"))
    return LibraryShape::LaunchBound;
  // Its first argument is a driver such as `ParallelFor<Functor, Policy,
  // Space>`.
  const bool Reduces = isNamed(Arguments->get(0), "ParallelReduce");
  if (!Reduces && !isNamed(Arguments->get(0), "ParallelFor"))
    return LibraryShape::Unknown;
  const auto *Driver = cast<ClassTemplateSpecializationDecl>(
      Arguments->get(0).getAsType()->getAsCXXRecordDecl());
  if (llvm::none_of(Driver->getTemplateArgs().asArray(),
                    [](const TemplateArgument &Each) {
                      return isNamed(Each, "RangePolicy");
                    }))
    return LibraryShape::Unknown;
  return Reduces ? LibraryShape::KokkosReduction : LibraryShape::KokkosRange;
}

bool isLauncherTemplate(const FunctionDecl &Template) {
  return anyStmt(Template.getBody(),
                 [](const Stmt *S) {
                   const auto *Call = dyn_cast<CallExpr>(S);
                   const auto *Callee =
                       Call ? dyn_cast<DeclRefExpr>(
                                  Call->getCallee()->IgnoreParenImpCasts())
                            : nullptr;
                   return Callee && isa<ParmVarDecl>(Callee->getDecl()) &&
                          Callee->getType()->isTemplateTypeParmType();
                 }) &&
         Template.getNumParams() <= 2;
}

} // namespace warplint
