// The unknowns of an execution. Each is the same in every lane of a warp.
//
// A symbol is identified by how it was made, so `n / 4` computed twice, or by
// two warps, is one symbol, and differences of equal things cancel.

#ifndef WARPLINT_ANALYSIS_VALUES_SYMBOLS_H
#define WARPLINT_ANALYSIS_VALUES_SYMBOLS_H

#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>

namespace warplint {

/// The set of things that an unknown comes from.
using Roots = uint32_t;
constexpr Roots ArgumentRoot = 1;
constexpr Roots MemoryRoot = 2;
constexpr Roots BlockRoot = 4;
constexpr Roots CounterRoots = ~Roots{7};

/// The iteration of the loop that is \p Depth loops deep, from 1.
constexpr Roots counterRoot(unsigned Depth) {
  return Roots{4} << std::min(Depth, 29U);
}

/// \p All, if running with real block indices and iterations would settle a
/// value with those roots; else none.
constexpr Roots resolvableRoots(Roots All) {
  return (All & (ArgumentRoot | MemoryRoot)) != 0 ? 0 : All;
}

/// Inclusive bounds; a missing one is infinite.
struct Range {
  std::optional<int64_t> Low;
  std::optional<int64_t> High;

  bool isFinite() const { return Low && High; }
  bool within(int64_t From, int64_t To) const {
    return isFinite() && *Low >= From && *High <= To;
  }
  Range operator+(const Range &Other) const;
  Range operator*(const Range &Other) const;
  Range scaled(int64_t Factor) const;
  Range unite(const Range &Other) const;
};

using SymbolId = uint32_t;

struct Symbol {
  /// In source terms; empty if it has no short description.
  std::string Name;
  Roots From = 0;
  /// It is known to be a multiple of this.
  int64_t Multiple = 1;
  Range Bounds;
  /// Decides which side of a guard is the usual one. It is also the stand-in
  /// for a symbol that is known to be small.
  int64_t Typical = 0;
  /// The start of an allocation, far from every other.
  bool IsAllocation = false;
  /// A remainder or some bits of another unknown, so its values recur.
  bool IsPeriodic = false;
  /// The symbols of which it is the product, sorted.
  llvm::SmallVector<SymbolId, 2> Factors;
  /// A bit for each unknown that it is computed from. Some share a bit.
  uint64_t Leaves = 0;

  bool isIndex() const { return (From & (BlockRoot | CounterRoots)) != 0; }

  /// For a message.
  std::string quotedName() const {
    return Name.empty() ? "an unknown value" : "`" + Name + "`";
  }
};

class SymbolTable {
public:
  /// The symbol made from \p Key, which \p Make describes if it is new.
  template <typename Fn> SymbolId intern(uint64_t Key, Fn Make) {
    if (auto Found = ByKey.find(Key); Found != ByKey.end())
      return Found->second;
    Symbols.push_back(Make());
    if (Symbols.back().Leaves == 0)
      Symbols.back().Leaves = uint64_t{1} << (Symbols.size() % 64);
    return ByKey[Key] = Symbols.size() - 1;
  }

  SymbolId product(SymbolId A, SymbolId B);

  const Symbol &operator[](SymbolId Id) const { return Symbols[Id]; }

  /// A large, aligned value that no other symbol has, for the next new one.
  int64_t nextLargeValue() const { return largeValue(Symbols.size()); }

  /// What a distance between lanes is computed with: large and aligned, unless
  /// the symbol is known to be small.
  int64_t standIn(SymbolId Id) const;

  /// The leaves of the unknowns that an index was held against or divided by.
  uint64_t Extents = 0;

private:
  static int64_t largeValue(size_t Index) {
    return 1024 * (67 + 2 * static_cast<int64_t>(Index % 4096));
  }

  std::deque<Symbol> Symbols;
  std::unordered_map<uint64_t, SymbolId> ByKey;
};

/// \p A times \p B if that is a usable alignment, or else a factor of it.
int64_t productOfMultiples(int64_t A, int64_t B);

} // namespace warplint

#endif
