// The readers behind collectFacts(). Each takes definitions in the user's
// files, and takes a lambda's body as a function of its own.

#ifndef WARPLINT_FRONTEND_FACTS_PARTS_H
#define WARPLINT_FRONTEND_FACTS_PARTS_H

#include "Facts/Facts.h"

#include <vector>

namespace warplint {

class OtherBuilds;

using FunctionList = llvm::ArrayRef<const clang::FunctionDecl *>;

/// Sorted by anchor. Of those that share one, the outermost comes first.
std::vector<AccessExpr> findAccesses(FunctionList Functions,
                                     const SourceSpans &Spans);

/// Function by function, outermost first.
std::vector<ConditionExpr> findConditions(FunctionList Functions,
                                          const SourceSpans &Spans);

std::vector<Span> findStatements(FunctionList Functions,
                                 const SourceSpans &Spans);

std::vector<PromotedExpr> findPromotions(FunctionList Functions,
                                         const SourceSpans &Spans);

std::vector<SharedArray> findSharedArrays(
    FunctionList Functions, const SourceSpans &Spans, OtherBuilds &Others,
    llvm::function_ref<std::string(const clang::VarDecl *)> SymbolOf);

} // namespace warplint

#endif
