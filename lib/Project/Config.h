// The contents of a .warplint.yaml. docs/configuration.md has the format.

#ifndef WARPLINT_PROJECT_CONFIG_H
#define WARPLINT_PROJECT_CONFIG_H

#include "CompilerFlags.h"
#include "warplint/Project/Job.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace warplint {

/// Of two in one folder, the first is read.
inline constexpr llvm::StringRef ConfigFileNames[] = {".warplint.yaml",
                                                      ".warplint.yml"};

/// What may differ from path to path.
struct PathSettings {
  /// With `arch` and `prepend` among them.
  CompilerFlags Flags;
  std::optional<HeaderMode> Headers;
  CheckOptions Checks;
  Budget Limits;
};

struct Config {
  struct Override {
    PathPatterns Paths;
    PathSettings Settings;
  };

  PathSettings Defaults;
  std::vector<Override> Overrides;
  PathPatterns Exclude;
  std::vector<KernelSettings> Kernels;

  /// The defaults, under every override that covers \p Path, in their order.
  PathSettings settingsFor(llvm::StringRef Path) const;
};

/// \p Path is absolute. The error starts with the place of the first mistake.
llvm::Expected<Config> parseConfig(llvm::StringRef Text, llvm::StringRef Path);

} // namespace warplint

#endif
