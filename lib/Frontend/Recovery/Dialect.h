// Has Clang accept what nvcc does. Each remedy answers an error of Clang's, and
// only where nvcc gives none; test/Frontend/dialect.test holds them to that.

#ifndef WARPLINT_FRONTEND_RECOVERY_DIALECT_H
#define WARPLINT_FRONTEND_RECOVERY_DIALECT_H

#include "Parse/ParsedFile.h"

namespace warplint {

/// Whether an error in \p File looks like C++20 that was parsed as C++17.
bool suggestsCxx20(const ParsedFile &File);

class Dialect {
public:
  /// Returns whether it changed \p Options, so that a new parse will do better.
  bool adapt(const ParsedFile &File, ParseOptions &Options);

  /// For the last parse: undoes the disguises in its AST, and forgets the
  /// errors that cost nothing.
  void finish(ParsedFile &File) const;

private:
  bool remedy(const ParseError &Error, const clang::ASTContext &Context,
              ParseOptions &Options);

  bool HidShared = false;
};

} // namespace warplint

#endif
