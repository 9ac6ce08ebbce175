// Where Clang's own headers, CCCL and a CUDA toolkit are. Nothing is ever run.

#ifndef WARPLINT_FRONTEND_SETUP_INSTALLATION_H
#define WARPLINT_FRONTEND_SETUP_INSTALLATION_H

#include "warplint/Cache/Inputs.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace warplint {

/// The folder of the files that come with the program.
std::string privateFolder();

/// The folder whose `include` holds Clang's stddef.h: the one packaged beside
/// the program, else that of the LLVM that it was built with.
llvm::Expected<std::string> findResourceDir();

/// Where the build puts its copy of the C and C++ libraries' headers, if it
/// can.
std::string systemHeaderFolder();

/// The folder with CUB, Thrust and libcu++ that the build put beside the
/// program. There is none if the build could not fetch them.
std::optional<std::string> findCccl(InputLog &Inputs);

/// Whether the \p Name in an `#include` is under one of CCCL's folders.
bool isCcclHeader(llvm::StringRef Name);

/// The root of the toolkit whose own include folder is \p Folder, if any.
std::optional<std::string> toolkitOwning(llvm::StringRef Folder,
                                         InputLog &Inputs);

/// A folder with a toolkit's headers in `include`. CUDA_HOME alone decides if
/// it is set. Otherwise the first of \p Hint, CUDA_PATH, CUDA_ROOT, the toolkit
/// of the nvcc on PATH, and /usr/local/cuda.
std::optional<std::string> findToolkit(llvm::StringRef Hint, InputLog &Inputs);

} // namespace warplint

#endif
