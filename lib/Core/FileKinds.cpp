#include "warplint/Core/FileKinds.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace warplint {

using llvm::StringRef;
namespace path = llvm::sys::path;

std::optional<Language> languageOfName(StringRef Path) {
  return llvm::StringSwitch<std::optional<Language>>(path::extension(Path))
      .CaseLower(".cu", Language::Cuda)
      .CaseLower(".cuh", Language::Cuda)
      .CaseLower(".cl", Language::OpenCL)
      .CaseLower(".hip", Language::Hip)
      .Default(std::nullopt);
}

bool isHeaderName(StringRef Path) {
  return llvm::is_contained({".cuh", ".h", ".hpp", ".hh", ".hxx", ".h++",
                             ".inl", ".inc", ".ipp", ".tpp", ".clh"},
                            path::extension(Path).lower());
}

} // namespace warplint
