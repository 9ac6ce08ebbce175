#include "Launches/KernelAttributes.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint::host {

/// Without casts and `&`.
static const Expr *bare(const Expr *Kernel) {
  Kernel = Kernel->IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Kernel);
  return Address ? Address->getSubExpr()->IgnoreParens() : Kernel;
}

KernelAttributes::Values *KernelAttributes::valuesOf(const Stmt *S) {
  const auto *Ref = dyn_cast<DeclRefExpr>(S);
  if (!Ref || !isa<EnumConstantDecl>(Ref->getDecl()))
    return nullptr;
  return llvm::StringSwitch<Values *>(Ref->getDecl()->getName())
      .EndsWith("AttributeNonPortableClusterSizeAllowed", &NonPortable)
      .Case("CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED", &NonPortable)
      .EndsWith("AttributeMaxDynamicSharedMemorySize", &SharedBytes)
      .Case("CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES", &SharedBytes)
      .Default(nullptr);
}

void KernelAttributes::noteTest(const Expr &Status) {
  const auto *Call = dyn_cast<CallExpr>(Status.IgnoreParenImpCasts());
  if (!Call || Call->getNumArgs() != 3 ||
      valuesOf(Call->getArg(1)->IgnoreParenCasts()) != &SharedBytes)
    return;
  const auto Named = functionsNamedBy(bare(Call->getArg(0)));
  Tested[Named.size() == 1 ? Named[0] : nullptr] = AnyValue;
}

void KernelAttributes::note(const Stmt *S, const Expr *Launched) {
  if (const auto *Choice = dyn_cast<IfStmt>(S)) {
    if (Choice->getCond() && Choice->getIfLoc().isFileID())
      noteTest(*Choice->getCond());
  } else if (isa<BinaryOperator, UnaryOperator, DeclStmt>(S) &&
             S->getBeginLoc().isFileID()) {
    for (const Stmt *Part : S->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
        noteTest(*Operand);
  }
  if (Launched)
    Explained.insert(bare(Launched));
  if (isa<DeclRefExpr>(S) && !Explained.contains(S)) {
    if (Values *Set = valuesOf(S))
      (*Set)[nullptr] = AnyValue;
    for (const FunctionDecl *Function : functionsNamedBy(S))
      if (Function->hasAttr<CUDAGlobalAttr>())
        Escaped.insert(Function);
  }

  // `cudaFuncSetAttribute(kernel, attribute, value)`
  const auto *Call = dyn_cast<CallExpr>(S);
  if (!Call || Call->getNumArgs() != 3)
    return;
  const Expr *Kernel = bare(Call->getArg(0));
  const Expr *Attribute = Call->getArg(1)->IgnoreParenCasts();
  Values *Set = valuesOf(Attribute);
  if (!Set || !isa<DeclRefExpr>(Kernel) || functionsNamedBy(Kernel).size() != 1)
    return;
  Explained.insert(Kernel);
  Explained.insert(Attribute);
  Expr::EvalResult Given;
  uint64_t &Most = (*Set)[functionsNamedBy(Kernel)[0]];
  Most = !Call->getArg(2)->isValueDependent() &&
                 Call->getArg(2)->EvaluateAsInt(Given, Context)
             ? std::max(Most, Given.Val.getInt().getLimitedValue())
             : AnyValue;
}

std::optional<SharedOptIn>
KernelAttributes::optInOf(const FunctionDecl *Kernel) const {
  const uint64_t Bytes = most(SharedBytes, Kernel);
  if (Bytes == AnyValue || Escaped.contains(Kernel) ||
      Context.getDiagnostics().hasErrorOccurred())
    return std::nullopt;
  // Another file would have to declare the kernel for no other purpose.
  const bool IsProgram = llvm::any_of(
      Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("main")),
      [](const NamedDecl *Main) { return Main->hasBody(); });
  return SharedOptIn{Bytes, IsProgram || !Kernel->isExternallyVisible()};
}

} // namespace warplint::host
