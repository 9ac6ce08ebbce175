// Answers the names of PyTorch's and pybind11's headers with our stand-ins.

#include "Setup/StandIns.h"

#include "Setup/SourceFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

struct StandIn {
  /// How the header's name begins.
  StringLiteral Start;
  /// Files of lib/Headers/stubs/warplint_torch, with spaces between. None for a
  /// header that is better reported as missing.
  StringLiteral Parts;
};

/// The first that matches counts.
constexpr StandIn StandIns[] = {
    {"ATen/cuda/Atomic.", "atomics numerics"},
    {"ATen/cuda/CUDAApplyUtils.", "atomics blas indexing numerics"},
    {"ATen/cuda/CUDAGeneratorImpl.", "philox"},
    {"ATen/cuda/CUDAGraph", "blas philox"},
    {"ATen/cuda/Philox", "philox"},
    {"ATen/cuda/DeviceUtils.", "warp"},
    {"ATen/cuda/NumericLimits.", "numerics"},
    {"ATen/cuda/cub", ""},
    {"ATen/cuda/detail/KernelUtils.", "kernel_loop"},
    {"ATen/cuda/detail/Philox", "philox"},
    {"ATen/cuda/detail/UnpackRaw.", "philox"},
    {"ATen/cuda/detail/IndexUtils.", "indexing"},
    {"ATen/cuda/detail/TensorInfo.", "indexing"},
    {"ATen/cuda/detail/", ""},
    {"ATen/cuda/", "blas"},
    {"ATen/native/cuda/KernelUtils.", "atomics numerics"},
    {"ATen/native/cuda/MemoryAccess.", "indexing"},
    {"ATen/native/cuda/block_reduce.", "numerics warp"},
    {"ATen/native/", ""},
    {"ATen/cudnn/", ""},
    {"ATen/hip/", ""},
    {"ATen/CUDAGenerator", "philox"},
    {"ATen/core/PhiloxRNGEngine.", "philox"},
    {"ATen/core/Array.", "indexing"},
    {"ATen/", "library numerics"},
    {"THC/THCAtomics.", "atomics numerics"},
    {"THC/THCDeviceUtils.", "thc warp"},
    {"THC/THC.", "blas thc"},
    {"THC/THCGeneral.", "blas thc"},
    {"c10/hip/", ""},
    {"c10/macros/cmake_macros.", ""},
    {"c10/macros/", "macros"},
    {"c10/util/BFloat16.", "floats"},
    {"c10/util/Float8_", "floats"},
    {"c10/util/Half.", "complex"},
    {"c10/", "streams numerics"},
    {"pybind11/", "pybind"},
    {"torch/all.", "library numerics"},
    {"torch/autograd.", "library numerics"},
    {"torch/csrc/autograd/", "library numerics"},
    {"torch/csrc/inductor/aoti_torch/c/", "stable"},
    {"torch/csrc/stable/", "stable"},
    {"torch/csrc/utils/pybind.", "extension numerics"},
    {"torch/cuda.", "streams"},
    {"torch/custom_class.", "library numerics"},
    {"torch/extension.", "extension numerics"},
    {"torch/headeronly/cuda/", "atomics"},
    {"torch/headeronly/", "accessor dispatch numerics"},
    {"torch/library.", "library numerics"},
    {"torch/nn/functional.", "library numerics"},
    {"torch/python.", "extension numerics"},
    {"torch/script.", "library numerics"},
    {"torch/serialize/", "library numerics"},
    // In an extension's build, it includes torch/extension.h.
    {"torch/torch.", "extension numerics"},
    {"torch/types.", "library numerics"},
    {"torch/version.", "macros"},
};

StringRef partsOf(StringRef Name) {
  const auto *Found = find_if(StandIns, [&](const StandIn &Each) {
    return Name.starts_with(Each.Start);
  });
  return Found == std::end(StandIns) ? StringRef() : StringRef(Found->Parts);
}

std::string textFor(StringRef Parts) {
  // Only PyTorch itself has this one. Our types must not meet its own where a
  // file asks for a header that its version lacks.
  std::string Text = "#if !__has_include(<c10/macros/cmake_macros.h>)\n";
  for (StringRef Part : split(Parts, ' '))
    Text += ("#include <warplint_torch/" + Part + ".h>\n").str();
  return Text + "#endif\n";
}

class StandInFiles : public vfs::ProxyFileSystem {
public:
  explicit StandInFiles(
      const IntrusiveRefCntPtr<vfs::InMemoryFileSystem> &Builtin)
      : ProxyFileSystem(Builtin), Builtin(*Builtin) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    provide(Path.str());
    return ProxyFileSystem::status(Path);
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    provide(Path.str());
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  void provide(StringRef Path) {
    StringRef Name = Path;
    if (!Name.consume_front(BuiltinRoot) || !Name.consume_front("/stubs/") ||
        Builtin.exists(Path))
      return;
    // Clang asks for a header's folder first.
    if (!sys::path::has_extension(Name))
      Builtin.addFile(Path, 0, MemoryBuffer::getMemBuffer(""), std::nullopt,
                      std::nullopt, sys::fs::file_type::directory_file);
    else if (const StringRef Parts = partsOf(Name); !Parts.empty())
      Builtin.addFile(Path, 0,
                      MemoryBuffer::getMemBufferCopy(textFor(Parts), Name));
  }

  vfs::InMemoryFileSystem &Builtin;
};

} // namespace

bool hasStandIn(StringRef Name) { return !partsOf(Name).empty(); }

IntrusiveRefCntPtr<vfs::FileSystem>
withStandIns(const IntrusiveRefCntPtr<vfs::InMemoryFileSystem> &Builtin) {
  return makeIntrusiveRefCnt<StandInFiles>(Builtin);
}

} // namespace warplint
