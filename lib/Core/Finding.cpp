#include "warplint/Core/Finding.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace warplint {

std::tuple<Severity, double, double> Finding::rank() const {
  return {Level, Speedup.value_or(Level == Severity::Note ? 0 : INFINITY),
          Cost};
}

void Finding::addOccurrences(const std::vector<Occurrence> &More) {
  llvm::append_range(Occurrences, More);
  llvm::sort(Occurrences);
  Occurrences.erase(llvm::unique(Occurrences), Occurrences.end());
}

} // namespace warplint
