// Kernels that a file holds in strings, as source that Clang can read.

#ifndef WARPLINT_PROJECT_SCAN_EMBEDDED_H
#define WARPLINT_PROJECT_SCAN_EMBEDDED_H

#include "Scan/Outline.h"

namespace warplint::scan {

struct EmbeddedProgram {
  Language Lang = Language::Cuda;
  /// It stands in for the file: the strings' contents, each character at the
  /// line and column that spell it, and nothing else.
  std::string Text;
  /// The types and macros that it takes from later strings, as it would from
  /// headers.
  std::string Prelude;
  /// For the directives that share a line of the file with other code.
  std::vector<std::string> Flags;
  Names Kernels;
  /// The templates that strings name with their arguments, as `k<float>`.
  std::multimap<std::string, std::string> Instantiations;
  /// Where its kernels' string begins.
  unsigned Line = 0;
  /// What the host puts in at run time.
  std::vector<std::string> Unknowns;
};

/// \p All are the tokens of \p Text.
std::vector<EmbeddedProgram> findEmbeddedPrograms(llvm::StringRef Text,
                                                  Tokens All, bool IsPython);

/// The brackets of the macro that makes a string of the kernel at \p Head, if
/// one does.
std::optional<std::pair<size_t, size_t>>
stringifierAround(Tokens All, const KernelHead &Head);

} // namespace warplint::scan

#endif
