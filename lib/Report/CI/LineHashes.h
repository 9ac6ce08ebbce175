// SARIF's `primaryLocationLineHash`, by which GitHub follows an alert.

#ifndef WARPLINT_REPORT_CI_LINEHASHES_H
#define WARPLINT_REPORT_CI_LINEHASHES_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

/// One for each line. They are those of GitHub's upload action, which warns of
/// any other.
std::vector<std::string> lineHashesOf(llvm::StringRef Bytes);

} // namespace warplint

#endif
