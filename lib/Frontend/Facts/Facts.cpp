// Picks the functions whose source facts are read.

#include "Facts/Facts.h"

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/OtherBuilds.h"
#include "Facts/Parts.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {

void collectFacts(ArrayRef<const FunctionDecl *> DeviceFunctions,
                  const CompileRequest &Request, const SourceSpans &Spans,
                  llvm::function_ref<std::string(const VarDecl *)> SymbolOf,
                  SourceFacts &Facts) {
  llvm::SetVector<const FunctionDecl *> Functions;
  const auto Add = [&](const FunctionDecl *Function) {
    const FunctionDecl *Definition = nullptr;
    if (Function->getBody(Definition) && !Definition->isDependentContext() &&
        Spans.isUserFile(Definition->getLocation()))
      Functions.insert(Definition);
  };
  llvm::for_each(DeviceFunctions, Add);
  size_t Next = 0;
  while (Next < Functions.size())
    forEachStmt(Functions[Next++], [&](const Stmt *S) {
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
        llvm::for_each(bodiesOf(Lambda), Add);
    });

  const FunctionList List = Functions.getArrayRef();
  Facts.Accesses = findAccesses(List, Spans);
  Facts.Conditions = findConditions(List, Spans);
  Facts.Statements = findStatements(List, Spans);
  Facts.Promotions = findPromotions(List, Spans);
  OtherBuilds Others(Request, Spans, Facts.UserFiles);
  Facts.SharedArrays = findSharedArrays(List, Spans, Others, SymbolOf);
}

} // namespace warplint
