// Finds the error that kept a kernel template from being instantiated.

#ifndef WARPLINT_FRONTEND_RECOVERY_BROKENUSES_H
#define WARPLINT_FRONTEND_RECOVERY_BROKENUSES_H

#include "Parse/ParseLog.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

/// The AST lacks a use that did not parse, so this goes by the names in the
/// text. A template or macro that spells the kernel's name leads to the kernel,
/// and so does one that spells the name of such a template or macro.
class BrokenUses {
public:
  BrokenUses(clang::Sema &S, const ParseLog &Log) : S(S), Log(Log) {}

  /// The first error in a statement that leads to \p Template, or else the
  /// first before such a statement in its function. Null if there is none.
  const ParseError *errorStopping(const clang::FunctionDecl &Template);

private:
  /// An error, and the names that it may have kept from taking effect.
  struct Surroundings {
    const ParseError *Error = nullptr;
    llvm::StringSet<> InStatement;
    llvm::StringSet<> Later;
  };

  void scan();
  void addDeclaration(const clang::Decl &D);
  Surroundings surroundingsOf(const ParseError &Error) const;

  clang::Sema &S;
  const ParseLog &Log;
  bool IsScanned = false;
  /// For each name, the templates and macros that spell it.
  llvm::StringMap<llvm::StringSet<>> SpelledBy;
  std::vector<clang::SourceRange> Functions;
  std::vector<Surroundings> Errors;
};

} // namespace warplint

#endif
