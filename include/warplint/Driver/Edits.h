// Applying fixes to source text.

#ifndef WARPLINT_DRIVER_EDITS_H
#define WARPLINT_DRIVER_EDITS_H

#include "warplint/Core/Finding.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <map>

namespace warplint {

/// The text of files, by path.
using FileTexts = std::map<std::string, std::string>;

/// The bytes of \p Where, from \p Texts or else from disk; empty if it has
/// none.
std::string textOf(const Span &Where, const FileTexts &Texts = {});

/// \p Texts with the edits made, and with each other file that they touch read
/// from disk. Every byte that no edit covers stays as it is.
llvm::Expected<FileTexts> applyEdits(llvm::ArrayRef<Edit> Edits,
                                     FileTexts Texts = {});

struct AppliedFixes {
  unsigned Count = 0;
  /// For each file that could not be written, why not.
  std::vector<std::string> Failures;
};

/// Applies the safe fixes of \p Findings that do not overlap an earlier one,
/// and whose file \p MayEdit allows. Each lies in one file.
AppliedFixes
applySafeFixes(llvm::ArrayRef<Finding> Findings,
               llvm::function_ref<bool(const std::string &)> MayEdit);

} // namespace warplint

#endif
