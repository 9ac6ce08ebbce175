// The accesses, conditions and shared arrays that device code spells.

#ifndef WARPLINT_FRONTEND_FACTS_FACTS_H
#define WARPLINT_FRONTEND_FACTS_FACTS_H

#include "warplint/Core/SourceFacts.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>

namespace clang {
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace warplint {

class SourceSpans;
struct CompileRequest;

/// Fills Accesses, Conditions and SharedArrays from those of
/// \p DeviceFunctions that lie in the user's files. \p SymbolOf names a shared
/// variable in the IR module, or gives "" if it is not there.
void collectFacts(
    llvm::ArrayRef<const clang::FunctionDecl *> DeviceFunctions,
    const CompileRequest &Request, const SourceSpans &Spans,
    llvm::function_ref<std::string(const clang::VarDecl *)> SymbolOf,
    SourceFacts &Facts);

} // namespace warplint

#endif
