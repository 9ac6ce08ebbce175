// C++'s arithmetic on the host interpreter's values.

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTARITHMETIC_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTARITHMETIC_H

#include "Launches/HostMemory.h"
#include "Launches/HostValues.h"

#include "clang/AST/OperationKinds.h"
#include "clang/AST/TypeBase.h"

#include <set>

namespace warplint::host {

/// An integer is kept sign- or zero-extended, as its type says. A result that
/// C++ leaves undefined is unknown.
class Arithmetic {
public:
  Arithmetic(const clang::ASTContext &Context, Values &Pool, Memory &Mem)
      : Context(Context), Pool(Pool), Mem(Mem) {}

  Value truth(Value V);
  Value convert(Value V, clang::QualType From, clang::QualType To);
  /// \p Type is that of the left operand, after the usual conversions.
  Value apply(clang::BinaryOperatorKind Op, Value Left, Value Right,
              clang::QualType Type);
  /// `ceil`, `min` and the like, with arguments already of the result's \p
  /// Type.
  std::optional<Value> callMath(llvm::StringRef Name,
                                llvm::ArrayRef<Value> Arguments,
                                clang::QualType Type);

  /// The host has had the device hold \p Size against its limits.
  void noteCompared(int64_t Size) { Compared.insert(Size); }
  /// Whether a number in that range has been compared with an unknown.
  bool hasCompared(uint64_t Least, uint64_t Most) const {
    const auto Found = Compared.lower_bound(Least);
    return Found != Compared.end() && *Found <= Most;
  }

private:
  /// \p Operation names \p Compute, so that it gives one symbol each time.
  Value derive(llvm::StringRef Operation, Value Left, Value Right,
               clang::QualType Type,
               std::function<Value(Value, Value)> Compute);
  bool isSymbol(Value V) const { return Pool.scalar(V).Is == Scalar::Symbol; }
  Value wrap(uint64_t Bits, clang::QualType Type);
  Value round(double Number, clang::QualType Type);
  std::optional<double> realOf(Value Leaf) const;
  Value convertLeaf(Value Leaf, clang::QualType From, clang::QualType To);
  Value compute(clang::BinaryOperatorKind Op, Value Left, Value Right,
                clang::QualType Type);
  Value equal(Value Left, Value Right, clang::QualType Type);
  Value less(Value Left, Value Right, clang::QualType Type);
  Value undecided(clang::BinaryOperatorKind Op, Value Left, Value Right,
                  clang::QualType Type);

  const clang::ASTContext &Context;
  std::set<uint64_t> Compared;
  Values &Pool;
  Memory &Mem;
  std::map<std::tuple<llvm::StringRef, Value, Value, const clang::Type *>,
           Value>
      Derived;
};

} // namespace warplint::host

#endif
