// What each command does. It prints its answer and returns the exit code.

#ifndef WARPLINT_TOOLS_COMMANDS_H
#define WARPLINT_TOOLS_COMMANDS_H

#include "Options.h"

namespace warplint {

llvm::Expected<int> runAnalyseCommand(Options &Given);
llvm::Expected<int> runReportCommand(Options &Given);
llvm::Expected<int> runDiffCommand(Options &Given);
llvm::Expected<int> runExplainCommand(Options &Given);
llvm::Expected<int> runOccupancyCommand(Options &Given);
llvm::Expected<int> runAccessCommand(Options &Given);
llvm::Expected<int> runArchsCommand(Options &Given);
llvm::Expected<int> runLspCommand(Options &Given);
llvm::Expected<int> runPrecompileCommand(Options &Given);

} // namespace warplint

#endif
