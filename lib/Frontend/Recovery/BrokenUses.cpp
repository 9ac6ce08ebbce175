// Finds the error that kept a kernel template from being instantiated.

#include "Recovery/BrokenUses.h"

#include "AST/SourceWalk.h"
#include "AST/SystemCode.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {
namespace {

/// Each costs a pass over its function, and later ones follow from the first.
constexpr size_t MaxErrors = 500;

/// Outside a function, the text between the semicolons around \p Loc.
SourceRange declarationAround(SourceLocation Loc,
                              const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  const StringRef Text = Sources.getBufferData(File);
  return {Sources.getComposedLoc(
              File, Text.take_front(Offset).find_last_of(";}") + 1),
          Sources.getComposedLoc(
              File, std::min(Text.find(';', Offset), Text.size()))};
}

} // namespace

void BrokenUses::addDeclaration(const Decl &D) {
  const ASTContext &Context = S.getASTContext();
  if (const auto *Template = dyn_cast<TemplateDecl>(&D)) {
    if (Template->getTemplatedDecl())
      addDeclaration(*Template->getTemplatedDecl());
    return;
  }
  if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
    for (const Decl *Inner : cast<DeclContext>(D).decls())
      addDeclaration(*Inner);
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function || !Function->doesThisDeclarationHaveABody())
    return;
  Functions.push_back(Context.getSourceManager()
                          .getExpansionRange(Function->getSourceRange())
                          .getAsRange());
  if (!Function->isTemplated())
    return;
  // It is a class template's name that says which methods are instantiated.
  const NamedDecl *Owner = Function;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Function->getParent());
      Class && (Class->isTemplated() || !Function->getIdentifier()))
    Owner = Class;
  const std::string Name = Owner->getNameAsString();
  forEachRawToken(Context, Functions.back(), [&](const Token &Next) {
    if (Next.is(tok::raw_identifier))
      SpelledBy[Next.getRawIdentifier()].insert(Name);
  });
}

BrokenUses::Surroundings
BrokenUses::surroundingsOf(const ParseError &Error) const {
  const SourceManager &Sources = S.getSourceManager();
  const SourceLocation Loc = Sources.getExpansionLoc(Error.Loc);
  const auto Function = llvm::find_if(
      Functions, [&](SourceRange Range) { return Range.fullyContains(Loc); });
  const bool InFunction = Function != Functions.end();

  Surroundings Found{&Error};
  llvm::StringSet<> *Names = &Found.InStatement;
  // A statement of the body, with all that is nested in it.
  int Depth = InFunction ? -1 : 0;
  forEachRawToken(S.getASTContext(),
                  InFunction ? *Function : declarationAround(Loc, Sources),
                  [&](const Token &Next) {
                    if (Next.is(tok::raw_identifier))
                      Names->insert(Next.getRawIdentifier());
                    Depth += Next.isOneOf(tok::l_brace, tok::l_paren) -
                             Next.isOneOf(tok::r_brace, tok::r_paren);
                    if (Depth > 0 ||
                        !Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
                      return;
                    if (Next.getLocation() < Loc)
                      Names->clear();
                    else
                      Names = &Found.Later;
                  });
  return Found;
}

void BrokenUses::scan() {
  const SourceManager &Sources = S.getSourceManager();
  for (const Decl *D : userDeclarations(S.getASTContext()))
    addDeclaration(*D);

  const Preprocessor &PP = S.getPreprocessor();
  SmallVector<const IdentifierInfo *> Macros(
      llvm::make_first_range(PP.macros()));
  for (const IdentifierInfo *Name : Macros)
    for (const MacroDirective *Each = PP.getLocalMacroDirectiveHistory(Name);
         Each; Each = Each->getPrevious())
      if (const auto *Definition = dyn_cast<DefMacroDirective>(Each);
          Definition && !Sources.isInSystemHeader(Each->getLocation()))
        for (const Token &Next : Definition->getInfo()->tokens())
          if (Next.is(tok::identifier))
            SpelledBy[Next.getIdentifierInfo()->getName()].insert(
                Name->getName());

  for (const ParseError &Error : Log.Errors)
    if (Error.Id != diag::err_pp_file_not_found && Error.Loc.isValid() &&
        !Sources.isInSystemHeader(Sources.getExpansionLoc(Error.Loc)) &&
        Errors.size() < MaxErrors)
      Errors.push_back(surroundingsOf(Error));
  // Clang reports an unknown callee after the errors in its arguments, which
  // mostly follow from it.
  llvm::sort(Errors, [&](const Surroundings &A, const Surroundings &B) {
    const SourceLocation First = Sources.getFileLoc(A.Error->Loc);
    const SourceLocation Second = Sources.getFileLoc(B.Error->Loc);
    return First == Second ? A.Error < B.Error
                           : Sources.isBeforeInTranslationUnit(First, Second);
  });
}

const ParseError *BrokenUses::errorStopping(const FunctionDecl &Template) {
  if (Log.Errors.empty() || !Template.getIdentifier())
    return nullptr;
  if (!std::exchange(IsScanned, true))
    scan();
  llvm::SetVector<StringRef> Leads;
  Leads.insert(Template.getName());
  for (size_t I = 0; I < Leads.size(); ++I)
    if (const auto Users = SpelledBy.find(Leads[I]); Users != SpelledBy.end())
      Leads.insert_range(Users->second.keys());

  for (const auto Names : {&Surroundings::InStatement, &Surroundings::Later})
    for (const Surroundings &Each : Errors)
      if (llvm::any_of(Leads, [&](StringRef Lead) {
            return (Each.*Names).contains(Lead);
          }))
        return Each.Error;
  return nullptr;
}

} // namespace warplint
