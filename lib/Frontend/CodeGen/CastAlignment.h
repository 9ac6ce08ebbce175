// Makes an access through a cast as aligned as the type that it is cast to.

#ifndef WARPLINT_FRONTEND_CODEGEN_CASTALIGNMENT_H
#define WARPLINT_FRONTEND_CODEGEN_CASTALIGNMENT_H

#include "llvm/ADT/ArrayRef.h"

#include <utility>
#include <vector>

namespace clang {
class CastExpr;
class Decl;
class Expr;
} // namespace clang

namespace warplint {

/// Rewrites the casts in some functions for as long as it lives.
class CastAlignment {
public:
  explicit CastAlignment(llvm::ArrayRef<clang::Decl *> Decls);
  CastAlignment(const CastAlignment &) = delete;
  CastAlignment &operator=(const CastAlignment &) = delete;
  ~CastAlignment();

private:
  /// Each cast that was changed, with the operand that it had.
  std::vector<std::pair<clang::CastExpr *, clang::Expr *>> Changed;
};

} // namespace warplint

#endif
