// The IR has line tables but no debug information on variables, which would
// slow every pass. Names carry the variable instead: they survive cloning, and
// SROA derives those of its phis from the variable's.

#include "Prepare/VariableNames.h"

#include "Prepare/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral Mark = ".var";

/// Not one of Clang's temporaries, nor a variable of a library header.
bool isUsersVariable(const AllocaInst &Variable) {
  const StringRef Stem = stemOf(Variable);
  return !Stem.empty() && !Stem.starts_with("__") &&
         !Variable.getName().contains(".tmp") &&
         !is_contained({"retval", "this", "coerce", "cleanup"},
                       Stem.rtrim("0123456789"));
}

} // namespace

StringRef stemOf(const Value &V) { return V.getName().split('.').first; }

void nameArgumentCopies(CallBase &Call) {
  for (auto [Passed, Parameter] :
       zip(Call.args(), Call.getCalledFunction()->args()))
    if (Parameter.hasByValAttr() && Parameter.hasName() &&
        Passed->getName().starts_with("agg.tmp"))
      Passed->setName(sourceNameOf(stemOf(Parameter)) + "#agg.tmp");
}

PreservedAnalyses NameVariablesPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F)) {
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && isUsersVariable(*Variable))
      Variable->setName(stemOf(*Variable) + Mark + ".");
    auto *Store = dyn_cast<StoreInst>(&I);
    auto *Stored =
        Store ? dyn_cast<Instruction>(Store->getValueOperand()) : nullptr;
    if (!Stored || isa<AllocaInst>(Stored) || holdsVariable(*Stored))
      continue;
    const Value *Target = Store->getPointerOperand();
    while (const auto *Element = dyn_cast<GetElementPtrInst>(Target))
      Target = Element->getPointerOperand();
    if (const auto *Variable = dyn_cast<AllocaInst>(Target);
        Variable && holdsVariable(*Variable))
      Stored->setName(stemOf(*Variable) + Mark);
  }
  return PreservedAnalyses::all();
}

bool holdsVariable(const Instruction &I) { return I.getName().contains(Mark); }

} // namespace warplint
