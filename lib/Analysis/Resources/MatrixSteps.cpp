#include "Resources/MatrixSteps.h"

#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace warplint {

static bool isOnly(const ptx::Code *Text, StringRef Opcode) {
  return Text && !Text->Statements.empty() &&
         all_of(Text->Statements, [&](const ptx::Statement &Each) {
           return !Each.Opcode.empty() && Each.Opcode[0] == Opcode;
         });
}

std::optional<Dataflow::Kind> matrixStepOf(const CallBase &Call,
                                           ptx::CallReader &Reader) {
  const ptx::Code *Text = Reader.codeOf(Call);
  if (isOnly(Text, "ldmatrix"))
    return Dataflow::Kind::Load;
  if (isOnly(Text, "mma"))
    return Dataflow::Kind::Arithmetic;
  return std::nullopt;
}

unsigned wgmmaFloor(const Dataflow &Flow) {
  // ptxas puts accumulators from R24 on, and counts two more than it names.
  constexpr unsigned Others = 26;
  unsigned Floor = 0;
  ptx::CallReader Reader;
  for (const Dataflow::Step &Each : Flow.Steps) {
    const auto *Call = dyn_cast<CallBase>(Flow.Instructions[Each.At]);
    const ptx::Code *Text = Call ? Reader.codeOf(*Call) : nullptr;
    if (Text && any_of(Text->Statements, [](const ptx::Statement &Own) {
          return Own.has("mma_async");
        }))
      Floor = std::max(Floor, Others + Each.NumWords);
  }
  return Floor;
}

} // namespace warplint
