// The flags that a Python extension's setup.py gives its CUDA files.

#ifndef WARPLINT_PROJECT_SETUPSCRIPT_H
#define WARPLINT_PROJECT_SETUPSCRIPT_H

#include "CompilerFlags.h"
#include "Python/Extensions.h"

#include <map>

namespace warplint {

/// Reads each script once, and never runs one.
class SetupScripts {
public:
  /// Those that may build \p Source, nearest first. It looks at the disk anew.
  static std::vector<std::string> around(llvm::StringRef Source);

  /// Puts the flags of the extension that builds \p Source beneath \p Flags,
  /// and returns remarks that say what was read. A script that cannot be read
  /// changes nothing.
  std::vector<std::string> addFlags(const std::string &Source,
                                    CompilerFlags &Flags);

private:
  struct Script {
    std::vector<python::Extension> Extensions;
    /// Why it was not read, if it seems to build CUDA.
    std::string Problem;
  };

  const Script &load(const std::string &Path);

  std::map<std::string, Script> Scripts;
};

} // namespace warplint

#endif
