// The places at which a fix may add a statement.

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/Parts.h"

using namespace clang;

namespace warplint {

std::vector<Span> findStatements(FunctionList Functions,
                                 const SourceSpans &Spans) {
  std::vector<Span> Statements;
  llvm::DenseSet<SourceLocation> Seen;
  for (const FunctionDecl *Function : Functions)
    forEachStmt(Function, [&](const Stmt *S) {
      const auto *Block = dyn_cast<CompoundStmt>(S);
      if (!Block || Block->getBeginLoc().isMacroID() ||
          !Seen.insert(Block->getBeginLoc()).second)
        return;
      for (const Stmt *Each : Block->body())
        if (!isa<SwitchCase, LabelStmt>(Each))
          Statements.push_back(Spans.span(Each->getSourceRange()));
    });
  return Statements;
}

} // namespace warplint
