// Finds the extensions that a setup.py declares, by reading it. Nothing is run.

#ifndef WARPLINT_PROJECT_PYTHON_EXTENSIONS_H
#define WARPLINT_PROJECT_PYTHON_EXTENSIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace warplint::python {

/// An item of one of an extension's lists.
struct Word {
  enum Certainty : uint8_t {
    Certain,
    /// It is there under a condition that the text does not decide.
    Conditional,
    /// The script computes it, or any number of words, and Text is empty.
    Computed,
  };
  Certainty Is = Computed;
  std::string Text;

  bool operator==(const Word &) const = default;
};

struct Extension {
  /// Paths or glob patterns, as written.
  std::vector<Word> Sources;
  /// The macros and include folders as flags, then the flags for nvcc.
  std::vector<Word> Flags;
  /// `TORCH_CUDA_ARCH_LIST`, if the script sets it.
  std::string ArchList;
  /// It is PyTorch's `CUDAExtension`.
  bool IsTorch = false;
  /// A build with no options leaves it out.
  bool IsOptional = false;
};

/// Those of the script at the absolute \p Path, which holds \p Text. Fails if
/// that is not Python, or would take too long to follow.
llvm::Expected<std::vector<Extension>> findExtensions(llvm::StringRef Text,
                                                      llvm::StringRef Path);

} // namespace warplint::python

#endif
