// Finds the conditions of branches, and for each the shortest chain of
// variables that leads from it to the thread ID. The chain explains a finding
// and decides nothing, so it ignores the order of assignments.

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Facts/Parts.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"

#include <set>

using namespace clang;

namespace warplint {
namespace {

bool namesThreadId(const NamedDecl *Named) {
  static constexpr StringRef Ids[] = {
      "threadIdx",           "thread_rank",
      "thread_index",        "meta_group_rank",
      "get_local_id",        "get_global_id",
      "get_local_linear_id", "get_global_linear_id",
      "get_sub_group_id",    "get_sub_group_local_id"};
  return Named->getIdentifier() && llvm::is_contained(Ids, Named->getName());
}

class ChainFinder {
public:
  ChainFinder(FunctionList Functions, const SourceSpans &Spans) : Spans(Spans) {
    for (const FunctionDecl *Function : Functions)
      forEachStmt(Function, [&](const Stmt *S) { noteDefinitions(S); });
  }

  std::vector<DependenceStep> chainFrom(const Expr *Condition) {
    struct Link {
      const ValueDecl *Variable;
      const Expr *Value;
      size_t Previous;
    };
    std::vector<Link> Links{{nullptr, Condition, 0}};
    llvm::DenseSet<const ValueDecl *> Seen;
    for (size_t I = 0; I < Links.size(); ++I) {
      if (readsThreadId(Links[I].Value)) {
        std::vector<DependenceStep> Chain;
        for (size_t J = I; J != 0; J = Links[J].Previous) {
          const SourceRange Range = Links[J].Value->getSourceRange();
          Chain.push_back({Links[J].Variable->getNameAsString(),
                           Spans.span(Range), Spans.text(Range)});
        }
        std::reverse(Chain.begin(), Chain.end());
        return Chain;
      }
      forEachStmt(Links[I].Value, [&](const Stmt *S) {
        const auto *Ref = dyn_cast<DeclRefExpr>(S);
        if (Ref && Seen.insert(Ref->getDecl()).second)
          for (const Expr *Value : Definitions.lookup(Ref->getDecl()))
            Links.push_back({Ref->getDecl(), Value, I});
      });
    }
    return {};
  }

private:
  void noteDefinitions(const Stmt *S) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declaration->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getInit())
          Definitions[Var].push_back(Var->getInit());
    } else if (const auto *Assign = dyn_cast<BinaryOperator>(S)) {
      const auto *Ref = dyn_cast<DeclRefExpr>(Assign->getLHS()->IgnoreParens());
      if (Ref && Assign->isAssignmentOp())
        Definitions[Ref->getDecl()].push_back(
            Assign->isCompoundAssignmentOp() ? Assign : Assign->getRHS());
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      if (!Callee || !Callee->hasBody(Callee) ||
          !Spans.isUserFile(Callee->getLocation()))
        return;
      const bool ObjectFirst =
          isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
      for (const auto [Parameter, Argument] :
           llvm::zip(Callee->parameters(),
                     llvm::drop_begin(Call->arguments(), ObjectFirst ? 1 : 0)))
        Definitions[Parameter].push_back(Argument);
    }
  }

  /// Directly, or inside a function that it calls.
  bool readsThreadId(const Stmt *Root) {
    return anyStmt(Root, [&](const Stmt *S) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
        return givesThreadId(Ref->getDecl());
      if (const auto *Member = dyn_cast<MemberExpr>(S))
        return givesThreadId(Member->getMemberDecl());
      const auto *Assembly = dyn_cast<GCCAsmStmt>(S);
      if (!Assembly)
        return false;
      const std::string Text = Assembly->getAsmString();
      return StringRef(Text).contains("%laneid") ||
             StringRef(Text).contains("%tid");
    });
  }

  bool givesThreadId(const ValueDecl *Named) {
    if (namesThreadId(Named))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    if (!Function || !Spans.isUserFile(Function->getLocation()))
      return false;
    if (Readers.try_emplace(Function, false).second) {
      const bool Reads = readsThreadId(Function->getBody());
      Readers[Function] = Reads;
    }
    return Readers[Function];
  }

  const SourceSpans &Spans;
  llvm::DenseMap<const ValueDecl *, SmallVector<const Expr *, 2>> Definitions;
  llvm::DenseMap<const FunctionDecl *, bool> Readers;
};

struct Branch {
  SourceLocation Anchor;
  const Expr *Condition = nullptr;
};

Branch branchOf(const Stmt *S) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return {If->getIfLoc(), If->getCond()};
  if (const auto *For = dyn_cast<ForStmt>(S))
    return {For->getForLoc(), For->getCond()};
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return {While->getWhileLoc(), While->getCond()};
  if (const auto *Do = dyn_cast<DoStmt>(S)) {
    // The branch keeps the last position that the body set.
    const Stmt *Body = Do->getBody();
    return {isa<CompoundStmt>(Body) ? Body->getEndLoc() : Body->getBeginLoc(),
            Do->getCond()};
  }
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(S))
    return {Range->getColonLoc(), Range->getRangeInit()};
  if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    return {Switch->getSwitchLoc(), Switch->getCond()};
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(S))
    return {Choice->getQuestionLoc(), Choice->getCond()};
  if (const auto *Logic = dyn_cast<BinaryOperator>(S);
      Logic && Logic->isLogicalOp())
    return {Logic->getOperatorLoc(), Logic};
  return {};
}

} // namespace

std::vector<ConditionExpr> findConditions(FunctionList Functions,
                                          const SourceSpans &Spans) {
  ChainFinder Chains(Functions, Spans);
  std::vector<ConditionExpr> Conditions;
  std::set<SourceLocation> Seen;
  for (const FunctionDecl *Function : Functions) {
    llvm::DenseSet<const Stmt *> InCondition;
    forEachStmt(Function, [&](const Stmt *S) {
      const auto [Anchor, Condition] = branchOf(S);
      if (!Condition || Condition->isValueDependent() ||
          (Condition == S && InCondition.contains(S)))
        return;
      forEachStmt(Condition,
                  [&](const Stmt *Part) { InCondition.insert(Part); });
      // `do { } while (0)` is no branch, and in a macro it would hide one.
      if (Condition->isIntegerConstantExpr(Function->getASTContext()) ||
          !Spans.isUserFile(Anchor) || !Seen.insert(Anchor).second)
        return;
      const SourceRange Range = Condition->getSourceRange();
      ConditionExpr &Made = Conditions.emplace_back(
          ConditionExpr{Spans.at(Anchor), Spans.span(Range), Spans.text(Range),
                        Chains.chainFrom(Condition)});
      forEachStmt(S, [&](const Stmt *Part) {
        Made.GuardsReturn |= isa<ReturnStmt>(Part);
        if (isa<IfStmt>(S) && isa<BreakStmt>(Part) && Anchor.isFileID())
          Made.BreakingIf = Spans.span(S->getSourceRange());
      });
    });
  }
  return Conditions;
}

} // namespace warplint
