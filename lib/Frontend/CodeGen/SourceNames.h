// Keeps the compiler's names for variables out of messages.

#ifndef WARPLINT_LIB_FRONTEND_CODEGEN_SOURCENAMES_H
#define WARPLINT_LIB_FRONTEND_CODEGEN_SOURCENAMES_H

namespace clang {
class FunctionDecl;
} // namespace clang
namespace llvm {
class Function;
} // namespace llvm

namespace warplint {

/// LLVM calls a function's second `i` something like `i127`, which only the
/// source tells from a variable of that name. This renames it to `i#127`.
void keepSourceNames(llvm::Function &Emitted,
                     const clang::FunctionDecl &Source);

} // namespace warplint

#endif
