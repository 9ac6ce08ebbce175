// Finds the files whose definitions shape a kernel's figures, though none of
// its accesses lies in them: macros, constants, types, and functions that may
// compute an index.

#ifndef WARPLINT_LIB_FRONTEND_FACTS_DEFININGFILES_H
#define WARPLINT_LIB_FRONTEND_FACTS_DEFININGFILES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

#include <set>
#include <string>

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

class DefiningFiles {
public:
  explicit DefiningFiles(const SourceSpans &Spans) : Spans(Spans) {}

  /// The user's files only.
  std::set<std::string> of(const clang::FunctionDecl &Kernel);

private:
  class Reader;

  /// What the text of one declaration names.
  struct Mentions {
    std::set<std::string> Files;
    llvm::SmallSetVector<const clang::Decl *, 4> Declarations;
  };

  const SourceSpans &Spans;
  llvm::DenseMap<const clang::Decl *, Mentions> Read;
};

} // namespace warplint

#endif
