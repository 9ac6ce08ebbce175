#include "Launches/LinkNames.h"

#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {

static PrintingPolicy policy() {
  LangOptions Cxx;
  Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.Bool = true;
  PrintingPolicy Policy(Cxx);
  Policy.PrintAsCanonical = true;
  return Policy;
}

std::string spellingOf(QualType Type) {
  return Type.getCanonicalType().getAsString(policy());
}

LinkName linkNameOf(const FunctionDecl &Function) {
  LinkName Made;
  llvm::raw_string_ostream Out(Made.Name);
  Function.getNameForDiagnostic(Out, policy(), /*Qualified=*/true);
  if (Function.isExternC())
    return Made;
  Made.ParameterTypes = "(";
  for (const ParmVarDecl *Parameter : Function.parameters())
    Made.ParameterTypes +=
        spellingOf(Parameter->getType().getUnqualifiedType()) + ",";
  return Made;
}

std::string portableArgumentsOf(const FunctionDecl &Instance) {
  const TemplateArgumentList *Arguments =
      Instance.getTemplateSpecializationArgs();
  const SourceManager &Sources = Instance.getASTContext().getSourceManager();
  const auto IsPortable = [&](QualType Type) {
    const TagDecl *Tag = Type->getAsTagDecl();
    if (!Tag || isa<ClassTemplateSpecializationDecl>(Tag))
      return Type->isBuiltinType();
    const SourceLocation Loc = Sources.getExpansionLoc(Tag->getLocation());
    return Sources.getFileID(Loc) == Sources.getFileID(Sources.getExpansionLoc(
                                         Instance.getLocation())) ||
           Sources.getFilename(Loc).starts_with(
               (BuiltinRoot + "/cuda/warplint/vectors").str());
  };
  if (!Arguments)
    return {};
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::ListSeparator Comma;
  for (const TemplateArgument &Each : Arguments->asArray()) {
    if (Each.getKind() == TemplateArgument::Integral
            ? !IsPortable(Each.getIntegralType())
            : Each.getKind() != TemplateArgument::Type ||
                  !IsPortable(Each.getAsType()))
      return {};
    Each.print(policy(), Out << Comma, /*IncludeType=*/true);
  }
  return Text;
}

} // namespace warplint
