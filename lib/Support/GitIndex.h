// Which files git tracks, read from its index.

#ifndef WARPLINT_SUPPORT_GITINDEX_H
#define WARPLINT_SUPPORT_GITINDEX_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

/// The folder that a work tree's `.git` is, or names.
std::string gitFolderOf(llvm::StringRef WorkTree);

/// Relative to \p WorkTree, and sorted. None if there is no index to read.
std::vector<std::string> trackedFiles(llvm::StringRef WorkTree);

} // namespace warplint

#endif
