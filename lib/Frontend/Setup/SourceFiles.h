// The files as Clang is to see them: the disk, unsaved text, and our headers.

#ifndef WARPLINT_FRONTEND_SETUP_SOURCEFILES_H
#define WARPLINT_FRONTEND_SETUP_SOURCEFILES_H

#include "warplint/Cache/Inputs.h"
#include "warplint/Core/SourceFacts.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <map>
#include <string>

namespace warplint {

/// Where the files under lib/Headers are mounted. It is not on the disk.
inline constexpr llvm::StringLiteral BuiltinRoot = "/warplint-builtin";
/// Those that an OpenCL host includes.
inline constexpr llvm::StringLiteral OpenCLHeaders = "/warplint-builtin/opencl";

/// Where Clang's own headers and our copy of the C and C++ libraries' are
/// mounted, so that nothing precompiled depends on where they are installed.
inline constexpr llvm::StringLiteral InstalledRoot = "/warplint-installed";
inline constexpr llvm::StringLiteral ResourceRoot = "/warplint-installed/clang";
inline constexpr llvm::StringLiteral SystemRoot = "/warplint-installed/system";

inline bool isOwnHeader(llvm::StringRef Path) {
  return Path.starts_with(BuiltinRoot) || Path.starts_with(InstalledRoot);
}

/// Text that stands in for files, by absolute path.
using Overlays = std::map<std::string, std::string>;

/// The overlay or file at \p Path. Fails if it is unreadable or not text.
llvm::Expected<std::string> readSource(const std::string &Path,
                                       const Overlays &Texts, InputLog &Inputs);

/// Every file comes without its byte order mark and with a line feed ending
/// each line, CUDA with no blank inside a launch's chevrons, and OpenCL without
/// the C++ raw string that may wrap it. No token moves to another line or
/// column.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createSourceFiles(const Overlays &Texts, Language Lang, InputLog &Inputs);

} // namespace warplint

#endif
