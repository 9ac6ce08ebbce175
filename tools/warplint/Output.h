// Writes reports and errors, and copes with a place that cannot take them.

#ifndef WARPLINT_TOOLS_OUTPUT_H
#define WARPLINT_TOOLS_OUTPUT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace warplint {

enum ExitCode { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

/// Prints "warplint: ..." on standard error.
void printNote(const llvm::Twine &Message);

/// Prints "warplint: error: ..." and returns ExitTrouble.
int printError(const llvm::Twine &Message);
int printError(llvm::Error Problem);

/// Fails if writeOutput() is sure to, so that no long run is wasted.
llvm::Error checkOutput(llvm::StringRef Path);

/// Replaces the file at once or not at all. "-" is standard output, whose
/// reader may leave early.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Text);

/// Writes to standard output, and returns the exit code.
int printText(llvm::StringRef Text);

} // namespace warplint

#endif
