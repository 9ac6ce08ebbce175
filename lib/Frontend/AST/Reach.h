// What each kernel needs of the rest of the file.

#ifndef WARPLINT_FRONTEND_AST_REACH_H
#define WARPLINT_FRONTEND_AST_REACH_H

#include "clang/Basic/SourceLocation.h"

#include <unordered_map>
#include <vector>

namespace clang {
class Decl;
} // namespace clang

namespace warplint {

/// A graph of functions, variables with static storage, and types. Definitions
/// stand for their declarations. Host functions are leaves.
class Reach {
public:
  /// \p Root first, then all that it needs, nearest first.
  std::vector<clang::Decl *> from(clang::Decl &Root);

  /// Where \p D itself has a hole that Clang left after an error, which would
  /// crash code generation. Invalid if it has none.
  clang::SourceLocation holeIn(clang::Decl &D) { return nodeFor(D).Hole; }

  struct Node {
    std::vector<clang::Decl *> Needs;
    clang::SourceLocation Hole;
  };

private:
  const Node &nodeFor(clang::Decl &D);

  std::unordered_map<const clang::Decl *, Node> Nodes;
};

} // namespace warplint

#endif
