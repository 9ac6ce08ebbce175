// What host code says about each kernel's launches.

#ifndef WARPLINT_FRONTEND_LAUNCHES_LAUNCHES_H
#define WARPLINT_FRONTEND_LAUNCHES_LAUNCHES_H

#include "warplint/Core/SourceFacts.h"
#include "warplint/Frontend/CompileEnvironment.h"

#include <map>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace warplint {

/// Fills the Launches of each kernel, which is given by its declaration: from
/// the user's files, and from those that \p Around knows of. A launch that may
/// have one of a few shapes gives a site for each. The AST may contain errors.
void findLaunches(
    clang::ASTContext &Context, const Surroundings *Around,
    const CompiledUnit &Unit,
    const std::map<const clang::FunctionDecl *, KernelDecl *> &Kernels);

} // namespace warplint

#endif
