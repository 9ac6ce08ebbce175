// Paths as reports show them.

#ifndef WARPLINT_DRIVER_RESULTS_PATHSHORTENER_H
#define WARPLINT_DRIVER_RESULTS_PATHSHORTENER_H

#include "warplint/Core/Results.h"

#include "llvm/ADT/StringRef.h"

namespace warplint {

/// Spells paths relative to a working folder, where they lie under it.
class PathShortener {
public:
  explicit PathShortener(llvm::StringRef WorkingDir);

  std::string shorten(llvm::StringRef Path) const;
  /// Every path in \p All, those that errors quote too.
  void shortenAll(Results &All) const;

private:
  void shortenQuoted(std::string &Text) const;

  /// The folder as it was given and with its links resolved, since a compile
  /// command may use either.
  std::vector<std::string> Spellings;
};

} // namespace warplint

#endif
