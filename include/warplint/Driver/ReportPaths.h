// Changes where a report's paths start from.

#ifndef WARPLINT_DRIVER_REPORTPATHS_H
#define WARPLINT_DRIVER_REPORTPATHS_H

#include "warplint/Core/Results.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

/// Replaces the path of every file and place. \p Change is asked once for each.
void changePaths(Results &All,
                 llvm::function_ref<std::string(llvm::StringRef)> Change);

/// Results::Folder for a run in \p WorkingDir.
std::string folderInRepository(llvm::StringRef WorkingDir);

/// Makes the paths that start from \p Base start from \p NewBase, if they lie
/// under it, and else absolute.
void rebasePaths(Results &All, llvm::StringRef Base, llvm::StringRef NewBase);

} // namespace warplint

#endif
