// The values of the host interpreter.
//
// A condition that cannot be decided becomes a choice, and a value is a
// decision diagram over choices with a scalar at each leaf. After
// `if (fast) { x = 32; y = 8; }`, x is `c ? 32 : 16` and y is `c ? 8 : 16` for
// one choice c, so `x * y` is 256 and no launch is ever taken for 32x16.
// Diagrams are shared: equal values have equal numbers.
//
// An unknown is a symbol, and what is computed from it is a derived symbol that
// remembers how. After `block = n / 4`, `case 256:` thus makes `block` 64.

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTVALUES_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTVALUES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace clang {
class FunctionDecl;
class Type;
} // namespace clang

namespace warplint::host {

using Value = unsigned;
inline constexpr Value Unknown = 0;
/// The integers 0 and 1. A condition is a value with no other leaves.
inline constexpr Value False = 1;
inline constexpr Value True = 2;

/// In a text, it stands for any characters.
inline constexpr llvm::StringLiteral Hole = "\x1A";

struct Scalar {
  /// A symbol is an unknown with a name, so that two tests of it agree.
  enum Kind { Nothing, Symbol, Integer, Real, Address, Function, Buffer, Text };

  Kind Is = Nothing;
  /// The symbol's name, the integer, a double's bits, the first cell, the
  /// offset in a buffer, or a text's place in the table.
  int64_t Number = 0;
  /// The cells that can be reached from an address, and the type there.
  unsigned Begin = 0;
  unsigned End = 0;
  const clang::Type *Pointee = nullptr;
  const clang::FunctionDecl *Callee = nullptr;
  /// Of device memory, which has no cells: which allocation, and its size. Of
  /// an address, which handle it is, from 1.
  unsigned Allocation = 0;
  int64_t Bytes = 0;
  /// It points to the end of a text.
  bool IsAtEnd = false;

  auto operator<=>(const Scalar &) const = default;
};

class Values {
public:
  Values();

  Value leaf(const Scalar &S);
  Value integer(int64_t Number) { return leaf({Scalar::Integer, Number}); }
  Value real(double Number);
  Value function(const clang::FunctionDecl *Callee);
  /// A string, or a pointer to a constant one.
  Value text(llvm::StringRef Characters);
  Value newSymbol() { return leaf({Scalar::Symbol, NumSymbols++}); }
  /// A condition that is independent of all before it.
  Value newChoice();

  unsigned numChoices() const { return NumChoices; }
  /// Whether \p V depends on none but the first \p Count choices.
  bool isOlder(Value V, unsigned Count) const {
    return Nodes[V].Choice <= Count;
  }
  /// Where \p Condition can hold, if all but the first \p Count choices are
  /// free.
  Value ignoringNewer(Value Condition, unsigned Count);

  /// Nothing unless \p V is a leaf.
  Scalar scalar(Value V) const;
  std::optional<int64_t> asInteger(Value V) const;
  std::optional<double> asReal(Value V) const;
  /// A Hole unless \p V is a text.
  llvm::StringRef asText(Value V) const;
  llvm::SmallVector<Value> leaves(Value V, size_t *NumNodes = nullptr) const;

  Value select(Value Condition, Value Then, Value Else);
  Value both(Value A, Value B) { return select(A, B, False); }
  Value either(Value A, Value B) { return select(A, True, B); }
  Value negate(Value A) { return select(A, False, True); }
  /// The condition under which \p V is \p Leaf.
  Value where(Value V, Value Leaf);
  /// Equals \p V wherever \p Condition holds, and has no other leaves.
  Value under(Value V, Value Condition);
  /// Replaces each leaf, calling \p Change once for it.
  Value map(Value V, llvm::function_ref<Value(Value)> Change);
  Value combine(Value A, Value B,
                llvm::function_ref<Value(Value, Value)> Change);

  /// The condition that a symbol is \p Number, which excludes other numbers.
  Value symbolIs(Value Symbol, int64_t Number);
  /// A symbol that is `Compute(Left, Right)` once both are numbers. Unknown
  /// unless each is a number or a symbol.
  Value derive(Value Left, Value Right,
               std::function<Value(Value, Value)> Compute);
  /// The number that \p Condition shows a symbol to be, else the symbol.
  Value resolve(Value Symbol, Value Condition);
  /// Narrows \p Condition to where the tests of derived symbols agree with the
  /// numbers that it fixes: with `n == 256`, a test of `n > 512` has failed.
  Value narrow(Value Condition);

  /// Once this is true, no result means anything.
  bool isExhausted() const;

private:
  struct Node {
    /// 0 for a leaf, whose Else is its index in Scalars. Later choices are
    /// nearer the root, so that adding one to a condition takes one node.
    unsigned Choice;
    Value Then;
    Value Else;
  };
  struct Derivation {
    Value Left;
    Value Right;
    std::function<Value(Value, Value)> Compute;
    unsigned Depth;
  };
  using Triple = std::tuple<unsigned, unsigned, unsigned>;

  Value node(unsigned Choice, Value Then, Value Else);
  Value side(Value V, unsigned Choice, bool Taken) const;
  Value recompute(Value Symbol, Value Condition);
  Value mapOnce(Value V, llvm::function_ref<Value(Value)> Change,
                llvm::SmallDenseMap<Value, Value> &Done);

  std::vector<Node> Nodes;
  std::vector<Scalar> Scalars;
  std::map<Scalar, Value> Leaves;
  llvm::StringMap<size_t> TextIndices;
  std::vector<llvm::StringRef> Texts;
  llvm::DenseMap<Triple, Value> Branches;
  llvm::DenseMap<Triple, Value> Selections;
  llvm::DenseMap<std::pair<Value, Value>, Value> Restrictions;
  std::map<Value, std::vector<std::pair<int64_t, Value>>> Equalities;
  llvm::DenseMap<Value, Derivation> Derivations;
  unsigned NumChoices = 0;
  int64_t NumSymbols = 0;
  mutable uint64_t Work = 0;
};

} // namespace warplint::host

#endif
