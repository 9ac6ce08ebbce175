// The accesses behind `wmma.load` and `wmma.store`.

#ifndef WARPLINT_ANALYSIS_PREPARE_PTX_FRAGMENTS_H
#define WARPLINT_ANALYSIS_PREPARE_PTX_FRAGMENTS_H

#include "Prepare/Builtins.h"
#include "Prepare/Ptx/Parser.h"

namespace warplint::ptx {

struct MatrixShape {
  unsigned M = 0;
  unsigned N = 0;
  unsigned K = 0;
};

/// From a word like "m16n16k16".
std::optional<MatrixShape> shapeOf(const Statement &Own);

/// A fragment's tile as it lies in memory: lines of consecutive elements.
struct Tile {
  unsigned NumLines = 0;
  unsigned LineBytes = 0;
  unsigned ElementBits = 0;
  bool IsAccumulator = false;
  /// Lines run along k for A and B, and along n for the accumulator.
  bool IsNatural = false;
};

std::optional<Tile> tileOf(const Statement &Own);

/// \p Whole is to the tile's first byte. \p Stride counts elements, and is null
/// if the lines have no gaps.
void markFragment(llvm::IRBuilderBase &B, const Tile &Shape,
                  const MarkedAccess &Whole, llvm::Value *Stride);

} // namespace warplint::ptx

#endif
