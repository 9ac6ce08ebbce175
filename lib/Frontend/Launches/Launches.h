// What host code says about each kernel's launches.

#ifndef WARPLINT_FRONTEND_LAUNCHES_LAUNCHES_H
#define WARPLINT_FRONTEND_LAUNCHES_LAUNCHES_H

#include "warplint/Core/SourceFacts.h"

#include <map>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace warplint {

class SourceSpans;

/// The launches in the user's files, by the kernel's canonical declaration and
/// in source order. A launch that may have one of a few shapes gives a site for
/// each. The AST may contain errors.
std::map<const clang::FunctionDecl *, std::vector<LaunchSite>>
findLaunches(clang::ASTContext &Context, const SourceSpans &Spans);

} // namespace warplint

#endif
