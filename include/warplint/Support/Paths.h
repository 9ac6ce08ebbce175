// Arithmetic on absolute paths.

#ifndef WARPLINT_SUPPORT_PATHS_H
#define WARPLINT_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace warplint {

/// \p Path as seen from the absolute folder \p Base, with no `.` or `..`.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base);

/// With links resolved, for comparing. A path that does not exist is kept.
std::string realPath(llvm::StringRef Path);

/// What follows \p Folder and a slash in \p Path, if it lies under it.
std::optional<llvm::StringRef> pathUnder(llvm::StringRef Path,
                                         llvm::StringRef Folder);

/// How many leading components two paths share.
size_t commonDepth(llvm::StringRef A, llvm::StringRef B);

} // namespace warplint

#endif
