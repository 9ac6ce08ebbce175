// The few settings of a compiler's command line that change our answer.

#ifndef WARPLINT_PROJECT_COMPILERFLAGS_H
#define WARPLINT_PROJECT_COMPILERFLAGS_H

#include "warplint/Core/SourceFacts.h"

#include <optional>
#include <string>
#include <vector>

namespace warplint {

struct FlagArch {
  /// "sm_90a", "gfx942", a card, or "native", "all" or "all-major".
  std::string Name;
  /// What the source is preprocessed for, if that differs: "sm_80" for
  /// `arch=compute_80,code=sm_86`.
  std::string Virtual;

  bool operator==(const FlagArch &) const = default;
};

struct CompilerFlags {
  /// Allow-listed flags in Clang's spelling, with absolute paths.
  std::vector<std::string> Clang;
  /// The same, for one language only.
  std::vector<std::string> CxxOnly;
  std::vector<std::string> OpenCLOnly;
  /// The same, which do not count if they were for nvcc's host compiler.
  std::vector<std::string> DeviceOnly;
  /// Where the C++ library is: `--sysroot`, `--gcc-toolchain`,
  /// `--gcc-install-dir` and `-stdlib`.
  std::string SystemRoot;
  std::string GccToolchain;
  std::string GccInstallDir;
  std::string StandardLibrary;
  std::vector<FlagArch> Archs;
  /// From `-x`.
  std::optional<Language> Lang;
  /// "c++17", and "CL2.0".
  std::string Standard;
  std::string OpenCLStandard;
  std::optional<unsigned> MaxRegisters;
  std::optional<bool> FastMath;
  /// `-mwavefrontsize64`.
  std::optional<bool> Wave64;
  /// `-G`, unless `-dopt=on` restores optimisation.
  bool Unoptimised = false;
  /// Device code is linked with that of other files.
  bool Relocatable = false;
  /// The root of the CUDA toolkit that the command uses.
  std::string Toolkit;
  /// Words that neither compiler is known to take, in the order met.
  std::vector<std::string> Unknown;
  /// Those that the user wrote for us, and that have no effect.
  std::vector<std::string> Ignored;

  /// What Clang gets for a file in \p In. A flag that names a library which is
  /// not on this machine is left out, with a remark.
  std::vector<std::string> forClang(Language In,
                                    std::vector<std::string> &Remarks) const;

  /// Adds the flags of \p Stronger, whose single-valued settings win.
  void overlay(const CompilerFlags &Stronger);
  /// Those for the user's own headers, and not the system's.
  std::vector<std::string> includeDirs() const;
  std::vector<std::string> systemDirs() const;

  bool operator==(const CompilerFlags &) const = default;
};

} // namespace warplint

#endif
