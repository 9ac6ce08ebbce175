// What a path says of a file: its language, and whether it is a header.

#ifndef WARPLINT_CORE_FILEKINDS_H
#define WARPLINT_CORE_FILEKINDS_H

#include "warplint/Core/SourceFacts.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace warplint {

/// By the extension, in either case: .cu, .cuh, .cl or .hip.
std::optional<Language> languageOfName(llvm::StringRef Path);
/// .cuh, .h, .hpp and the like.
bool isHeaderName(llvm::StringRef Path);
/// .c, .cpp, .cc and the like.
bool isHostSourceName(llvm::StringRef Path);
bool isPythonName(llvm::StringRef Path);
/// A header, or a name that projects give to OpenCL: .cl, .opencl, .ocl.
bool mayHoldOpenCL(llvm::StringRef Path);
/// Source in a language whose strings we do not read, or a template of source.
bool isOtherSourceName(llvm::StringRef Path);

} // namespace warplint

#endif
