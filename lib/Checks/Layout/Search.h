// Other layouts for a shared array, and what its requests would cost in them.

#ifndef WARPLINT_CHECKS_LAYOUT_SEARCH_H
#define WARPLINT_CHECKS_LAYOUT_SEARCH_H

#include "warplint/Checks/Checks.h"

namespace warplint {

/// Either a padding or a swizzle.
struct Layout {
  /// Elements added to each row.
  unsigned Padding = 0;
  /// The last index becomes `j ^ (((i >> Shift) & Mask) << Scale)`, where i is
  /// the index before it. In a flat array, i is j itself.
  unsigned Shift = 0;
  unsigned Mask = 0;
  unsigned Scale = 0;
};

/// One array in one kernel.
struct ArrayUse {
  const CheckedKernel *Kernel = nullptr;
  const SharedArray *Array = nullptr;
  std::vector<const Access *> Accesses;
};

/// Of the array declared at \p Declaration: in every kernel, instantiation and
/// launch that touches it.
std::vector<ArrayUse> findUses(const Span &Declaration,
                               llvm::ArrayRef<CheckedKernel> Kernels);

/// In elements.
inline constexpr unsigned MostPadding = 32;

struct LayoutKinds {
  bool Paddings = true;
  bool Swizzles = true;
};

/// The best padding and the best swizzle, the better first. Each saves most of
/// the wavefronts that conflicts cost, splits no access, and leaves room for as
/// many blocks.
std::vector<Layout> searchLayouts(llvm::ArrayRef<ArrayUse> Uses,
                                  const LayoutKinds &Wanted);

/// How far the static arrays of \p Kernel may grow before it does not build,
/// or its launch or its opt-in to dynamic shared memory is refused.
uint64_t mostStaticBytes(const CheckedKernel &Kernel);

} // namespace warplint

#endif
