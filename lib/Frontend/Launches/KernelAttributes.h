// What the host may allow its kernels with `cudaFuncSetAttribute`, whenever it
// makes the call.

#ifndef WARPLINT_FRONTEND_LAUNCHES_KERNELATTRIBUTES_H
#define WARPLINT_FRONTEND_LAUNCHES_KERNELATTRIBUTES_H

#include "warplint/Core/Launch.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ASTContext;
class Expr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace warplint::host {

class KernelAttributes {
public:
  explicit KernelAttributes(const clang::ASTContext &Context)
      : Context(Context) {}

  /// For each statement of the user's code, outer ones first. \p Launched names
  /// the kernel if it is a launch.
  void note(const clang::Stmt *S, const clang::Expr *Launched);

  /// For a mention in a statement that Clang dropped.
  void allowAllNonPortable() { NonPortable[nullptr] = AnyValue; }

  bool allowsNonPortableClusters(const clang::FunctionDecl *Kernel) const {
    return most(NonPortable, Kernel) != 0;
  }
  /// Whether the host looks for itself if the device has granted the memory. A
  /// macro or function that checks errors does not count.
  bool testsOptIn(const clang::FunctionDecl *Kernel) const {
    return most(Tested, Kernel) != 0;
  }
  /// Nothing if code that we cannot read may opt in.
  std::optional<SharedOptIn> optInOf(const clang::FunctionDecl *Kernel) const;

private:
  /// The largest value of one attribute, by canonical kernel. Null stands for
  /// any kernel.
  using Values = llvm::DenseMap<const clang::FunctionDecl *, uint64_t>;
  static constexpr uint64_t AnyValue = UINT64_MAX;

  static uint64_t most(const Values &Set, const clang::FunctionDecl *Kernel) {
    return std::max(Set.lookup(Kernel), Set.lookup(nullptr));
  }
  /// Null unless \p S names an attribute that is followed.
  Values *valuesOf(const clang::Stmt *S);
  void noteTest(const clang::Expr &Status);

  const clang::ASTContext &Context;
  Values NonPortable;
  Values SharedBytes;
  Values Tested;
  /// The mentions of attributes and kernels that are accounted for.
  llvm::DenseSet<const clang::Stmt *> Explained;
  /// The kernels that have some other mention.
  llvm::DenseSet<const clang::FunctionDecl *> Escaped;
};

} // namespace warplint::host

#endif
