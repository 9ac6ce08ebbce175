// A baseline's entries to the text of its file, and back.

#ifndef WARPLINT_LIB_DRIVER_RESULTS_BASELINEFILE_H
#define WARPLINT_LIB_DRIVER_RESULTS_BASELINEFILE_H

#include "warplint/Driver/Baseline.h"

#include "llvm/ADT/ArrayRef.h"

namespace warplint {

llvm::Expected<std::vector<Baseline::Entry>>
parseBaseline(llvm::StringRef Text);

/// An entry a line, so that version control can merge two changes.
std::string printBaseline(llvm::ArrayRef<Baseline::Entry> Entries);

} // namespace warplint

#endif
