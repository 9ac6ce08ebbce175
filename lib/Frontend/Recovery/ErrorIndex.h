// Which declarations the errors of a parse have touched.

#ifndef WARPLINT_FRONTEND_RECOVERY_ERRORINDEX_H
#define WARPLINT_FRONTEND_RECOVERY_ERRORINDEX_H

#include "Parse/ParseLog.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <map>

namespace clang {
class ASTContext;
class FunctionDecl;
class SourceManager;
class TypedefNameDecl;
} // namespace clang

namespace warplint {

/// Clang drops a statement that it cannot parse and leaves no mark, so errors
/// are matched to declarations by where they lie.
class ErrorIndex {
public:
  ErrorIndex(clang::ASTContext &Context, const ParseLog &Log);

  /// Those in the text of \p D, or in its instantiation, in the log's order.
  llvm::SmallVector<const ParseError *> errorsIn(const clang::Decl &D) const;

  /// The likeliest cause of a hole at \p Loc: the last error on or before its
  /// line, else the first of all. Null if there is no error.
  const ParseError *causeOf(clang::SourceLocation Loc) const;

  /// An `#if` on an unknown macro that may have changed the text of \p D.
  const UncertainConditional *
  uncertainConditionalIn(const clang::Decl &D) const;

  /// A broken typedef, which Clang takes for `int`, that may be behind an `int`
  /// among the template arguments of \p Kernel.
  const clang::TypedefNameDecl *
  brokenTypeBehind(const clang::FunctionDecl &Kernel) const;

  /// Definitions of kernels that the parser saw and the AST does not have.
  std::vector<KernelTokens> lostKernels() const;

  /// Where the thread ID is read outside all that is known to be device code.
  /// Invalid if nowhere.
  clang::SourceLocation strayDeviceCode() const;

private:
  /// A declaration with the offsets in a file between which it is expanded.
  struct Unit {
    unsigned Begin = 0;
    unsigned End = 0;
    const clang::Decl *Declaration = nullptr;
  };
  class UnitFinder;

  /// Outermost first.
  llvm::SmallVector<const clang::Decl *>
  unitsAround(clang::SourceLocation Loc) const;

  const clang::SourceManager &Sources;
  const ParseLog &Log;
  std::map<clang::FileID, std::vector<Unit>> Units;
  std::vector<const clang::TypedefNameDecl *> BrokenTypedefs;
  /// By the place of a declaration's name, which instantiations share.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<const ParseError *>>
      ByPlace;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const ParseError *>>
      ByInstance;
};

} // namespace warplint

#endif
