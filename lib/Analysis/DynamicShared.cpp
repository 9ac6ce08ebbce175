#include "AddressSpaces.h"
#include "warplint/Analysis/KernelAnalysis.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"

namespace warplint {

std::set<std::string> dynamicSharedUsers(const llvm::Module &Module) {
  auto IsShared = [](const llvm::Value &Pointer) {
    return addressSpaceOf(Pointer) == Space::Shared;
  };
  llvm::SmallVector<const llvm::Value *> Pending;
  for (const llvm::GlobalVariable &Array : Module.globals())
    if (IsShared(Array) && Array.isDeclaration())
      Pending.push_back(&Array);
  std::set<std::string> Users;
  llvm::SmallPtrSet<const llvm::Value *, 16> Seen;
  while (!Pending.empty()) {
    const llvm::Value *Used = Pending.pop_back_val();
    if (!Seen.insert(Used).second)
      continue;
    if (llvm::isa<llvm::Function>(Used))
      Users.insert(Used->getName().str());
    for (const llvm::Value *User : Used->users()) {
      const auto *Step = llvm::dyn_cast<llvm::Instruction>(User);
      Pending.push_back(Step ? Step->getFunction() : User);
    }
  }
  for (const llvm::Function &Function : Module)
    if (llvm::any_of(Function.args(), IsShared))
      Users.insert(Function.getName().str());
  return Users;
}

} // namespace warplint
