// Reads and writes whole text files, and the values that steer a run.

#ifndef WARPLINT_SUPPORT_TEXTFILES_H
#define WARPLINT_SUPPORT_TEXTFILES_H

#include "warplint/Support/Span.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// "path:line:column: message".
llvm::Error errorAt(const Span &Where, const llvm::Twine &Message);

/// Fails unless \p Path is a regular file that we may read. The error does not
/// name it.
llvm::Error checkReadable(llvm::StringRef Path);

/// A file's text with no byte order mark; UTF-16 becomes UTF-8. The error names
/// the file.
llvm::Expected<std::string> readText(llvm::StringRef Path);

/// Writes through symbolic links, and keeps the file's permissions, owner and
/// hard links. It is written whole or not at all, unless keeping those means
/// writing it in place.
std::error_code replaceFile(llvm::StringRef Path, llvm::StringRef Text);

/// Splits a command into words by the quoting rules of a POSIX shell. Nothing
/// is expanded. A no-break space, as pasted from a page, parts words too,
/// except within a path.
std::vector<std::string> splitWords(llvm::StringRef Command);

/// A decimal or `0x` integer, or `true` or `false`.
std::optional<int64_t> parseInteger(llvm::StringRef Text);

/// Bytes, from "4096", "48KiB", "24kb" or "1 M". As in CUDA's manuals, a
/// kilobyte is 1,024 bytes.
std::optional<int64_t> parseSize(llvm::StringRef Text);

} // namespace warplint

#endif
