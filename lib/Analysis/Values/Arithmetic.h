// Integer operations on warp values, for the lanes that are active.
//
// A result is exact, or says what it assumes, or is lost. Nothing here knows
// of IR beyond its opcodes.

#ifndef WARPLINT_ANALYSIS_VALUES_ARITHMETIC_H
#define WARPLINT_ANALYSIS_VALUES_ARITHMETIC_H

#include "Values/WarpValue.h"
#include "warplint/Support/Assert.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <utility>

namespace warplint {

enum class BinaryOp {
  Add,
  Sub,
  Mul,
  SDiv,
  UDiv,
  SRem,
  URem,
  Shl,
  LShr,
  AShr,
  And,
  Or,
  Xor
};

/// The low \p Bits of \p Value, as an unsigned number.
uint64_t unsignedOf(int64_t Value, unsigned Bits);

class Arithmetic {
public:
  Arithmetic(SymbolTable &Symbols, LaneMask Active)
      : Symbols(Symbols), Active(Active) {
    WARPLINT_ASSERT(Active != 0, "arithmetic has an active lane");
  }

  WarpValue binary(BinaryOp Op, const WarpValue &A, const WarpValue &B,
                   unsigned Bits) const;
  WarpValue resize(const WarpValue &A, unsigned FromBits, unsigned ToBits,
                   bool Signed) const;

  /// \p A + \p B * \p Factor, with no overflow.
  WarpValue addScaled(const WarpValue &A, const WarpValue &B,
                      const Lanes &Factor) const;
  WarpValue add(const WarpValue &A, const WarpValue &B) const {
    return addScaled(A, B, 1);
  }
  WarpValue subtract(const WarpValue &A, const WarpValue &B) const {
    return addScaled(A, B, -1);
  }
  WarpValue multiply(const WarpValue &A, const WarpValue &B) const;

  /// The result of a function that we do not interpret, named by \p Function:
  /// a symbol if the operands are uniform, and otherwise lost.
  WarpValue apply(uint64_t Function,
                  llvm::ArrayRef<const WarpValue *> Operands) const;

  /// A value computed from \p Operands in a way that we cannot follow.
  WarpValue lose(llvm::ArrayRef<const WarpValue *> Operands) const;

  /// \p A, forgetting the lanes that are not active.
  WarpValue narrow(const WarpValue &A) const;

  LaneBits sameAcross(const WarpValue &A) const;
  LaneBits sameAcross(const Lanes &Values) const;

  /// The largest number known to divide the symbolic part; 0 if there is none.
  int64_t multipleOfTerms(const WarpValue &A) const;
  /// The same for the whole value.
  int64_t multipleOf(const WarpValue &A) const;
  Range rangeOf(const WarpValue &A, unsigned Lane) const;
  int64_t typicalOf(const WarpValue &A, unsigned Lane) const;
  Roots rootsOf(const WarpValue &A) const;
  /// One lane's value in source terms; empty if it has no short description.
  std::string describe(const WarpValue &A, unsigned Lane) const;

  SymbolTable &Symbols;
  const LaneMask Active;

private:
  struct Division {
    WarpValue Quotient;
    WarpValue Remainder;
  };

  WarpValue symbolic(BinaryOp Op, const WarpValue &A, const WarpValue &B,
                     unsigned Bits) const;
  Division divide(const WarpValue &A, int64_t Divisor) const;
  Division divideByUnknown(const WarpValue &A, const WarpValue &B) const;
  WarpValue bitwise(BinaryOp Op, const WarpValue &A, const WarpValue &B) const;
  std::optional<WarpValue> bitwiseAround(BinaryOp Op, const WarpValue &A,
                                         const WarpValue &B,
                                         int64_t Window) const;
  /// The symbol for \p Op on two uniform values.
  WarpValue derive(BinaryOp Op, const WarpValue &A, const WarpValue &B,
                   int64_t Multiple = 1, Range Bounds = {}) const;
  void assumeAligned(WarpValue &Result, const WarpValue &Operand) const;
};

} // namespace warplint

#endif
