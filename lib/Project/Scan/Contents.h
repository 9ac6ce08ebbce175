// Tells by a file's text whether it holds kernels, and in what form.

#ifndef WARPLINT_PROJECT_SCAN_CONTENTS_H
#define WARPLINT_PROJECT_SCAN_CONTENTS_H

#include "Scan/Embedded.h"

namespace warplint::scan {

struct Contents {
  /// Its own code defines or launches kernels, in this language.
  std::optional<Language> Code;
  /// Those that its own code defines.
  Names Kernels;
  std::vector<EmbeddedProgram> Programs;
  /// Why it holds kernels that cannot be read, if it does.
  std::string PassedOver;

  bool holdsKernels() const {
    return Code || !Programs.empty() || !PassedOver.empty();
  }
};

/// Whether files of that name are looked into.
bool isScanned(llvm::StringRef Path);

/// With a line feed ending each line, and every other byte in its place. Empty
/// if the file cannot be read, or is too large to be source.
std::string readForScan(const std::string &Path);
std::string tidyForScan(std::string Text);

/// It costs a search for a few words, unless one of them is there.
Contents contentsOf(llvm::StringRef Path, const std::string &Text);

} // namespace warplint::scan

#endif
