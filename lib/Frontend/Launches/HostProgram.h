// What one pass over the user's code tells the host interpreter: which
// functions can reach a launch, and which variables nothing changes.

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTPROGRAM_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTPROGRAM_H

#include "AST/SourceSpans.h"
#include "Launches/KernelAttributes.h"
#include "Launches/SoleStores.h"
#include "warplint/Frontend/HostSummary.h"

#include "clang/AST/TypeBase.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <set>
#include <vector>

namespace clang {
class ASTContext;
class CXXBaseSpecifier;
class Decl;
class Expr;
class FieldDecl;
class FunctionDecl;
class Stmt;
class ValueDecl;
class VarDecl;
} // namespace clang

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
  /// `hipLaunchKernelGGL(kernel, grid, block, shared, stream, arguments...)`
  Inline,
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
/// None unless \p Type is a class.
llvm::ArrayRef<clang::CXXBaseSpecifier> basesOf(clang::QualType Type);
/// Empty for null, an operator or a constructor.
llvm::StringRef plainNameOf(const clang::FunctionDecl *Function);

/// The functions through which a host compiles, finds and launches kernels by
/// their names.
enum class NamedApi : uint8_t {
  None,
  CreateProgram,
  BuildProgram,
  CreateBuffer,
  SetArgument,
  Other,
  /// The rest are observed, as launches are.
  CreateKernel,
  Enqueue,
  EnqueueTask,
  GetFunction,
  LaunchFunction
};
NamedApi namedApiOf(const clang::FunctionDecl *Function);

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
  /// It leads to a NamedApi.
  bool UsesNamedApi = false;
  /// The globals that it mentions, and whether it may change each.
  llvm::MapVector<const clang::VarDecl *, bool> Globals;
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
  /// One file, for the launches of its own kernels.
  Program(clang::ASTContext &Unit, const HostSummary &Others);
  /// Files that are linked, for what they launch elsewhere: kernels, and the
  /// functions named in \p Launchers. Their globals and strings are followed.
  Program(llvm::ArrayRef<clang::ASTContext *> Units,
          std::set<std::string> Launchers);

  bool isLinked() const { return IsLinked; }
  /// For what is the same in every unit, such as the size of a type.
  clang::ASTContext &context() const { return *Units.front(); }
  const SourceSpans &spansOf(const clang::ASTContext &Unit) const {
    return Spans.at(&Unit);
  }
  /// Whether a call of \p Function is one that is wanted.
  bool isForeignLauncher(const clang::FunctionDecl *Function) const;
  /// Those whose address is taken.
  llvm::ArrayRef<const clang::FunctionDecl *> escapedLaunchers() const {
    return EscapedLaunchers;
  }
  /// The declaration that stands for \p Var in all units: its definition.
  const clang::VarDecl *link(const clang::VarDecl *Var) const;
  /// The linked globals that something changes.
  std::vector<const clang::VarDecl *> changedGlobals() const;
  /// As FunctionSummary::Globals, with those of all that it may call.
  const llvm::MapVector<const clang::VarDecl *, bool> &
  globalsReachedBy(const FunctionSummary &Function) const;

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
  SoleStores Stores;

private:
  void index();
  bool isUsers(const clang::Decl &D) const;
  bool isObserved(const clang::Stmt *S) const;
  void addLinkNames(const clang::Decl *D);
  const clang::FunctionDecl *link(const clang::FunctionDecl *Function) const;
  const clang::Decl *keyOf(const clang::Decl *D) const;
  void addDeclaration(const clang::Decl *D);
  void addFunction(const clang::FunctionDecl *Function);
  void note(const clang::Stmt *S, FunctionSummary &Summary);
  void noteMention(const clang::ValueDecl *Named,
                   const FunctionSummary &Summary);
  void noteLinks(const clang::Stmt *S, FunctionSummary &Summary);
  void noteReads(const clang::Stmt *S);
  void markRead(const clang::Expr *Object);
  void findDroppedStmtRefs(clang::ASTContext &Context);
  void orderLaunchers();

  std::vector<clang::ASTContext *> Units;
  const bool IsLinked = false;
  const std::set<std::string> ForeignLaunchers;
  std::map<const clang::ASTContext *, SourceSpans> Spans;
  std::multimap<std::string, std::pair<LinkName, const clang::FunctionDecl *>>
      Exported;
  std::map<std::string, const clang::VarDecl *> ExportedGlobals;
  mutable llvm::DenseMap<const clang::FunctionDecl *,
                         const clang::FunctionDecl *>
      Linked;
  mutable std::map<const FunctionSummary *,
                   llvm::MapVector<const clang::VarDecl *, bool>>
      Reached;
  llvm::DenseSet<const clang::Stmt *> Callees;
  std::vector<const clang::FunctionDecl *> EscapedLaunchers;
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
