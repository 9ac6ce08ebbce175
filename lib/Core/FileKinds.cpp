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

bool isHostSourceName(StringRef Path) {
  return llvm::is_contained({".c", ".cpp", ".cc", ".cxx", ".c++"},
                            path::extension(Path).lower());
}

bool isPythonName(StringRef Path) {
  return path::extension(Path).equals_insensitive(".py");
}

bool mayHoldOpenCL(StringRef Path) {
  return isHeaderName(Path) ||
         llvm::is_contained({".cl", ".opencl", ".ocl", ".clc", ".kernel"},
                            path::extension(Path).lower());
}

bool isOtherSourceName(StringRef Path) {
  return llvm::is_contained(
      {".cs",    ".d",     ".f90",    ".go",  ".hs",  ".in", ".ipynb", ".j2",
       ".java",  ".jinja", ".jinja2", ".jl",  ".js",  ".kt", ".lua",   ".m",
       ".mako",  ".ml",    ".mm",     ".nim", ".pyx", ".r",  ".rb",    ".rs",
       ".scala", ".swift", ".tmpl",   ".ts",  ".zig"},
      path::extension(Path).lower());
}

} // namespace warplint
