// What one pass over the user's code tells the host interpreter: which
// functions can reach a launch, and which variables nothing changes.

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTPROGRAM_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTPROGRAM_H

#include "Launches/KernelAttributes.h"

#include "clang/AST/TypeBase.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class Expr;
class FieldDecl;
class FunctionDecl;
class Stmt;
class ValueDecl;
class VarDecl;
} // namespace clang

namespace warplint {
class SourceSpans;
} // namespace warplint

namespace warplint::host {

/// A call, or what is left of one that does not compile.
struct CallParts {
  const clang::Expr *Callee = nullptr;
  llvm::SmallVector<const clang::Expr *> Arguments;
};
/// No callee if \p S is not a call. In what is left of a call, the arguments
/// that did not parse are missing.
CallParts partsOf(const clang::Stmt *S);

enum class LaunchForm {
  None,
  /// `kernel<<<grid, block, shared>>>(arguments...)`
  Chevrons,
  /// `cudaLaunchKernel(kernel, grid, block, array, shared)`
  Array,
  /// `cudaLaunchKernelEx(&config, kernel, arguments...)`
  Config,
  /// `cudaLaunchKernelExC(&config, kernel, array)`
  ConfigAndArray,
  /// `cudaGraphAddKernelNode(&node, graph, dependencies, count, &parameters)`
  GraphNode
};
LaunchForm launchFormOf(const clang::Stmt *S);

/// Whether \p Type is `CUtensorMap`. It may be null.
bool isTensorMap(clang::QualType Type);
/// Null unless \p Type is a struct or union with that field.
const clang::FieldDecl *fieldNamed(clang::QualType Type, llvm::StringRef Name);

struct FunctionSummary {
  const clang::FunctionDecl *Definition = nullptr;
  unsigned NumNodes = 0;
  bool ReachesLaunch = false;
  /// It has callers that cannot be followed: it is virtual, a kernel, or in a
  /// global table.
  bool HasUnseenCallers = false;
  /// It has a `goto` that does not just skip ahead to a top-level label.
  bool HasIrregularJumps = false;
  bool PointsToTensorMap = false;
  std::vector<const clang::Expr *> Launches;
  /// Canonical.
  std::vector<const clang::FunctionDecl *> Named;
  /// Mentions in statements that Clang dropped, in source order. Null stands
  /// for `this`.
  std::vector<std::pair<clang::SourceLocation, const clang::ValueDecl *>>
      DroppedRefs;
};

class Program {
public:
  Program(clang::ASTContext &Context, const SourceSpans &Spans);

  /// Null unless the user's files define \p Function.
  const FunctionSummary *summary(const clang::FunctionDecl *Function) const;
  /// The functions that can reach a launch, callers first.
  const std::vector<const FunctionSummary *> &launchers() const {
    return Launchers;
  }
  bool reachesLaunch(const clang::FunctionDecl *Function) const;
  bool mayLaunch(const clang::Stmt *S) const;

  /// Whether \p Var keeps its initial value for all its life.
  bool isFixed(const clang::VarDecl *Var) const;
  /// Whether this mention of a variable cannot lead to a change of it.
  bool isRead(const clang::Stmt *Mention) const {
    return Reads.contains(Mention);
  }

  /// The functions that mention a global or `static` tensor map, or pointer to
  /// one. None if it is any other variable, or has mentions elsewhere.
  llvm::ArrayRef<const FunctionSummary *>
  usersOfTensorMap(const clang::VarDecl *Var) const;

  KernelAttributes Attributes;

private:
  void addDeclaration(const clang::Decl *D);
  void addFunction(const clang::FunctionDecl *Function);
  void note(const clang::Stmt *S, FunctionSummary &Summary);
  void noteMention(const clang::ValueDecl *Named,
                   const FunctionSummary &Summary);
  void noteReads(const clang::Stmt *S);
  void markRead(const clang::Expr *Object);
  void findDroppedStmtRefs();
  void orderLaunchers();

  clang::ASTContext &Context;
  const SourceSpans &Spans;
  std::map<const clang::FunctionDecl *, FunctionSummary> Summaries;
  /// In the order in which they were found.
  std::vector<FunctionSummary *> Functions;
  std::vector<const FunctionSummary *> Launchers;
  /// Stands for the initialisers of global variables.
  FunctionSummary Startup;
  std::vector<const clang::VarDecl *> Globals;
  llvm::DenseSet<const clang::Decl *> Declared;
  llvm::DenseSet<const clang::Decl *> Changed;
  llvm::DenseSet<const clang::Stmt *> Reads;
  llvm::DenseMap<const clang::Decl *, llvm::SetVector<const FunctionSummary *>>
      TensorMapUsers;
  mutable llvm::DenseMap<const clang::Stmt *, bool> MayLaunch;
};

} // namespace warplint::host

#endif
