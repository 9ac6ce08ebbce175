#include "Launches/SoleStores.h"

#include "AST/SourceWalk.h"
#include "Launches/DeviceProperties.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint::host {
namespace {

bool isKernelHandle(QualType Type) {
  const RecordDecl *Record = Type->isPointerType()
                                 ? Type->getPointeeType()->getAsRecordDecl()
                                 : nullptr;
  return Record && Record->getName() == "_cl_kernel";
}

/// Null unless \p S names a member or a global that could be one.
const ValueDecl *storageNamedBy(const Stmt *S) {
  const ValueDecl *Named = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    Named = Member->getMemberDecl();
  else if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    Named = Ref->getDecl();
  const auto *Var = dyn_cast_or_null<VarDecl>(Named);
  if (Var ? !Var->hasGlobalStorage() : !isa_and_present<FieldDecl>(Named))
    return nullptr;
  return Named->getIdentifier() && (Named->getType()->isIntegerType() ||
                                    isKernelHandle(Named->getType()))
             ? cast<ValueDecl>(Named->getCanonicalDecl())
             : nullptr;
}

/// Those of different functions and files may be spelled alike.
std::string nameOf(const ValueDecl &Named) {
  std::string Name = Named.getQualifiedNameAsString();
  if (isa<VarDecl>(Named) && !Named.hasExternalFormalLinkage())
    Name += " " + Named.getLocation().printToString(
                      Named.getASTContext().getSourceManager());
  return Name;
}

bool asksDevice(const Expr *Source) {
  return anyStmt(Source, [](const Stmt *Part) {
    const auto *Member = dyn_cast<MemberExpr>(Part);
    const auto *Call = dyn_cast<CallExpr>(Part);
    return (Member && isDeviceProperty(*Member->getMemberDecl())) ||
           (Call && isAttributeQuery(*Call));
  });
}

} // namespace

SoleStores::SoleStores(const std::map<std::string, int64_t> &Imported) {
  for (const auto &[Name, Number] : Imported) {
    Variables[Name].Imported = Number;
    Names.insert(StringRef(Name).substr(Name.rfind(':') + 1));
  }
}

void SoleStores::note(const Stmt *S, bool IsRead) {
  const Expr *Target = nullptr;
  const Expr *Source = nullptr;
  if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
      Assignment && Assignment->getOpcode() == BO_Assign) {
    Target = Assignment->getLHS();
    Source = Assignment->getRHS();
  } else if (const auto *Call = dyn_cast<CallExpr>(S);
             Call && isAttributeQuery(*Call)) {
    if (const auto *Address =
            dyn_cast<UnaryOperator>(Call->getArg(0)->IgnoreParenCasts());
        Address && Address->getOpcode() == UO_AddrOf)
      Target = Address->getSubExpr();
    Source = Call;
  }
  if (const ValueDecl *Named =
          Target ? storageNamedBy(Target->IgnoreParens()) : nullptr) {
    Explained.insert(Target->IgnoreParens());
    const auto *Literal = dyn_cast<IntegerLiteral>(Source->IgnoreParenCasts());
    if (Literal ? !Literal->getValue().isZero()
                : !isa<GNUNullExpr, CXXNullPtrLiteralExpr>(
                      Source->IgnoreParenCasts()))
      Written[Named].Sources.push_back(Source);
  } else if (const ValueDecl *Changed = IsRead ? nullptr : storageNamedBy(S);
             Changed && !Explained.contains(S)) {
    Written[Changed].HasOthers = true;
  }
}

void SoleStores::finish() {
  for (const auto &[Named, Its] : Written)
    if (isKernelHandle(Named->getType())
            ? !Its.Sources.empty()
            : llvm::any_of(Its.Sources, asksDevice)) {
      Variables.try_emplace(nameOf(*Named));
      Names.insert(Named->getName());
    }
  for (const auto &[Named, Its] : Written) {
    const auto Found = Names.contains(Named->getName())
                           ? Variables.find(nameOf(*Named))
                           : Variables.end();
    if (Found == Variables.end())
      continue;
    for (const Expr *Source : Its.Sources)
      Found->second.Stores.push_back({Source, &Named->getASTContext()});
    if (Its.HasOthers)
      Variables.erase(Found);
  }
}

const SoleStores::Variable *SoleStores::find(const Expr *E) const {
  const ValueDecl *Named = Variables.empty() ? nullptr : storageNamedBy(E);
  if (!Named || !Names.contains(Named->getName()))
    return nullptr;
  const auto Found = Variables.find(nameOf(*Named));
  return Found == Variables.end() ? nullptr : &Found->second;
}

} // namespace warplint::host
