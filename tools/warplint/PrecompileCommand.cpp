// `warplint precompile`, which the build runs once it has linked the program.

#include "Commands.h"
#include "Output.h"
#include "warplint/Frontend/Preambles.h"
#include "warplint/Support/Workers.h"

namespace warplint {

llvm::Expected<int> runPrecompileCommand(Options &Given) {
  for (const TaskOutcome &Outcome : runInWorkers(
           numPreludes(), [](size_t I) { return toString(buildPrelude(I)); },
           Given.Limits))
    if (!Outcome.Failure.empty() || !Outcome.Output.empty())
      return llvm::createStringError(Outcome.Failure + Outcome.Output);
  return ExitClean;
}

} // namespace warplint
