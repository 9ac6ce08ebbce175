// Which declarations the errors of a parse have touched.

#include "Recovery/ErrorIndex.h"

#include "AST/Kernels.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
namespace {

/// The declaration whose text \p D is made from.
const Decl *asWritten(const Decl &D) {
  const Decl *Pattern = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Pattern = Function->getTemplateInstantiationPattern();
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    Pattern = Class->getTemplateInstantiationPattern();
  else if (const auto *Variable = dyn_cast<VarDecl>(&D))
    Pattern = Variable->getTemplateInstantiationPattern();
  return Pattern ? Pattern : &D;
}

/// With the `template <...>` in front, and a lambda's captures.
SourceRange wholeRange(const Decl &D) {
  SourceRange Range = D.getSourceRange();
  if (const TemplateDecl *Template = D.getDescribedTemplate())
    Range.setBegin(Template->getBeginLoc());
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
           Class && Class->isLambda())
    Range.setBegin(Class->getBeginLoc());
  return Range;
}

bool mentionsInt(ArrayRef<TemplateArgument> Arguments);

bool mentionsInt(QualType Type) {
  if (!Type->getPointeeType().isNull())
    return mentionsInt(Type->getPointeeType());
  if (const auto *Instance =
          dyn_cast_if_present<ClassTemplateSpecializationDecl>(
              Type->getAsCXXRecordDecl()))
    return mentionsInt(Instance->getTemplateArgs().asArray());
  return Type->getBaseElementTypeUnsafe()->isSpecificBuiltinType(
      BuiltinType::Int);
}

bool mentionsInt(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return mentionsInt(Argument.pack_elements());
    return Argument.getKind() == TemplateArgument::Type &&
           mentionsInt(Argument.getAsType());
  });
}

} // namespace

/// Lists the declarations of the files that are already keys of Units.
class ErrorIndex::UnitFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UnitFinder(ErrorIndex &Owner) : Owner(Owner) {}

  bool TraverseDecl(Decl *D) override {
    if (!D ||
        (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D) &&
         !Owner.Units.contains(
             Owner.Sources.getDecomposedExpansionLoc(D->getLocation()).first)))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitDecl(Decl *D) override {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (Variable ? Variable->hasGlobalStorage()
                 : isa<FunctionDecl, TagDecl, TypedefNameDecl>(D))
      add(*D);
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(D);
        Alias && Alias->isInvalidDecl() && Alias->isReferenced())
      Owner.BrokenTypedefs.push_back(Alias);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    add(*Lambda->getCallOperator());
    return true;
  }

private:
  void add(const Decl &D) {
    const CharSourceRange Range =
        Owner.Sources.getExpansionRange(wholeRange(D));
    if (Range.isInvalid())
      return;
    const auto [File, Begin] = Owner.Sources.getDecomposedLoc(Range.getBegin());
    auto [EndFile, End] = Owner.Sources.getDecomposedLoc(Range.getEnd());
    if (EndFile != File)
      End = UINT_MAX;
    else if (isa<VarDecl, TypedefNameDecl>(D))
      // The range leaves out an initialiser or an extent that did not parse.
      End = Owner.Sources.getBufferData(File).find(';', End);
    Owner.Units[File].push_back({Begin, End, &D});
  }

  ErrorIndex &Owner;
};

ErrorIndex::ErrorIndex(ASTContext &Context, const ParseLog &Log)
    : Sources(Context.getSourceManager()), Log(Log) {
  if (Log.Errors.empty())
    return;
  const auto Watch = [&](SourceLocation Loc) {
    for (FileID File = Sources.getDecomposedExpansionLoc(Loc).first;
         File.isValid(); File = Sources.getDecomposedIncludedLoc(File).first)
      Units[File];
  };
  for (const ParseError &Error : Log.Errors)
    llvm::for_each(Error.Places, Watch);
  for (const KernelTokens &Kernel : Log.Kernels)
    Watch(Kernel.NameLoc);
  llvm::for_each(Log.ThreadIdUses, Watch);
  UnitFinder(*this).TraverseAST(Context);

  for (const ParseError &Error : Log.Errors) {
    for (const Decl *Instance : Error.Instantiating)
      ByInstance[Instance->getCanonicalDecl()].push_back(&Error);
    for (const SourceLocation Place : Error.Places) {
      const SmallVector<const Decl *> Around = unitsAround(Place);
      // An error in a method spares the class.
      for (const Decl *D : Around)
        if (!isa<TagDecl>(D) || D == Around.back())
          ByPlace[D->getLocation()].push_back(&Error);
    }
  }
}

SmallVector<const Decl *> ErrorIndex::unitsAround(SourceLocation Loc) const {
  SmallVector<const Decl *> Around;
  if (Loc.isInvalid())
    return Around;
  for (auto At = Sources.getDecomposedExpansionLoc(Loc); At.first.isValid();
       At = Sources.getDecomposedIncludedLoc(At.first)) {
    const auto InFile = Units.find(At.first);
    if (InFile == Units.end())
      continue;
    for (const Unit &Candidate : llvm::reverse(InFile->second)) {
      if (At.second < Candidate.Begin || At.second > Candidate.End)
        continue;
      // One macro may expand to several declarations.
      const SourceRange Range = wholeRange(*Candidate.Declaration);
      const bool SharesMacro =
          Loc.isMacroID() &&
          (At.second == Candidate.Begin ||
           At.second ==
               Sources.getDecomposedExpansionLoc(Range.getEnd()).second);
      if (!SharesMacro ||
          Sources.isPointWithin(Loc, Range.getBegin(), Range.getEnd()))
        Around.push_back(Candidate.Declaration);
    }
  }
  std::ranges::reverse(Around);
  return Around;
}

SmallVector<const ParseError *> ErrorIndex::errorsIn(const Decl &D) const {
  if (Log.Errors.empty())
    return {};
  SmallVector<const ParseError *> Errors =
      ByPlace.lookup(asWritten(D)->getLocation());
  Errors.append(ByInstance.lookup(D.getCanonicalDecl()));
  llvm::sort(Errors);
  Errors.erase(llvm::unique(Errors), Errors.end());
  return Errors;
}

const ParseError *ErrorIndex::causeOf(SourceLocation Loc) const {
  if (Log.Errors.empty())
    return nullptr;
  const auto PositionOf = [&](SourceLocation Place) {
    const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Place);
    return std::pair(File, Sources.getLineNumber(File, Offset));
  };
  const auto [File, Line] = PositionOf(Loc);
  const ParseError *Cause = &Log.Errors.front();
  unsigned CauseLine = 0;
  for (const ParseError &Error : Log.Errors)
    if (const auto [ErrorFile, ErrorLine] = PositionOf(Error.Loc);
        ErrorFile == File && ErrorLine <= Line && ErrorLine > CauseLine) {
      Cause = &Error;
      CauseLine = ErrorLine;
    }
  return Cause;
}

const UncertainConditional *
ErrorIndex::uncertainConditionalIn(const Decl &D) const {
  if (Log.UncertainConditionals.empty() || D.getLocation().isInvalid())
    return nullptr;
  const CharSourceRange Range =
      Sources.getExpansionRange(wholeRange(*asWritten(D)));
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  const unsigned End = Sources.getFileOffset(Range.getEnd());
  for (const UncertainConditional &Candidate : Log.UncertainConditionals)
    if (const auto [DoubtFile, DoubtBegin] =
            Sources.getDecomposedLoc(Candidate.Where.getBegin());
        DoubtFile == File && DoubtBegin <= End &&
        Sources.getFileOffset(Candidate.Where.getEnd()) >= Begin)
      return &Candidate;
  return nullptr;
}

const TypedefNameDecl *
ErrorIndex::brokenTypeBehind(const FunctionDecl &Kernel) const {
  const TemplateArgumentList *Arguments =
      Kernel.getTemplateSpecializationArgs();
  return !BrokenTypedefs.empty() && Arguments &&
                 mentionsInt(Arguments->asArray())
             ? BrokenTypedefs.front()
             : nullptr;
}

std::vector<KernelTokens> ErrorIndex::lostKernels() const {
  std::vector<KernelTokens> Lost;
  if (Log.Errors.empty())
    return Lost;
  // A definition that lacks its `{` ends at a semicolon, as a prototype does.
  const auto IsDefinition = [&](const KernelTokens &Tokens) {
    return Tokens.HasBody ||
           llvm::any_of(Log.Errors, [&](const ParseError &Error) {
             return (Error.Id == diag::err_expected_fn_body ||
                     Error.Id ==
                         diag::err_invalid_token_after_toplevel_declarator) &&
                    Sources.isPointWithin(Error.Loc, Tokens.NameLoc,
                                          Tokens.End);
           });
  };
  for (const KernelTokens &Tokens : Log.Kernels)
    if (IsDefinition(Tokens) &&
        llvm::none_of(unitsAround(Tokens.NameLoc), [&](const Decl *D) {
          const auto *Function = dyn_cast<FunctionDecl>(D);
          // A kernel that lacks its `}` swallows the next one.
          return Function && isKernel(*Function) &&
                 Function->doesThisDeclarationHaveABody() &&
                 (Function->getLocation() == Tokens.NameLoc ||
                  Sources.isBeforeInTranslationUnit(
                      Tokens.NameLoc, Function->getBody()->getBeginLoc()));
        }))
      Lost.push_back(Tokens);
  return Lost;
}

SourceLocation ErrorIndex::strayDeviceCode() const {
  if (Log.Errors.empty())
    return {};
  for (const SourceLocation Use : Log.ThreadIdUses) {
    const SmallVector<const Decl *> Around = unitsAround(Use);
    // A host function may have variables of these names.
    if (llvm::none_of(Around, [&](const Decl *D) {
          const auto *Function = dyn_cast<FunctionDecl>(D);
          return Function ? isDeviceFunction(*Function) || errorsIn(*D).empty()
                          : errorsIn(*D).empty();
        }))
      return Use;
  }
  return {};
}

} // namespace warplint
