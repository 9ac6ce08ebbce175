// Instantiates the kernel templates that the parse by itself would not.

#ifndef WARPLINT_FRONTEND_RECOVERY_INSTANTIATIONS_H
#define WARPLINT_FRONTEND_RECOVERY_INSTANTIATIONS_H

#include "warplint/Frontend/CompileRequest.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

struct WantedInstance {
  /// The template's name in its definition.
  Span Kernel;
  /// "float, 32".
  std::string Arguments;
  /// The comment that asks for it, or the same as Kernel.
  Span Where;
  /// The line that was added to the main file.
  unsigned Line = 0;
};

/// Adds a line to \p MainText for each instantiation that a comment or
/// \p Request asks for. The line lies in the kernel's namespace.
std::vector<WantedInstance> appendInstantiations(clang::ASTContext &Context,
                                                 const CompileRequest &Request,
                                                 std::string &MainText);

/// Clang does not resolve a launch that has an error in an argument. Resolves
/// those whose other arguments decide the template's, and instantiates them.
void instantiateBrokenLaunches(clang::Sema &S);

/// The comment that would instantiate \p Template, with its parameters' names.
std::string instantiatingComment(const clang::FunctionDecl &Template);

} // namespace warplint

#endif
