// Plain walks over a function's statements, and over a file's raw tokens.

#ifndef WARPLINT_FRONTEND_AST_SOURCEWALK_H
#define WARPLINT_FRONTEND_AST_SOURCEWALK_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class LambdaExpr;
class Stmt;
class Token;
} // namespace clang

namespace warplint {

using StmtCallback = llvm::function_ref<void(const clang::Stmt *)>;

/// Visits \p Root and all below it, parents first and in source order. That
/// includes a lambda's captures, and not its body.
void forEachStmt(const clang::Stmt *Root, StmtCallback Visit);

/// The same for a function's member initialisers and body.
void forEachStmt(const clang::FunctionDecl *Function, StmtCallback Visit);

/// Whether \p Test holds for \p Root or something below it.
bool anyStmt(const clang::Stmt *Root,
             llvm::function_ref<bool(const clang::Stmt *)> Test);

/// A lambda's call operator, or the instantiations of a generic one.
llvm::SmallVector<const clang::FunctionDecl *>
bodiesOf(const clang::LambdaExpr *Lambda);

/// The functions that \p S names, or whose lambda or constructor call it is.
llvm::SmallVector<const clang::FunctionDecl *, 1>
functionsNamedBy(const clang::Stmt *S);

/// Visits the tokens that the file spells where \p Range is expanded, with no
/// preprocessing: directives and the text that they leave out are included.
void forEachRawToken(const clang::ASTContext &Context, clang::SourceRange Range,
                     llvm::function_ref<void(const clang::Token &)> Visit);

} // namespace warplint

#endif
