#include "Resources/DynamicCaps.h"

#include "Prepare/Ptx/Table.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {

/// 0 if it is not a number that PTX allows.
static unsigned capOf(const CallBase &Call, const ptx::Statement &Own) {
  constexpr int64_t Least = 24;
  constexpr int64_t Most = 256;
  int64_t Count = Own.Operands.empty() ? 0 : Own.Operands[0].Parts[0].Constant;
  if (!Call.isInlineAsm())
    Count = cast<ConstantInt>(Call.getArgOperand(0))->getSExtValue();
  return Count >= Least && Count <= Most ? static_cast<unsigned>(Count) : 0;
}

DynamicCaps findDynamicCaps(const Dataflow &Flow) {
  DynamicCaps Found;
  std::vector<unsigned> Set(Flow.Instructions.size());
  ptx::CallReader Reader;
  for (auto [At, I] : enumerate(Flow.Instructions)) {
    const auto *Call = dyn_cast<CallBase>(I);
    const ptx::Code *Text = Call ? Reader.codeOf(*Call) : nullptr;
    if (!Text)
      continue;
    for (const ptx::Statement &Each : Text->Statements) {
      Found.UsesTensorCores |= Each.has("wgmma") || Each.has("tcgen05");
      if (const unsigned Cap =
              Each.has("setmaxnreg") ? capOf(*Call, Each) : 0) {
        Set[At] = Cap;
        Found.Setters.try_emplace(Cap, I);
        Found.Raises |= Each.has("inc");
      }
    }
  }

  Found.ByPosition = Set;
  for (bool Changed = !Found.Setters.empty(); std::exchange(Changed, false);)
    for (const Dataflow::Block &Block : Flow.Blocks) {
      unsigned Cap = 0;
      for (const BlockId Before : Block.Predecessors)
        Cap = std::max(Cap, Found.ByPosition[Flow.Blocks[Before].Last]);
      for (Position At = Block.First; At <= Block.Last; ++At) {
        Cap = Set[At] != 0 ? Set[At] : Cap;
        Changed |= std::exchange(Found.ByPosition[At], Cap) != Cap;
      }
    }
  return Found;
}

} // namespace warplint
