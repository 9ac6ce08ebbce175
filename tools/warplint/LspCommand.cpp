// `warplint lsp`: the language server, on standard input and output.

#include "Commands.h"
#include "Reporter.h"
#include "warplint/Server/Server.h"

#include <unistd.h>

namespace warplint {

llvm::Expected<int> runLspCommand(Options &Given) {
  if (!Given.Inputs.empty())
    return llvm::createStringError("lsp takes no files; the editor names them");
  if (llvm::Error Problem = workingFolder().moveInto(Given.Sources.WorkingDir))
    return Problem;
  const bool WasShutDown =
      runServer(STDIN_FILENO, STDOUT_FILENO,
                {.Sources = Given.Sources,
                 .Limits = Given.Limits,
                 .Cache = Given.NoCache ? std::nullopt : Store::ofUser(),
                 .ShowNotes = Given.Report.ShowNotes,
                 .Version = WARPLINT_VERSION,
                 .ClientProcess = Given.ClientProcess});
  // The protocol asks for 1 if the client did not say that it was leaving.
  return WasShutDown ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace warplint
