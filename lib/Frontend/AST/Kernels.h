// Finds the kernels in an AST, and reads what their declarations say.

#ifndef WARPLINT_FRONTEND_AST_KERNELS_H
#define WARPLINT_FRONTEND_AST_KERNELS_H

#include "warplint/Core/SourceFacts.h"

#include <vector>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

bool isKernel(const clang::Decl &D);

/// Whether a kernel could call \p Function.
bool isDeviceFunction(const clang::FunctionDecl &Function);

/// The kernels and kernel templates that the user's files define, as written
/// and in order, with those that are too broken to have a body.
std::vector<clang::FunctionDecl *> findKernels(clang::ASTContext &Context,
                                               const SourceSpans &Spans);

/// The instantiations of \p Kernel if it is a template, else just itself.
std::vector<clang::FunctionDecl *> instancesOf(clang::FunctionDecl &Kernel);

/// Whether an attribute puts \p Kernel's blocks in clusters.
bool declaresCluster(const clang::FunctionDecl &Kernel);

/// Fills all but Mangled, Lang, Launches and Directives. \p Callable is the
/// user's code that a library's kernel runs.
KernelDecl describeKernel(const clang::FunctionDecl &Kernel,
                          const SourceSpans &Spans,
                          const clang::FunctionDecl *Callable = nullptr);

/// Gives \p Kernel its name in the IR, and the signature that the name spells.
void setMangledName(KernelDecl &Kernel, const std::string &Mangled);

} // namespace warplint

#endif
