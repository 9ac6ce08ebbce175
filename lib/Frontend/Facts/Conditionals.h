// What the user's files say in their preprocessor directives, in every branch.

#ifndef WARPLINT_LIB_FRONTEND_FACTS_CONDITIONALS_H
#define WARPLINT_LIB_FRONTEND_FACTS_CONDITIONALS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace clang {
class LangOptions;
} // namespace clang

namespace warplint {

/// One branch of an `#if`, other than an include guard.
struct ConditionalBranch {
  size_t Begin = 0;
  size_t End = 0;
  unsigned Line = 0;
  /// The tokens that are in no directive.
  std::vector<llvm::StringRef> Code;
  bool HasInclude = false;

  bool contains(size_t Offset) const { return Begin <= Offset && Offset < End; }
};

struct MacroDefinition {
  size_t Offset = 0;
  std::vector<llvm::StringRef> Body;
};

struct FileDirectives {
  std::vector<ConditionalBranch> Branches;
  llvm::StringMap<std::vector<MacroDefinition>> Macros;
  /// Each identifier that is in no directive, and its offset.
  std::vector<std::pair<size_t, llvm::StringRef>> Names;
};

/// The result points into \p Text, which must end in a null byte.
FileDirectives readDirectives(llvm::StringRef Text,
                              const clang::LangOptions &Dialect);

} // namespace warplint

#endif
