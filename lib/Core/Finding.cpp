#include "warplint/Core/Finding.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {

void Finding::addOccurrences(const std::vector<Occurrence> &More) {
  llvm::append_range(Occurrences, More);
  llvm::sort(Occurrences);
  Occurrences.erase(llvm::unique(Occurrences), Occurrences.end());
}

} // namespace warplint
