// Reads nvcc's and Clang's command lines.

#ifndef WARPLINT_LIB_PROJECT_TRANSLATEFLAGS_H
#define WARPLINT_LIB_PROJECT_TRANSLATEFLAGS_H

#include "CompilerFlags.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace warplint {

/// Whose spelling a list of flags is in. A user's own may mix the two.
enum class Dialect { Nvcc, Clang, Either };

/// Relative paths start from \p Directory. Response files are read; nothing is
/// ever run.
llvm::Expected<CompilerFlags> translateFlags(llvm::ArrayRef<std::string> Args,
                                             Dialect Spelling,
                                             llvm::StringRef Directory);

/// For flags that the user wrote for us, where an unknown one is a mistake.
llvm::Expected<CompilerFlags>
translateUserFlags(llvm::ArrayRef<std::string> Args, llvm::StringRef Directory);

/// For a whole command, with its compiler and any launcher before that.
llvm::Expected<CompilerFlags>
translateCommand(llvm::ArrayRef<std::string> Command,
                 llvm::StringRef Directory);

} // namespace warplint

#endif
