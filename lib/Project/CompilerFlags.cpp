#include "CompilerFlags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace warplint {
namespace {

using llvm::StringRef;
using llvm::sys::fs::is_directory;
using Words = std::vector<std::string>;

Words valuesOf(const Words &Line, llvm::ArrayRef<StringRef> Flags) {
  Words Values;
  for (size_t I = 0; I + 1 < Line.size(); ++I)
    if (llvm::is_contained(Flags, Line[I]))
      Values.push_back(Line[++I]);
  return Values;
}

/// A database may come from another machine, or name a library that only its
/// own compiler can find. Ours then serves better than none.
void addLibraryFlags(const CompilerFlags &Flags, Words &All, Words &Remarks) {
  const auto Add = [&](const char *Flag, const std::string &Value,
                       bool IsThere) {
    if (Value.empty())
      return false;
    if (IsThere)
      All.push_back(Flag + Value);
    else
      Remarks.push_back(
          Flag + Value +
          " leads to no C++ library on this machine, so it is ignored");
    return IsThere;
  };
  bool HasGcc = Add("--gcc-toolchain=", Flags.GccToolchain,
                    is_directory(Flags.GccToolchain + "/lib/gcc") ||
                        is_directory(Flags.GccToolchain + "/lib64/gcc"));
  HasGcc |= Add("--gcc-install-dir=", Flags.GccInstallDir,
                is_directory(Flags.GccInstallDir));
  const bool HasRoot =
      Add("--sysroot=", Flags.SystemRoot,
          is_directory(Flags.SystemRoot +
                       (HasGcc ? "/usr/include" : "/usr/include/c++")));
  const std::string Root = HasRoot ? Flags.SystemRoot : "";
  Add("-stdlib=", Flags.StandardLibrary,
      Flags.StandardLibrary != "libc++" ||
          is_directory(Root + "/usr/include/c++/v1") ||
          is_directory(Root + "/usr/local/include/c++/v1"));
}

} // namespace

Words CompilerFlags::forClang(Language In, Words &Remarks) const {
  Words All = Clang;
  llvm::append_range(All, DeviceOnly);
  const bool IsOpenCL = In == Language::OpenCL;
  llvm::append_range(All, IsOpenCL ? OpenCLOnly : CxxOnly);
  if (!IsOpenCL)
    addLibraryFlags(*this, All, Remarks);
  if (const std::string &Version = IsOpenCL ? OpenCLStandard : Standard;
      !Version.empty())
    All.push_back((IsOpenCL ? "-cl-std=" : "-std=") + Version);
  if (FastMath.value_or(false))
    All.emplace_back(IsOpenCL ? "-cl-fast-relaxed-math" : "-ffast-math");
  return All;
}

void CompilerFlags::overlay(const CompilerFlags &Stronger) {
  auto Take = [](auto &Mine, const auto &Theirs) {
    if (Theirs != std::remove_cvref_t<decltype(Theirs)>())
      Mine = Theirs;
  };
  llvm::append_range(Clang, Stronger.Clang);
  llvm::append_range(CxxOnly, Stronger.CxxOnly);
  llvm::append_range(OpenCLOnly, Stronger.OpenCLOnly);
  llvm::append_range(DeviceOnly, Stronger.DeviceOnly);
  llvm::append_range(Ignored, Stronger.Ignored);
  Take(SystemRoot, Stronger.SystemRoot);
  Take(GccToolchain, Stronger.GccToolchain);
  Take(GccInstallDir, Stronger.GccInstallDir);
  Take(StandardLibrary, Stronger.StandardLibrary);
  Take(Archs, Stronger.Archs);
  Take(Lang, Stronger.Lang);
  Take(Standard, Stronger.Standard);
  Take(OpenCLStandard, Stronger.OpenCLStandard);
  Take(MaxRegisters, Stronger.MaxRegisters);
  Take(Wave64, Stronger.Wave64);
  Take(FastMath, Stronger.FastMath);
  Take(Unoptimised, Stronger.Unoptimised);
  Take(Relocatable, Stronger.Relocatable);
  Take(Toolkit, Stronger.Toolkit);
}

Words CompilerFlags::includeDirs() const {
  return valuesOf(Clang, {"-I", "-iquote"});
}

Words CompilerFlags::systemDirs() const {
  return valuesOf(Clang, {"-isystem", "-idirafter"});
}

} // namespace warplint
