// The executor's program as text.

#include "Execute/Program.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Printable.h"

using namespace llvm;

namespace warplint {

void Program::print(raw_ostream &OS) const {
  ModuleSlotTracker Numbers(Kernel.getParent());
  Numbers.incorporateFunction(Kernel);
  auto Name = [&](const Value *V) {
    return Printable([&Numbers, V](raw_ostream &Out) {
      V->printAsOperand(Out, /*PrintType=*/false, Numbers);
    });
  };

  for (const BlockPlan &Block : Blocks) {
    OS << "block " << Name(Block.Source);
    if (Block.Condition)
      OS << " branches on " << Name(Block.Condition);
    if (Block.Condition && Block.Join != NoBlock)
      OS << " and joins at " << Name(Blocks[Block.Join].Source);
    OS << '\n';
    if (Loops.isLoopHeader(Block.Source)) {
      const LoopPlan &Plan = planOf(Loops.getLoopFor(Block.Source));
      for (auto [Phi, Counter] : zip_equal(Block.Phis, Plan.Counters)) {
        OS << (Counter ? "  counter " : "  widened ") << Name(Phi);
        if (Counter)
          for (auto [Part, Factor] : Counter->Parts)
            OS << " + " << Factor << " * " << Name(Values[Part]);
        OS << '\n';
      }
    }
    for (const Step &Next : Block.Steps) {
      Next.I->print(OS, Numbers);
      OS << '\n';
      for (unsigned Index : Next.Requests) {
        const Request &Planned = Requests[Index];
        OS << "    request " << nameOf(Planned.Instruction)
           << " width=" << Planned.WidthBytes << " shift=" << Planned.ShiftBytes
           << " serves=" << Planned.Members.size() << '\n';
      }
    }
  }
}

} // namespace warplint
