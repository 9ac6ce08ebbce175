// Instantiates the kernel templates that the parse by itself would not.

#include "Recovery/Instantiations.h"

#include "AST/Directives.h"
#include "AST/Kernels.h"
#include "AST/SourceSpans.h"
#include "warplint/Core/DirectiveSyntax.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"

#include <fmt/format.h>

using namespace clang;

namespace warplint {
namespace {

std::string useOf(const FunctionDecl &Kernel, std::string Arguments,
                  unsigned Line) {
  llvm::replace(Arguments, '\n', ' ');
  std::string Name = Kernel.getNameAsString();
  const DeclContext *Scope = Kernel.getDeclContext();
  for (; Scope->isRecord(); Scope = Scope->getParent())
    Name.insert(0, cast<RecordDecl>(Scope)->getNameAsString() + "::");
  std::string Code =
      fmt::format("static void __warplint_use{}() {{ (void)&{}< {} >; }}", Line,
                  Name, Arguments);
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Code = fmt::format("{}namespace {} {{ {} }}",
                         Namespace->isInline() ? "inline " : "",
                         Namespace->getName().str(), Code);
  return Code + "\n";
}

class BrokenLaunchFinder : public DynamicRecursiveASTVisitor {
public:
  explicit BrokenLaunchFinder(const SourceManager &Sources) : Sources(Sources) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || Sources.isInSystemHeader(D->getLocation()))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    if (Launch->containsErrors())
      Launches.push_back(Launch);
    return true;
  }

  /// What is left of a launch with an argument that did not even parse.
  bool VisitRecoveryExpr(RecoveryExpr *Remains) override {
    if (!Remains->subExpressions().empty())
      Callees.push_back(Remains->subExpressions().front());
    return true;
  }

  std::vector<CUDAKernelCallExpr *> Launches;
  std::vector<Expr *> Callees;

private:
  const SourceManager &Sources;
};

/// The one kernel template that \p Callee names, if its arguments are known.
UnresolvedLookupExpr *kernelTemplateIn(Expr &Callee) {
  auto *Name = dyn_cast<UnresolvedLookupExpr>(Callee.IgnoreParenImpCasts());
  if (!Name || Name->getNumDecls() != 1 || Name->isInstantiationDependent())
    return nullptr;
  const auto *Template =
      dyn_cast<FunctionTemplateDecl>(Name->decls_begin()->getUnderlyingDecl());
  return Template && !Template->isInvalidDecl() &&
                 isKernel(*Template->getTemplatedDecl())
             ? Name
             : nullptr;
}

FunctionDecl *resolve(Sema &S, UnresolvedLookupExpr &Name,
                      ArrayRef<Expr *> Written) {
  auto *Template =
      cast<FunctionTemplateDecl>(Name.decls_begin()->getUnderlyingDecl());
  const SourceLocation Loc = Name.getNameLoc();
  // Nothing is deduced from `{}`, so it stands for an argument that is broken.
  SmallVector<Expr *> Arguments(Written);
  Arguments.resize(std::max<size_t>(
      Written.size(), Template->getTemplatedDecl()->getMinRequiredArguments()));
  bool HasUnknowns = false;
  for (Expr *&Argument : Arguments)
    if (!Argument || Argument->isTypeDependent()) {
      // In a template, the argument's type may be yet to come.
      if (Argument && !Argument->containsErrors())
        return nullptr;
      Argument = S.BuildInitList(Loc, {}, Loc).get();
      HasUnknowns = true;
    }

  TemplateArgumentListInfo Explicit;
  Name.copyTemplateArgumentsInto(Explicit);
  sema::TemplateDeductionInfo Info(Loc);
  FunctionDecl *Instance = nullptr;
  if (S.DeduceTemplateArguments(
          Template, &Explicit, Arguments, Instance, Info,
          /*PartialOverloading=*/false, /*AggregateDeductionCandidate=*/false,
          /*PartialOrdering=*/false, QualType(), Expr::Classification(),
          /*ForOverloadSetAddressResolution=*/false,
          [](ArrayRef<QualType>, bool) { return false; }) !=
      TemplateDeductionResult::Success)
    return nullptr;
  // A default may have stood in for what a broken argument would have decided.
  if (HasUnknowns) {
    llvm::SmallBitVector Deducible;
    S.MarkDeducedTemplateParameters(Template, Deducible);
    for (unsigned I = Explicit.size(); I < Deducible.size(); ++I)
      if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(
              Template->getTemplateParameters()->getParam(I));
          Deducible[I] && Type && Type->hasDefaultArgument())
        return nullptr;
  }
  S.MarkFunctionReferenced(Loc, Instance);
  return Instance;
}

} // namespace

std::vector<WantedInstance> appendInstantiations(ASTContext &Context,
                                                 const CompileRequest &Request,
                                                 std::string &MainText) {
  const SourceSpans Spans(Context);
  std::vector<WantedInstance> Wanted;
  unsigned NumLines = 0;
  for (const FunctionDecl *Kernel : findKernels(Context, Spans)) {
    if (!Kernel->getDescribedFunctionTemplate())
      continue;
    const Span Name = Spans.span(Kernel->getLocation());
    const auto Want = [&](const std::string &Arguments, const Span &Where) {
      if (Wanted.empty()) {
        // Two line breaks, in case the file ends in a backslash.
        MainText += "\n\n";
        NumLines = llvm::count(MainText, '\n');
      }
      Wanted.push_back({Name, Arguments, Where, ++NumLines});
      MainText += useOf(*Kernel, Arguments, NumLines);
    };
    for (const Directive &Comment : directivesAbove(*Kernel, Spans))
      for (const auto &[Key, Value] : splitDirective(Comment.Text))
        if (const auto Arguments = templateArgumentsIn(Value.value_or(""));
            Arguments && Key == InstantiateKey)
          Want(Arguments->str(), Comment.Where);
    for (const auto &[Asked, Arguments] : Request.Instantiations)
      if (Asked == Kernel->getNameAsString() ||
          Asked == Kernel->getQualifiedNameAsString())
        Want(Arguments, Name);
  }
  return Wanted;
}

void instantiateBrokenLaunches(Sema &S) {
  if (!S.getLangOpts().CUDA)
    return;
  ASTContext &Context = S.getASTContext();
  BrokenLaunchFinder Finder(S.getSourceManager());
  Finder.TraverseAST(Context);
  const Sema::ContextRAII AtFileScope(S, Context.getTranslationUnitDecl());
  for (CUDAKernelCallExpr *Launch : Finder.Launches)
    if (UnresolvedLookupExpr *Name = kernelTemplateIn(*Launch->getCallee()))
      if (FunctionDecl *Instance =
              resolve(S, *Name, {Launch->getArgs(), Launch->getNumArgs()}))
        Launch->setCallee(DeclRefExpr::Create(
            Context, Name->getQualifierLoc(), SourceLocation(), Instance,
            /*RefersToEnclosingVariableOrCapture=*/false, Name->getNameLoc(),
            Instance->getType(), VK_LValue));
  for (Expr *Callee : Finder.Callees)
    if (UnresolvedLookupExpr *Name = kernelTemplateIn(*Callee))
      resolve(S, *Name, {});
  S.PerformPendingInstantiations();
}

std::string instantiatingComment(const FunctionDecl &Template) {
  SmallVector<std::string> Names;
  if (const auto *Parameters = Template.getDescribedTemplateParams())
    for (const NamedDecl *Parameter : *Parameters)
      if (!Parameter->getName().empty())
        Names.push_back(Parameter->getNameAsString() +
                        (Parameter->isParameterPack() ? "..." : ""));
  return "// warplint: instantiate=<" + llvm::join(Names, ", ") + ">";
}

} // namespace warplint
