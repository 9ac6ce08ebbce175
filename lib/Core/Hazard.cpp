#include "warplint/Core/Hazard.h"

#include "warplint/Core/RuleNames.h"

namespace warplint {

std::string_view ruleOf(Hazard::Kind Is) {
  using enum Hazard::Kind;
  return Is <= FenceRace       ? rules::DataRace
         : Is <= RowOverrun    ? rules::OutOfBounds
         : Is == Misaligned    ? rules::MisalignedAccess
         : Is == Uninitialized ? rules::UninitializedRead
         : Is <= AbsentSource  ? rules::ShuffleMask
         : Is <= Narrowed      ? rules::IndexOverflow
         : Is <= NarrowShift   ? rules::WarpSizeAssumption
                               : rules::AsyncHazard;
}

} // namespace warplint
