#include "CallGraph.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace warplint {

std::vector<const Function *> functionsReachedFrom(const Function &Root) {
  SetVector<const Function *, std::vector<const Function *>> Reached;
  Reached.insert(&Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Instruction &I : instructions(*Reached[Next]))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledFunction())
        Reached.insert(Call->getCalledFunction());
  return Reached.takeVector();
}

std::vector<std::string> functionsUsing(const GlobalValue &Used) {
  SetVector<const Value *> Reached;
  Reached.insert(&Used);
  std::vector<std::string> Names;
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const User *By : Reached[Next]->users()) {
      if (const auto *I = dyn_cast<Instruction>(By))
        By = I->getFunction();
      if (Reached.insert(By) && isa<Function>(By))
        Names.emplace_back(By->getName());
    }
  return Names;
}

std::string calleeText(const CallBase &Call) {
  const Value *Callee = Call.getCalledOperand();
  const auto *Asm = dyn_cast<InlineAsm>(Callee);
  return (Asm ? Asm->getAsmString() : Callee->getName()).str();
}

} // namespace warplint
