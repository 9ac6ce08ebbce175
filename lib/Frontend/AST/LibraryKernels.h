// The kernels through which Kokkos, RAJA, AMReX, Thrust and their like run the
// user's lambdas and functors.

#ifndef WARPLINT_FRONTEND_AST_LIBRARYKERNELS_H
#define WARPLINT_FRONTEND_AST_LIBRARYKERNELS_H

#include "warplint/Core/SourceFacts.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

struct LibraryKernel {
  /// An instantiation of a kernel in a system header.
  clang::FunctionDecl *Kernel;
  /// The user's `operator()` that it runs.
  const clang::FunctionDecl *Callable;
};

/// Whether the user's code hands device code of its own to a library's host
/// function, whose body must then be parsed.
bool givesCodeToLibrary(clang::ASTContext &Context);

/// In the order of the user's calls.
std::vector<LibraryKernel> findLibraryKernels(clang::ASTContext &Context);

bool isLibraryKernel(const clang::FunctionDecl &Kernel);

/// Gives \p Described the name and the place of the user's code.
void nameAfterCallable(const LibraryKernel &Found, const SourceSpans &Spans,
                       KernelDecl &Described);

/// How a library chooses the block of one of its kernels.
enum class LibraryShape : uint8_t {
  Unknown,
  LaunchBound,
  KokkosRange,
  KokkosReduction
};
LibraryShape libraryShapeOf(const clang::FunctionDecl &Kernel);

/// Whether \p Template only runs the callable that it is given, over a range at
/// most.
bool isLauncherTemplate(const clang::FunctionDecl &Template);

} // namespace warplint

#endif
