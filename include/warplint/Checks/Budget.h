// The limits that a project sets on a kernel's resources.

#ifndef WARPLINT_CHECKS_BUDGET_H
#define WARPLINT_CHECKS_BUDGET_H

#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <map>
#include <optional>

namespace warplint {

enum class BudgetItem {
  Registers,
  SpillBytes,
  LocalBytes,
  SharedBytes,
  MinOccupancy
};
template <> struct Names<BudgetItem> {
  static constexpr std::string_view List[] = {"registers", "spill-bytes",
                                              "local-bytes", "shared-bytes",
                                              "min-occupancy"};
};

struct BudgetLimit {
  /// A count, or a fraction for occupancy. Nothing lifts an earlier limit.
  std::optional<double> Amount;
  /// Its place in the configuration.
  Span Where;
};

using Budget = std::map<BudgetItem, BudgetLimit>;

} // namespace warplint

#endif
