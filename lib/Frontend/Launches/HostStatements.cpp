// The host interpreter's control flow. A jump sets the current path aside and
// adds it to those that wait at its target.

#include "Launches/HostInterpreter.h"

#include "AST/SourceWalk.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace clang;
using llvm::SaveAndRestore;

namespace warplint::host {
namespace {

/// A loop that is longer than any of these is summarised.
constexpr unsigned MaxTurns = 34;
constexpr unsigned MaxPlainLoopSteps = 2'000;
constexpr unsigned MaxLaunchLoopSteps = 40'000;

bool isLoop(const Stmt *S) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
}

} // namespace

bool HostInterpreter::isExhausted() const {
  return Steps > MaxSteps || Pool.isExhausted();
}

void HostInterpreter::branch(Value Condition, llvm::function_ref<void()> Then,
                             llvm::function_ref<void()> Else) {
  const Value Entry = Mem.Path;
  const auto Take = [&](Value Start, llvm::function_ref<void()> Arm) {
    Mem.Path = Start;
    if (isLive())
      Arm();
    return Mem.Path;
  };
  const Value ThenStart = Pool.both(Condition, Entry);
  const Value ElseStart = Pool.select(Condition, False, Entry);
  const Value ThenEnd = Take(ThenStart, Then);
  const Value ElseEnd = Take(ElseStart, Else);
  Mem.Path = ThenEnd == ThenStart && ElseEnd == ElseStart
                 ? Entry
                 : Pool.either(ThenEnd, ElseEnd);
}

void HostInterpreter::forEachLeaf(Value V,
                                  llvm::function_ref<void(Value)> Body) {
  V = Pool.under(V, Mem.Path);
  for (const Value Leaf : Pool.leaves(V))
    branch(Pool.where(V, Leaf), [&] { Body(Leaf); }, [] {});
}

void HostInterpreter::execute(const Stmt *S) {
  if (!S || isExhausted())
    return;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth)
    Steps = MaxSteps;
  ++Steps;
  // These may hold a label, so they are entered even where no path arrives.
  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    for (const Stmt *Next : Block->body())
      execute(Next);
    passDroppedStmtRefs(Block->getEndLoc());
  } else if (isa<LabelStmt, SwitchCase>(S)) {
    if (const auto Arrived = Top->Waiting.find(S);
        Arrived != Top->Waiting.end()) {
      Mem.Path = Pool.either(Mem.Path, Arrived->second);
      Top->Waiting.erase(Arrived);
    }
    const auto *Label = dyn_cast<LabelStmt>(S);
    execute(Label ? Label->getSubStmt() : cast<SwitchCase>(S)->getSubStmt());
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    execute(Attributed->getSubStmt());
  } else if (isLive()) {
    passDroppedStmtRefs(isa<IfStmt, SwitchStmt, CXXTryStmt>(S)
                            ? S->getBeginLoc()
                            : S->getEndLoc());
    Memory::Checkpoint Before = Mem.checkpoint();
    const auto JumpsBefore =
        std::tuple(Top->Returned, Top->Broken, Top->Continued, Top->NumGotos);
    executeLive(S);
    if (isa<DeclStmt>(S))
      Before.NumCells = Mem.checkpoint().NumCells;
    // Paths that wait elsewhere must stay apart from this one.
    if (JumpsBefore ==
        std::tie(Top->Returned, Top->Broken, Top->Continued, Top->NumGotos))
      Mem.simplifyPath(Before);
  }
}

void HostInterpreter::executeLive(const Stmt *S) {
  const auto JumpTo = [&](Value &Target) {
    Target = Pool.either(std::exchange(Mem.Path, False), Target);
  };
  if (const auto *E = dyn_cast<Expr>(S)) {
    evaluate(E);
  } else if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D))
        declare(Var);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    execute(If->getInit());
    execute(If->getConditionVariableDeclStmt());
    branch(
        If->getCond() ? condition(If->getCond()) : Pool.newChoice(),
        [&] { execute(If->getThen()); }, [&] { execute(If->getElse()); });
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    execute(For->getInit());
    executeLoop({S, For->getConditionVariableDeclStmt(), For->getCond(),
                 nullptr, For->getBody(), For->getInc()});
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    executeLoop({S, While->getConditionVariableDeclStmt(), While->getCond(),
                 nullptr, While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    executeLoop({.Whole = S,
                 .Condition = Do->getCond(),
                 .Body = Do->getBody(),
                 .TestsFirst = false});
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
    execute(Range->getInit());
    execute(Range->getRangeStmt());
    execute(Range->getBeginStmt());
    execute(Range->getEndStmt());
    executeLoop({S, nullptr, Range->getCond(), Range->getLoopVarStmt(),
                 Range->getBody(), Range->getInc()});
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    executeSwitch(Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    executeReturn(Return->getRetValue());
    if (Top->IsRoot)
      Mem.Path = False;
    else
      JumpTo(Top->Returned);
  } else if (isa<BreakStmt>(S)) {
    JumpTo(Top->Broken);
  } else if (isa<ContinueStmt>(S)) {
    JumpTo(Top->Continued);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    ++Top->NumGotos;
    // With irregular jumps only constants are trusted, and all the code runs.
    if (Top->Summary && !Top->Summary->HasIrregularJumps)
      JumpTo(Top->Waiting.try_emplace(Goto->getLabel()->getStmt(), False)
                 .first->second);
  } else if (isa<CXXTryStmt>(S)) {
    executeTry(S);
  } else {
    forget(S);
  }
}

void HostInterpreter::declare(const VarDecl *Var) {
  const Expr *Init = Var->getInit();
  const QualType Type = Var->getType();
  if (!Var->hasLocalStorage()) {
    forget(Init);
    return;
  }
  if (Var->isInvalidDecl() || Type->isDependentType()) {
    Mem.escape(Init ? evaluate(Init) : Unknown);
    return;
  }
  if (Type->isReferenceType()) {
    bind(Var, Init ? evaluate(Init) : Unknown);
    return;
  }
  const Value Object = Mem.allocate(Type);
  Top->Variables[Var] = Object;
  if (Init)
    initialise(Object, Type, Init);
  // Its destructor is not followed. Handles would all be lost that way.
  if (Type.isDestructedType() && !Code.isLinked())
    Mem.expose(Object);
  bind(Var, Object);
}

void HostInterpreter::bind(const ValueDecl *Var, Value Address) {
  Top->Variables[Var] = Address;
  const auto *Variable = dyn_cast<VarDecl>(Var);
  if (Variable && !Var->getType()->isReferenceType() && Code.isFixed(Variable))
    Mem.freeze(Address);
  if (Top->Tainted.contains(Var) ||
      (Top->Summary && Top->Summary->HasIrregularJumps))
    Mem.escape(Address);
}

void HostInterpreter::executeReturn(const Expr *Result) {
  if (!Result)
    return;
  if (Top->ReturnType.isNull()) {
    Mem.escape(evaluate(Result));
  } else if (isAggregate(Top->ReturnType)) {
    initialise(Top->Result, Top->ReturnType, Result);
  } else {
    const Value V = evaluate(Result);
    Top->Result =
        Top->Returned == False ? V : Pool.select(Mem.Path, V, Top->Result);
  }
}

void HostInterpreter::executeSwitch(const SwitchStmt *Switch) {
  execute(Switch->getInit());
  execute(Switch->getConditionVariableDeclStmt());
  const Expr *Selector = Switch->getCond();
  const Value Selected = rvalue(Selector);
  const Value Entry = Mem.Path;
  Value Unmatched = Entry;
  const SwitchCase *Default = nullptr;
  for (const SwitchCase *Label = Switch->getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case) {
      Default = Label;
      continue;
    }
    const Value Matches =
        Case->caseStmtIsGNURange()
            ? Pool.newChoice()
            : Math.apply(BO_EQ, Selected, rvalue(Case->getLHS()),
                         Selector->getType());
    Top->Waiting[Label] = Pool.both(Matches, Unmatched);
    Unmatched = Pool.select(Matches, False, Unmatched);
  }
  if (Default)
    Top->Waiting[Default] = std::exchange(Unmatched, False);

  const SaveAndRestore Outer(Top->Broken, Unmatched);
  Mem.Path = False;
  execute(Switch->getBody());
  Mem.Path = Pool.either(Mem.Path, Top->Broken);
  // A label inside a nested `if` or loop may have been passed by.
  for (const SwitchCase *Label = Switch->getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    if (Top->Waiting.erase(Label)) {
      forget(Switch->getBody());
      Mem.Path = Entry;
    }
}

void HostInterpreter::executeTry(const Stmt *S) {
  const auto *Try = cast<CXXTryStmt>(S);
  const Memory::Checkpoint Before = Mem.checkpoint();
  branch(
      Pool.newChoice(), [&] { execute(Try->getTryBlock()); },
      [&] {
        // The exception may come at any point of the block.
        for (const unsigned Cell : Mem.changedSince(Before))
          Mem.forget(Cell);
        Value After = False;
        for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
          branch(
              Pool.newChoice(),
              [&] {
                execute(Try->getHandler(I)->getHandlerBlock());
                After = Pool.either(std::exchange(Mem.Path, False), After);
              },
              [] {});
        Mem.Path = After;
      });
}

Value HostInterpreter::test(const Loop &L) {
  execute(L.Declaration);
  if (L.Condition)
    return Pool.under(condition(L.Condition), Mem.Path);
  // A range-based loop has no condition if its range is broken.
  return L.Element ? Pool.newChoice() : True;
}

/// Leaves Path at the next test, and returns the paths that leave the loop.
Value HostInterpreter::runTurn(const Loop &L, Value Condition) {
  const SaveAndRestore Broken(Top->Broken,
                              Pool.select(Condition, False, Mem.Path));
  const SaveAndRestore Continued(Top->Continued, False);
  Mem.Path = Pool.both(Condition, Mem.Path);
  execute(L.Element);
  execute(L.Body);
  Mem.Path = Pool.either(Mem.Path, Top->Continued);
  execute(L.Step);
  return Top->Broken;
}

void HostInterpreter::executeLoop(const Loop &L) {
  const bool Launches = Code.mayLaunch(L.Whole);
  // Nests of plain loops compute data, not sizes.
  const bool IsNest =
      !Launches && (NumPlainLoops != 0 || anyStmt(L.Body, isLoop));
  const unsigned Limit =
      Steps + (Launches ? MaxLaunchLoopSteps : MaxPlainLoopSteps);
  Value Left = L.TestsFirst ? False : runTurn(L, True);
  const SaveAndRestore Inside(NumPlainLoops, Launches ? 0 : NumPlainLoops + 1);
  for (unsigned Turn = 0; isLive(); ++Turn) {
    if (Turn == MaxTurns || Steps > Limit || (IsNest && L.TestsFirst))
      break;
    const Value Condition = test(L);
    if (Condition != True && Condition != False)
      break;
    Left = Pool.either(runTurn(L, Condition), Left);
  }
  if (isLive())
    Left = Pool.either(summarise(L), Left);
  Mem.Path = Left;
}

/// Runs one turn that stands for all that remain, by making unknown whatever a
/// turn changes. Each attempt to find that set has a path of its own.
Value HostInterpreter::summarise(const Loop &L) {
  const Memory::Checkpoint Before = Mem.checkpoint();
  std::set<unsigned> Varying;
  Value Untried = Mem.Path;
  while (!isExhausted()) {
    const Value Attempt = Pool.newChoice();
    Mem.Path = Pool.both(Attempt, Untried);
    Untried = Pool.select(Attempt, False, Untried);
    for (const unsigned Cell : Varying)
      Mem.forget(Cell);
    const size_t NumVarying = Varying.size();
    Memory::Checkpoint Start = Mem.checkpoint();
    Start.NumCells = Before.NumCells;
    const Value Left = runTurn(L, test(L));
    for (const unsigned Cell : Mem.changedSince(Start))
      Varying.insert(Cell);
    if (Varying.size() == NumVarying)
      return Left;
  }
  return False;
}

void HostInterpreter::passDroppedStmtRefs(SourceLocation UpTo) {
  if (!Top->Summary ||
      Top->NumDroppedRefsSeen == Top->Summary->DroppedRefs.size())
    return;
  UpTo = Top->Unit->getSourceManager().getExpansionRange(UpTo).getEnd();
  for (const auto &[Loc, Var] :
       llvm::drop_begin(Top->Summary->DroppedRefs, Top->NumDroppedRefsSeen)) {
    if (UpTo < Loc)
      return;
    ++Top->NumDroppedRefsSeen;
    Top->Tainted.insert(Var);
    Mem.escape(Var ? objectOf(Var) : Top->This);
  }
}

/// Stands in for running \p S, by giving up on all that it may change or call.
void HostInterpreter::forget(const Stmt *S) {
  forEachStmt(S, [&](const Stmt *Part) {
    ++Steps;
    for (const FunctionDecl *Function : functionsNamedBy(Part)) {
      Mem.EscapedFunctions.insert(Function);
      forgetGlobalsOf(Function);
    }
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Part))
      forget(Lambda->getBody());
    if (isa<CXXThisExpr>(Part))
      Mem.escape(Top->This);
    const auto *Ref = dyn_cast<DeclRefExpr>(Part);
    if (!Ref)
      return;
    const ValueDecl *Named = Ref->getDecl();
    if (const auto *Binding = dyn_cast<BindingDecl>(Named))
      Named = Binding->getDecomposedDecl();
    const Value Object =
        Named->getCanonicalDecl() == Probed ? lookUp(Named) : objectOf(Named);
    if (Code.isRead(Ref))
      Mem.expose(Object);
    else
      Mem.escape(Object);
  });
}

} // namespace warplint::host
