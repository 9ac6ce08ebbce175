// The preprocessor's conditions in and around a function, read from the text,
// since the compiler keeps nothing of a branch that it skips.

#ifndef WARPLINT_DRIVER_ARCH_GUARDS_H
#define WARPLINT_DRIVER_ARCH_GUARDS_H

#include "warplint/Driver/Edits.h"

#include <set>

namespace warplint {

/// An `#if` with all its branches, or a line of code that tests the target.
struct Guard {
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// The compute capabilities at which its conditions may change.
  std::set<unsigned> Capabilities;
  bool HoldsKernel = false;
  /// One of its own branches has an `#error`.
  bool HoldsError = false;
};

/// Those that \p Text speaks of: 90 for `__CUDA_ARCH__ >= 900` or `SM90A`, and
/// 91 for `__CUDA_ARCH__ > 900`.
std::set<unsigned> capabilitiesIn(llvm::StringRef Text);

/// Reads each file once. One that cannot be read has no guards.
class GuardIndex {
public:
  explicit GuardIndex(const FileTexts &Overlays) : Overlays(Overlays) {}

  const std::vector<Guard> &guardsIn(const std::string &Path);

  /// The line that closes the brace which \p Line opens; else \p Line.
  unsigned endOfBody(const std::string &Path, unsigned Line);

private:
  struct File {
    std::string Text;
    std::vector<llvm::StringRef> Lines;
    std::vector<Guard> Guards;
  };
  const File &read(const std::string &Path);

  const FileTexts &Overlays;
  std::map<std::string, File> Files;
};

} // namespace warplint

#endif
