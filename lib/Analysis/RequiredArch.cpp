#include "warplint/Analysis/RequiredArch.h"

#include "Prepare/Ptx/Table.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace warplint {

static void raiseFor(const ptx::Statement &Instruction, RequiredArch &Most) {
  for (StringRef Target : ptx::targetsOf(Instruction)) {
    const ptx::Row &Own = ptx::rowOf(Instruction);
    RequiredArch Needed{.Instruction = Own.Target == Target
                                           ? Own.Name.str()
                                           : Instruction.spelling()};
    Target.consumeInteger(10, Needed.Capability);
    Needed.IsSpecific = Target == "a";
    const bool IsSpecific = Most.IsSpecific || Needed.IsSpecific;
    if (std::tie(Needed.Capability, Needed.IsSpecific) >
        std::tie(Most.Capability, Most.IsSpecific))
      Most = std::move(Needed);
    Most.IsSpecific = IsSpecific;
  }
}

std::optional<RequiredArch> requiredArch(const Function &Kernel) {
  ptx::CallReader Reader;
  RequiredArch Most;
  SmallPtrSet<const ptx::Code *, 16> Seen;
  SetVector<const Function *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Instruction &I : instructions(*Reached[Next])) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      if (const Function *Callee = Call->getCalledFunction())
        Reached.insert(Callee);
      if (const ptx::Code *Code = Reader.codeOf(*Call);
          Code && Seen.insert(Code).second)
        for (const ptx::Statement &Each : Code->Statements)
          if (Each.Label.empty())
            raiseFor(Each, Most);
    }
  return Most.Capability != 0 ? std::optional(Most) : std::nullopt;
}

} // namespace warplint
