// Names for types and functions that are the same in every file.

#ifndef WARPLINT_FRONTEND_LAUNCHES_LINKNAMES_H
#define WARPLINT_FRONTEND_LAUNCHES_LINKNAMES_H

#include "warplint/Frontend/HostSummary.h"

#include "clang/AST/TypeBase.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace warplint {

/// In C as in C++.
std::string spellingOf(clang::QualType Type);

LinkName linkNameOf(const clang::FunctionDecl &Function);

/// "float, 32". Empty unless each is a number or a type that the template's own
/// file must know.
std::string portableArgumentsOf(const clang::FunctionDecl &Instance);

} // namespace warplint

#endif
