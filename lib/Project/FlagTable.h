// Recognises one option of nvcc or Clang, and says what it means to us.

#ifndef WARPLINT_PROJECT_FLAGTABLE_H
#define WARPLINT_PROJECT_FLAGTABLE_H

#include "TranslateFlags.h"

#include <optional>
#include <string_view>
#include <vector>

namespace warplint {

enum class Effect {
  None,
  /// Clang gets it as it is: always; in C++; in OpenCL; or unless it was meant
  /// for nvcc's host compiler.
  Pass,
  PassInCxx,
  PassInOpenCL,
  PassToDevice,
  SystemRoot,
  GccToolchain,
  GccInstallDir,
  StandardLibrary,
  Define,
  Undefine,
  Include,
  IncludeMacros,
  IncludeDir,
  SystemDir,
  QuoteDir,
  AfterDir,
  Language,
  Standard,
  OpenCLStandard,
  TemplateDepth,
  VirtualArch,
  RealArchs,
  GenerateCode,
  OffloadArchs,
  NoOffloadArchs,
  MaxRegisters,
  FastMath,
  NoFastMath,
  Wave64,
  NoWave64,
  DeviceDebug,
  DeviceOptimise,
  Relocatable,
  RelocatableIf,
  RelaxedConstexpr,
  ExtendedLambda,
  DefaultStream,
  ToolkitRoot,
  HostFlags,
  PreprocessorFlags,
  PtxasFlags,
  OptionsFile
};

struct FlagMatch {
  Effect Does = Effect::None;
  /// The value, if it is part of the same word.
  llvm::StringRef Value;
  bool TakesNextWord = false;
};

/// Nothing if \p Word is no option that we know of.
std::optional<FlagMatch> matchFlag(llvm::StringRef Word, Dialect Spelling);

/// The names to suggest for a misspelt flag.
std::vector<std::string_view> flagNames();

} // namespace warplint

#endif
