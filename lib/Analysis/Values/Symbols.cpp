#include "Values/Symbols.h"

#include "Values/Lanes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace warplint {
namespace {

// LLVM's own go through APInt, which is too slow for every lane.
std::optional<int64_t> checkedAdd(int64_t A, int64_t B) {
  int64_t Sum = 0;
  return llvm::AddOverflow(A, B, Sum) != 0 ? std::nullopt : std::optional(Sum);
}

std::optional<int64_t> checkedMul(int64_t A, int64_t B) {
  int64_t Product = 0;
  return llvm::MulOverflow(A, B, Product) != 0 ? std::nullopt
                                               : std::optional(Product);
}

} // namespace

Range Range::operator+(const Range &Other) const {
  auto Sum = [](std::optional<int64_t> A, std::optional<int64_t> B) {
    return A && B ? checkedAdd(*A, *B) : std::nullopt;
  };
  return {Sum(Low, Other.Low), Sum(High, Other.High)};
}

Range Range::scaled(int64_t Factor) const {
  if (Factor == 0)
    return {0, 0};
  auto Times = [&](std::optional<int64_t> Bound) {
    return Bound ? checkedMul(*Bound, Factor) : std::nullopt;
  };
  return Factor > 0 ? Range{Times(Low), Times(High)}
                    : Range{Times(High), Times(Low)};
}

Range Range::operator*(const Range &Other) const {
  if (Other.isFinite())
    return scaled(*Other.Low).unite(scaled(*Other.High));
  if (isFinite())
    return Other * *this;
  if (Low >= 0 && Other.Low >= 0)
    return {0, std::nullopt};
  return {};
}

Range Range::unite(const Range &Other) const {
  Range Result;
  if (Low && Other.Low)
    Result.Low = std::min(*Low, *Other.Low);
  if (High && Other.High)
    Result.High = std::max(*High, *Other.High);
  return Result;
}

int64_t productOfMultiples(int64_t A, int64_t B) {
  constexpr int64_t Largest = int64_t{1} << 40;
  const std::optional<int64_t> Product = checkedMul(A, B);
  if (Product && *Product >= -Largest && *Product <= Largest)
    return std::abs(*Product);
  const int Zeros = std::countr_zero(static_cast<uint64_t>(A)) +
                    std::countr_zero(static_cast<uint64_t>(B));
  return int64_t{1} << std::min(Zeros, 40);
}

SymbolId SymbolTable::product(SymbolId A, SymbolId B) {
  llvm::SmallVector<SymbolId, 2> Factors;
  for (SymbolId Id : {A, B}) {
    if (Symbols[Id].Factors.empty())
      Factors.push_back(Id);
    else
      Factors.append(Symbols[Id].Factors);
  }
  // Repeated squaring would double the list at each step.
  if (Factors.size() > 8)
    Factors = {A, B};
  llvm::sort(Factors);
  return intern(
      llvm::hash_combine('*', llvm::hash_combine_range(Factors)), [&] {
        const Symbol &X = Symbols[A];
        const Symbol &Y = Symbols[B];
        const bool Named = !X.Name.empty() && !Y.Name.empty() &&
                           X.Name.size() + Y.Name.size() < 48;
        return Symbol{.Name = Named ? X.Name + "*" + Y.Name : "",
                      .From = X.From | Y.From,
                      .Multiple = productOfMultiples(X.Multiple, Y.Multiple),
                      .Bounds = X.Bounds * Y.Bounds,
                      .Typical = wrappingMul(X.Typical, Y.Typical),
                      .Factors = Factors,
                      .Leaves = X.Leaves | Y.Leaves};
      });
}

int64_t SymbolTable::standIn(SymbolId Id) const {
  const Symbol &S = Symbols[Id];
  if (S.IsAllocation)
    return largeValue(Id) << 24;
  return S.Bounds.within(-1024, 1024) ? S.Typical : largeValue(Id);
}

} // namespace warplint
