// This is the one allow-list: an option reaches Clang only through an effect
// named here. So no plugin, configuration file or output path ever does.

#include "FlagTable.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;

struct NvccOption {
  StringRef Long;
  StringRef Short;
  bool TakesValue;
  Effect Does;
};

constexpr NvccOption NvccOptions[] = {
#define NVCC_OPTION(Long, Short, TakesValue, Does)                             \
  {Long, Short, TakesValue, Effect::Does},
#include "NvccOptions.def"
};

enum class Form {
  Alone,
  /// `-std=c++17`.
  Joined,
  /// `-Xclang -load`.
  Separate,
  /// `-Idir` or `-I dir`.
  JoinedOrSeparate
};

struct ClangOption {
  StringRef Name;
  Form Takes;
  Effect Does = Effect::None;
};

/// The first match counts, so a name comes before any that it starts with.
constexpr ClangOption ClangOptions[] = {
    {"-D", Form::JoinedOrSeparate, Effect::Define},
    {"-U", Form::JoinedOrSeparate, Effect::Undefine},
    {"-I", Form::JoinedOrSeparate, Effect::IncludeDir},
    {"--include-directory=", Form::Joined, Effect::IncludeDir},
    {"-isystem", Form::JoinedOrSeparate, Effect::SystemDir},
    {"-iquote", Form::JoinedOrSeparate, Effect::QuoteDir},
    {"-idirafter", Form::JoinedOrSeparate, Effect::AfterDir},
    {"-include-pch", Form::Separate},
    {"-include", Form::JoinedOrSeparate, Effect::Include},
    {"--include=", Form::Joined, Effect::Include},
    {"-imacros", Form::JoinedOrSeparate, Effect::IncludeMacros},
    {"-Wp,", Form::Joined, Effect::PreprocessorFlags},
    {"-x", Form::JoinedOrSeparate, Effect::Language},
    {"-std=", Form::Joined, Effect::Standard},
    {"--std=", Form::Joined, Effect::Standard},
    {"-cl-std=", Form::Joined, Effect::OpenCLStandard},
    {"-ftemplate-depth=", Form::Joined, Effect::TemplateDepth},

    {"--offload-arch=", Form::Joined, Effect::OffloadArchs},
    {"--cuda-gpu-arch=", Form::Joined, Effect::OffloadArchs},
    {"--amdgpu-target=", Form::Joined, Effect::OffloadArchs},
    {"--no-offload-arch=", Form::Joined, Effect::NoOffloadArchs},
    {"--no-cuda-gpu-arch=", Form::Joined, Effect::NoOffloadArchs},
    {"--cuda-path=", Form::Joined, Effect::ToolkitRoot},
    {"-Xcuda-ptxas", Form::Separate, Effect::PtxasFlags},
    {"-Xarch_device", Form::Alone},
    {"-cl-nv-maxrregcount=", Form::Joined, Effect::MaxRegisters},
    {"-fgpu-rdc", Form::Alone, Effect::Relocatable},
    {"-fcuda-rdc", Form::Alone, Effect::Relocatable},
    {"-fgpu-default-stream=", Form::Joined, Effect::DefaultStream},
    {"--cuda-noopt-device-debug", Form::Alone, Effect::DeviceDebug},
    {"-mwavefrontsize64", Form::Alone, Effect::Wave64},
    {"-mno-wavefrontsize64", Form::Alone, Effect::NoWave64},
    {"-ffast-math", Form::Alone, Effect::FastMath},
    {"-Ofast", Form::Alone, Effect::FastMath},
    {"-fno-fast-math", Form::Alone, Effect::NoFastMath},
    {"-cl-fast-relaxed-math", Form::Alone, Effect::FastMath},

    {"-fsigned-char", Form::Alone, Effect::Pass},
    {"-funsigned-char", Form::Alone, Effect::Pass},
    {"-fms-extensions", Form::Alone, Effect::Pass},
    {"-fconstexpr-depth=", Form::Joined, Effect::PassInCxx},
    {"-fconstexpr-steps=", Form::Joined, Effect::PassInCxx},
    {"-fshort-enums", Form::Alone, Effect::Pass},
    {"-cl-ext=", Form::Joined, Effect::PassInOpenCL},
    {"-cl-single-precision-constant", Form::Alone, Effect::PassInOpenCL},
    {"-cl-finite-math-only", Form::Alone, Effect::PassInOpenCL},
    {"-cl-unsafe-math-optimizations", Form::Alone, Effect::PassInOpenCL},
    {"-cl-mad-enable", Form::Alone, Effect::PassInOpenCL},
    {"-cl-no-signed-zeros", Form::Alone, Effect::PassInOpenCL},
    {"-cl-denorms-are-zero", Form::Alone, Effect::PassInOpenCL},
    {"--no-system-header-prefix=", Form::Joined, Effect::Pass},
    {"-nostdinc++", Form::Alone, Effect::PassInCxx},
    {"-fgpu-flush-denormals-to-zero", Form::Alone, Effect::PassInCxx},
    {"-fgpu-approx-transcendentals", Form::Alone, Effect::PassInCxx},
    {"-fwrapv", Form::Alone, Effect::PassToDevice},
    {"-fno-wrapv", Form::Alone, Effect::PassToDevice},
    {"-fstrict-aliasing", Form::Alone, Effect::PassToDevice},
    {"-fno-strict-aliasing", Form::Alone, Effect::PassToDevice},
    {"-ffp-contract=", Form::Joined, Effect::PassToDevice},

    {"--sysroot=", Form::Joined, Effect::SystemRoot},
    {"--sysroot", Form::Separate, Effect::SystemRoot},
    {"--gcc-toolchain=", Form::Joined, Effect::GccToolchain},
    {"--gcc-install-dir=", Form::Joined, Effect::GccInstallDir},
    {"-stdlib=", Form::Joined, Effect::StandardLibrary},

    // Their value may look like a flag of its own.
    {"-Xclang", Form::Separate},
    {"-Xarch_host", Form::Separate},
    {"-Xlinker", Form::Separate},
    {"-Xassembler", Form::Separate},
    {"-Xpreprocessor", Form::Separate},
    {"-Xcuda-fatbinary", Form::Separate},
    {"-Xoffload-linker", Form::Separate},
    {"-mllvm", Form::Separate},
    {"-target", Form::Separate},
    {"--config", Form::Separate},
    {"-isysroot", Form::JoinedOrSeparate},
    {"-B", Form::JoinedOrSeparate},
    {"-MF", Form::JoinedOrSeparate},
    {"-MT", Form::JoinedOrSeparate},
    {"-MQ", Form::JoinedOrSeparate},
    {"-o", Form::JoinedOrSeparate},
};

/// Families of host and Clang options that leave device code as it is.
constexpr StringRef IgnoredPrefixes[] = {
    "-W",     "-f",        "-m",        "-g",      "-O",        "-L",
    "-l",     "-M",        "-Q",        "-cl-",    "-no",       "-pedantic",
    "-pipe",  "-pthread",  "-static",   "--cuda-", "--hip-",    "--offload",
    "--gpu-", "--rocm-",   "--gcc-",    "--no-",   "--target=", "--config=",
    "-X",     "-rdynamic", "--coverage"};

std::optional<FlagMatch> matchNvcc(StringRef Word) {
  const auto [Name, Value] = Word.split('=');
  const bool HasValue = Name.size() < Word.size();
  for (const NvccOption &Option : NvccOptions)
    if (Name == Option.Long || Name == Option.Short)
      return FlagMatch{Option.Does, Value, Option.TakesValue && !HasValue};
  return std::nullopt;
}

std::optional<FlagMatch> matchClang(StringRef Word) {
  for (const ClangOption &Option : ClangOptions) {
    const bool MayJoin =
        Option.Takes == Form::Joined || Option.Takes == Form::JoinedOrSeparate;
    if (Word == Option.Name)
      return FlagMatch{Option.Does, "",
                       Option.Takes == Form::Separate ||
                           Option.Takes == Form::JoinedOrSeparate};
    if (MayJoin && Word.starts_with(Option.Name))
      return FlagMatch{Option.Does, Word.substr(Option.Name.size())};
  }
  return std::nullopt;
}

/// `-t4` and `-t0`.
bool isThreadCount(StringRef Word) {
  unsigned Count = 0;
  return Word.consume_front("-t") && !Word.getAsInteger(10, Count);
}

} // namespace

std::optional<FlagMatch> matchFlag(StringRef Word, Dialect Spelling) {
  // To a host compiler these stand alone; to nvcc they take a value.
  const bool IsHostSwitch = Word == "-Werror" || Word == "-O";
  if (IsHostSwitch && Spelling != Dialect::Nvcc)
    return FlagMatch{};
  if (Spelling != Dialect::Clang)
    if (std::optional<FlagMatch> Found = matchNvcc(Word))
      return Found;
  if (std::optional<FlagMatch> Found = matchClang(Word)) {
    // nvcc hands these to the host compiler alone.
    if (Spelling == Dialect::Nvcc &&
        (Found->Does == Effect::FastMath || Found->Does == Effect::NoFastMath ||
         Found->Does == Effect::PassToDevice))
      Found->Does = Effect::None;
    return Found;
  }
  // hipcc hands nvcc's options on when it builds for NVIDIA.
  if (Spelling == Dialect::Clang && Word.size() > 2)
    if (std::optional<FlagMatch> Found = matchNvcc(Word))
      return Found;
  // A near miss of an option that matters should not pass for one of a family.
  const bool LooksLikeNvcc = Word.starts_with("-max") ||
                             Word.starts_with("-gen") ||
                             Word.starts_with("--gpu-arch");
  if (isThreadCount(Word) ||
      (!LooksLikeNvcc && llvm::any_of(IgnoredPrefixes, [&](StringRef Prefix) {
        return Word.starts_with(Prefix);
      })))
    return FlagMatch{};
  return std::nullopt;
}

std::vector<std::string_view> flagNames() {
  std::vector<std::string_view> All;
  for (const NvccOption &Option : NvccOptions)
    All.insert(All.end(), {Option.Long, Option.Short});
  for (const ClangOption &Option : ClangOptions)
    All.push_back(Option.Name.rtrim('='));
  return All;
}

} // namespace warplint
