// Works on tokens, because Clang keeps no tree of most wrong constants.

#include "Recovery/StaticMembers.h"

#include "Recovery/Overwrite.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {
namespace {

/// Variables, fields and template parameters, by their names.
class Variables : DynamicRecursiveASTVisitor {
public:
  explicit Variables(ASTContext &Context)
      : Sources(Context.getSourceManager()) {
    TraverseAST(Context);
  }

  /// The last one of this name that is declared before it.
  const ValueDecl *namedBy(const Token &Name) const {
    const ValueDecl *Last = nullptr;
    for (const ValueDecl *D : ByName.lookup(Name.getRawIdentifier()))
      if (Sources.isBeforeInTranslationUnit(
              Sources.getSpellingLoc(D->getLocation()), Name.getLocation()))
        Last = D;
    return Last;
  }

private:
  bool VisitValueDecl(ValueDecl *D) override {
    if (isa<VarDecl, FieldDecl, BindingDecl, NonTypeTemplateParmDecl>(D) &&
        D->getIdentifier() && D->getLocation().isValid())
      ByName[D->getName()].push_back(D);
    return true;
  }

  const SourceManager &Sources;
  llvm::StringMap<SmallVector<const ValueDecl *>> ByName;
};

/// Where the text begins that may hold the expression which \p Error is about.
SourceLocation startOfConstant(const ParseError &Error) {
  switch (Error.Id) {
  case diag::err_constexpr_var_requires_const_init:
  case diag::err_cuda_vla:
  case diag::err_ovl_no_viable_function_in_call:
  case diag::err_ovl_no_viable_member_function_in_call:
    return Error.Loc;
  case diag::err_constexpr_if_condition_expression_is_not_constant:
  case diag::err_expr_not_cce:
  case diag::err_expr_not_ice:
  case diag::err_in_class_initializer_non_constant:
  case diag::err_static_assert_expression_is_not_constant:
  case diag::err_vla_decl_has_static_storage:
    return Error.Operand.isValid() ? Error.Operand : Error.Loc;
  default:
    return {};
  }
}

/// The tokens from \p Start to the end of its statement or brackets, or of its
/// line if it is \p InMacro.
std::vector<Token> tokensFrom(SourceLocation Start, bool InMacro,
                              const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Start);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end());
  std::vector<Token> Tokens;
  int Depth = 0;
  for (Token Next; !Raw.LexFromRawLexer(Next) && Next.isNot(tok::semi);) {
    Depth += Next.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    Depth -= Next.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (Depth < 0 || (InMacro && Next.isAtStartOfLine() && !Tokens.empty()))
      break;
    Tokens.push_back(Next);
  }
  return Tokens;
}

/// Of a call, only the template's arguments are constants.
ArrayRef<Token> templateArguments(ArrayRef<Token> Call) {
  const auto *Open = llvm::find_if(Call, [](const Token &T) {
    return !T.isOneOf(tok::raw_identifier, tok::coloncolon);
  });
  if (Open == Call.end() || Open->isNot(tok::less))
    return {};
  return {Open, std::adjacent_find(
                    Open, Call.end(), [](const Token &A, const Token &B) {
                      return A.isOneOf(tok::greater, tok::greatergreater) &&
                             B.isOneOf(tok::l_paren, tok::lesslessless);
                    })};
}

bool isAccess(const Token &T) { return T.isOneOf(tok::period, tok::arrow); }

/// The index of the token after the bracket that closes the one at \p Open.
size_t pastBrackets(ArrayRef<Token> Tokens, size_t Open) {
  int Depth = 0;
  do {
    Depth += Tokens[Open].isOneOf(tok::l_paren, tok::l_square);
    Depth -= Tokens[Open].isOneOf(tok::r_paren, tok::r_square);
  } while (++Open < Tokens.size() && Depth > 0);
  return Open;
}

/// The index of the last `.` or `->` in a chain such as `a[i].b->c` or `(*a).b`
/// that begins at \p First, or zero.
size_t lastAccess(ArrayRef<Token> Tokens, size_t First) {
  if (!Tokens[First].isOneOf(tok::raw_identifier, tok::l_paren) ||
      (First > 0 &&
       (isAccess(Tokens[First - 1]) || Tokens[First - 1].is(tok::coloncolon) ||
        (Tokens[First].is(tok::l_paren) &&
         Tokens[First - 1].isOneOf(tok::raw_identifier, tok::greater,
                                   tok::r_paren)))))
    return 0;
  size_t Last = 0;
  for (size_t At = pastBrackets(Tokens, First); At < Tokens.size();) {
    if (isAccess(Tokens[At]))
      Last = std::exchange(At, At + 2);
    else if (Tokens[At].is(tok::l_square))
      At = pastBrackets(Tokens, At);
    else
      break;
  }
  return Last;
}

class ObjectHider {
public:
  ObjectHider(const ParsedFile &File, TokenInsertions &Insertions)
      : Context(File.context()), PP(File.sema().getPreprocessor()),
        Insertions(Insertions) {}

  void hideIn(ArrayRef<Token> Tokens) {
    for (const auto [First, Root] : llvm::enumerate(Tokens)) {
      const ValueDecl *Named = nullptr;
      if (Root.is(tok::raw_identifier)) {
        Named = variables().namedBy(Root);
        const MacroInfo *Macro =
            PP.getMacroInfo(PP.getIdentifierInfo(Root.getRawIdentifier()));
        if (Macro && !Macro->tokens_empty())
          follow(Macro->tokens().front().getLocation(), /*InMacro=*/true);
      }
      const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
      // `const int rows = tile.Rows;` is an error only where `rows` is used.
      if (Variable && Variable->isLocalVarDecl() &&
          Variable->getType().isConstQualified() && !Variable->isConstexpr())
        follow(Variable->getLocation(), /*InMacro=*/false);
      if (isa_and_present<NonTypeTemplateParmDecl>(Named) ||
          (Variable && Variable->isConstexpr()))
        continue;
      if (const size_t Access = lastAccess(Tokens, First))
        hide(Root, Tokens[Access]);
    }
  }

private:
  void follow(SourceLocation Definition, bool InMacro) {
    if (Followed.insert(Definition).second)
      hideIn(tokensFrom(Definition, InMacro, Context));
  }

  /// The object still serves wherever the statement runs as code.
  void hide(const Token &First, const Token &Access) {
    const SourceManager &Sources = Context.getSourceManager();
    const std::string StandIn =
        Access.is(tok::arrow) ? "nullptr" : "__warplint_unknown()";
    if (insert(First.getLocation(),
               "(__builtin_is_constant_evaluated() ? " + StandIn + " :",
               Sources, Insertions))
      insert(Access.getLocation(), ")", Sources, Insertions);
  }

  const Variables &variables() {
    return Known ? *Known : Known.emplace(Context);
  }

  ASTContext &Context;
  Preprocessor &PP;
  TokenInsertions &Insertions;
  std::optional<Variables> Known;
  llvm::DenseSet<SourceLocation> Followed;
};

} // namespace

bool hideObjectsFromConstants(const ParsedFile &File,
                              TokenInsertions &Insertions) {
  const size_t NumBefore = Insertions.size();
  const SourceManager &Sources = File.context().getSourceManager();
  ObjectHider Hider(File, Insertions);
  for (const ParseError &Error : File.log().Errors) {
    const bool IsCall =
        Error.Id == diag::err_ovl_no_viable_function_in_call ||
        Error.Id == diag::err_ovl_no_viable_member_function_in_call;
    // What begins in a macro's argument may go on in its body.
    for (SourceLocation Start = startOfConstant(Error); Start.isValid();
         Start = Start.isMacroID()
                     ? Sources.getImmediateExpansionRange(Start).getBegin()
                     : SourceLocation()) {
      const std::vector<Token> Tokens = tokensFrom(
          Start, Sources.isMacroBodyExpansion(Start), File.context());
      Hider.hideIn(IsCall ? templateArguments(Tokens) : ArrayRef(Tokens));
    }
  }
  return Insertions.size() > NumBefore;
}

} // namespace warplint
