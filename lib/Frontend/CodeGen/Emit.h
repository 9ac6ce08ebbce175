// Emits IR for the kernels that compiled without errors.

#ifndef WARPLINT_FRONTEND_CODEGEN_EMIT_H
#define WARPLINT_FRONTEND_CODEGEN_EMIT_H

#include "Parse/ParseLog.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Module.h"

#include <map>
#include <memory>

namespace clang {
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace warplint {

struct Emission {
  /// Null if there is an error.
  std::unique_ptr<llvm::Module> Module;
  /// Some errors, such as a builtin that needs another GPU, show only now.
  std::optional<ParseError> Error;
  /// The names in the module of the kernels and of shared variables.
  std::map<const clang::Decl *, std::string> Symbols;
};

/// Emits \p Kernels. \p Needed is all that they reach, and has no error in it.
/// The AST is left as it was, but for the strings of inline PTX.
Emission emitKernels(clang::CompilerInstance &Compiler,
                     llvm::ArrayRef<clang::FunctionDecl *> Kernels,
                     llvm::ArrayRef<clang::Decl *> Needed,
                     llvm::LLVMContext &Context);

} // namespace warplint

#endif
