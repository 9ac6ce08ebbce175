// Where Clang's own headers, CCCL and a CUDA toolkit are. Nothing is ever run.

#include "Setup/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace warplint {
namespace {

bool isFile(InputLog &Inputs, const Twine &Path) {
  return Inputs.ask(Question::Type, Path.str()) == "file";
}

bool isToolkit(InputLog &Inputs, StringRef Root) {
  return !Root.empty() && isFile(Inputs, Root + "/include/cuda_runtime.h") &&
         isFile(Inputs, Root + "/include/driver_types.h");
}

std::string absolute(StringRef Path) {
  SmallString<256> Result = Path;
  if (!sys::fs::make_absolute(Result))
    sys::path::remove_dots(Result);
  return std::string(Result);
}

std::string rootOfNvcc(InputLog &Inputs) {
  return parent_path(parent_path(Inputs.ask(Question::Program, "nvcc"))).str();
}

} // namespace

std::string privateFolder() {
  static int Anchor;
  const std::string Program = sys::fs::getMainExecutable("warplint", &Anchor);
  return (parent_path(parent_path(Program)) + "/lib/warplint").str();
}

Expected<std::string> findResourceDir() {
  const std::string Packaged = privateFolder() + "/clang";
  const std::string BuiltWith = WARPLINT_CLANG_RESOURCE_DIR;
  for (const std::string &Folder : {Packaged, BuiltWith})
    if (sys::fs::exists(Folder + "/include/stddef.h"))
      return Folder;
  return createStringError("Clang's own headers are in neither " + Packaged +
                           " nor " + BuiltWith +
                           "; install Clang 22, or install warplint again");
}

std::string systemHeaderFolder() { return privateFolder() + "/include/system"; }

std::optional<std::string> findCccl(InputLog &Inputs) {
  std::string Folder = privateFolder() + "/include/cccl";
  if (!isFile(Inputs, Folder + "/cub/cub.cuh"))
    return std::nullopt;
  return Folder;
}

bool isCcclHeader(StringRef Name) {
  return Name.contains('/') &&
         is_contained({"cccl", "cub", "cuda", "nv", "thrust"},
                      Name.split('/').first);
}

std::optional<std::string> toolkitOwning(StringRef Folder, InputLog &Inputs) {
  const std::string Real = Inputs.ask(Question::RealPath, Folder);
  StringRef Include = Real;
  Include.consume_back("/cccl");
  if (!Include.consume_back("/include") || !isToolkit(Inputs, Include))
    return std::nullopt;
  return Include.str();
}

std::optional<std::string> findToolkit(StringRef Hint, InputLog &Inputs) {
  const auto Variable = [&](StringRef Name) {
    return Inputs.ask(Question::Variable, Name);
  };
  std::vector<std::string> Roots = {Variable("CUDA_HOME")};
  if (Roots.front().empty())
    Roots = {Hint.str(), Variable("CUDA_PATH"), Variable("CUDA_ROOT"),
             rootOfNvcc(Inputs), "/usr/local/cuda"};
  for (const std::string &Root : Roots)
    // conda keeps the headers apart from the programs.
    for (StringRef Target :
         {"", "/targets/x86_64-linux", "/targets/sbsa-linux"})
      if (!Root.empty() && isToolkit(Inputs, Root + Target.str()))
        return absolute(Root + Target.str());
  return std::nullopt;
}

} // namespace warplint
