// Walks folders, as git sees them.

#ifndef WARPLINT_SUPPORT_FOLDERS_H
#define WARPLINT_SUPPORT_FOLDERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// The nearest folder, from \p Folder upwards, that holds \p Name.
std::optional<std::string> folderHolding(llvm::StringRef Name,
                                         llvm::StringRef Folder);

enum class EntryKind { File, Folder, UnreadableFolder };

/// Visits what is under the absolute \p Root in the order of names, except
/// hidden folders, links to folders and what git ignores and does not track. A
/// folder is entered if \p Visit returns true for it.
void walkFolder(
    const std::string &Root,
    llvm::function_ref<bool(const std::string &Path, EntryKind Kind)> Visit);

/// The top of the work tree that \p Folder lies in, or of its superproject.
std::optional<std::string> repositoryAround(llvm::StringRef Folder);

/// The files that walkFolder visits, or the first of them in a vast tree.
std::vector<std::string> filesUnder(const std::string &Root);

/// The top of the project that \p Folder lies in: its repository, or what looks
/// like an unpacked one.
std::string projectAround(llvm::StringRef Folder);

} // namespace warplint

#endif
