// Finds the members and globals that a program fills once, with a property of
// the device or a kernel that it looks up by name. Whichever object such a
// member is read from, it then holds that.

#ifndef WARPLINT_FRONTEND_LAUNCHES_SOLESTORES_H
#define WARPLINT_FRONTEND_LAUNCHES_SOLESTORES_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

#include <map>
#include <optional>

namespace clang {
class ASTContext;
class Expr;
class Stmt;
class ValueDecl;
} // namespace clang

namespace warplint::host {

class SoleStores {
public:
  struct Store {
    /// What is assigned, or the call that asks for an attribute of the device.
    const clang::Expr *Source;
    const clang::ASTContext *Unit;
  };
  struct Variable {
    /// All but those of 0.
    std::vector<Store> Stores;
    /// What another file puts there.
    std::optional<int64_t> Imported;
  };

  explicit SoleStores(const std::map<std::string, int64_t> &Imported);

  /// For each statement of the user's code, outer ones first.
  void note(const clang::Stmt *S, bool IsRead);
  void finish();

  /// Null unless \p E names such a member or global.
  const Variable *find(const clang::Expr *E) const;
  /// By qualified name.
  const std::map<std::string, Variable> &all() const { return Variables; }

private:
  struct Writes {
    std::vector<const clang::Expr *> Sources;
    bool HasOthers = false;
  };

  llvm::MapVector<const clang::ValueDecl *, Writes> Written;
  llvm::DenseSet<const clang::Stmt *> Explained;
  std::map<std::string, Variable> Variables;
  /// Their unqualified names.
  llvm::StringSet<> Names;
};

} // namespace warplint::host

#endif
