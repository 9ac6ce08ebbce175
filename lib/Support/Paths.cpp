#include "warplint/Support/Paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <algorithm>

namespace warplint {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base) {
  llvm::SmallString<256> Whole(path::is_absolute(Path) ? "" : Base);
  path::append(Whole, Path);
  llvm::SmallString<256> Tidy = Whole;
  path::remove_dots(Tidy, /*remove_dot_dot=*/true);
  // After a link, `..` leads elsewhere than it seems to.
  if (Whole.str().contains("..") && fs::exists(Whole) &&
      !fs::equivalent(Whole, Tidy))
    return realPath(Whole);
  return std::string(Tidy);
}

std::string realPath(llvm::StringRef Path) {
  llvm::SmallString<256> Real;
  return fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

std::optional<llvm::StringRef> pathUnder(llvm::StringRef Path,
                                         llvm::StringRef Folder) {
  if (Path.consume_front(Folder.rtrim('/')) && Path.consume_front("/"))
    return Path;
  return std::nullopt;
}

size_t commonDepth(llvm::StringRef A, llvm::StringRef B) {
  auto Differs = std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first;
  return std::count(A.begin(), Differs, '/');
}

} // namespace warplint
