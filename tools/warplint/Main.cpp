// The table of commands. The first argument picks one.

#include "Commands.h"
#include "Output.h"
#include "warplint/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

#include <fmt/format.h>

#include <string_view>
#include <vector>

using namespace warplint;

namespace {

struct CommandInfo {
  Command Id;
  std::string_view Name;
  llvm::Expected<int> (*Run)(Options &Given);
  /// What the options of other commands "do not apply to".
  std::string_view Subject;
  /// Its line in the main help.
  std::string_view Operands;
  std::string_view Summary;
  /// Its own help, above the options. With none, it prints its own.
  std::string_view Help;
};

constexpr CommandInfo Analyse = {Command::Analyse, "", runAnalyseCommand};

/// For the build, and not in the help.
constexpr CommandInfo Precompile = {Command::Archs, "precompile",
                                    runPrecompileCommand, "precompile"};

constexpr CommandInfo Commands[] = {
    {Command::Report, "report", runReportCommand, "saved reports", "A.json ...",
     "merge saved reports and show them",
     R"(usage: warplint report A.json [B.json ...] [options]

Merges reports that were saved with --format json, and shows them in any format.
The exit code is the one that a single run would give. `-` is standard input.
)"},
    {Command::Diff, "diff", runDiffCommand, "saved reports",
     "OLD.json NEW.json", "show what changed in each kernel",
     R"(usage: warplint diff OLD.json NEW.json [options]

What changed in each kernel between two reports that were saved with --format
json, as text or markdown. The exit code is 1 if something got worse.
)"},
    {Command::Explain, "explain", runExplainCommand, "explain", "[RULE]",
     "show a rule's page, or list the rules"},
    {Command::Occupancy, "occupancy", runOccupancyCommand, "occupancy", "...",
     "work out the occupancy of a launch",
     R"(usage: warplint occupancy --block N [options]

How many blocks an SM holds, what limits them, and what would change that.
)"},
    {Command::Access, "access", runAccessCommand, "access", "...",
     "work out the cost of one warp access",
     R"(usage: warplint access --space S (--stride BYTES | --offsets LIST) [options]

What one access by one warp costs. The instructions are load, store, atomic,
atomic-inc, ldmatrix, stmatrix and cp-async. In a list of offsets, a lane that
is `-` or is left off the end gives no address.
)"},
    {Command::Archs, "archs", runArchsCommand, "archs", "",
     "list the architectures and cards",
     R"(usage: warplint archs [--format text|json]

The architectures and cards that --arch accepts.
)"},
    {Command::Lsp, "lsp", runLspCommand, "the language server", "",
     "serve an editor",
     R"(usage: warplint lsp [options] [-- compiler flags]

Speaks the Language Server Protocol on standard input and output.
)"}};

std::string mainHelp() {
  std::string Text =
      R"(warplint finds bugs and slow code in CUDA, OpenCL and HIP kernels, with no GPU
and no CUDA toolkit.

Usage:
  warplint [options] FILE|DIR ... [-- compiler flags]
  warplint [options] -p BUILD_DIR     analyse every GPU file of a build
)";
  for (const CommandInfo &Each : Commands)
    Text += fmt::format("  warplint {:27}{}\n",
                        fmt::format("{} {}", Each.Name, Each.Operands),
                        Each.Summary);
  return Text + "\n" + describeOptions(Command::Analyse) +
         "\nFormats: " + llvm::join(llvm::ArrayRef(Names<Format>::List), ", ") +
         ".\nExit code: 0 clean, 1 findings, 2 something could not be "
         "analysed.\n";
}

int run(const CommandInfo &Which, llvm::ArrayRef<const char *> Args) {
  llvm::Expected<Options> Given = parseOptions(Args, Which.Id, Which.Subject);
  if (!Given)
    return printError(Given.takeError());
  if (Given->ShowVersion)
    return printText("warplint " WARPLINT_VERSION " (LLVM " LLVM_VERSION_STRING
                     ")\n");
  if (Given->ShowHelp && Which.Id == Command::Analyse)
    return printText(mainHelp());
  if (Given->ShowHelp && !Which.Help.empty())
    return printText(
        fmt::format("{}\n{}", Which.Help, describeOptions(Which.Id)));
  llvm::Expected<int> Code = Which.Run(*Given);
  return Code ? *Code : printError(Code.takeError());
}

} // namespace

int main(int Argc, const char **Argv) {
  const llvm::ArrayRef<const char *> Args(Argv + 1, Argv + Argc);
  const llvm::StringRef First = Args.empty() ? "" : Args.front();
  if (Precompile.Name == std::string_view(First))
    return run(Precompile, Args.drop_front());
  std::vector<std::string_view> Valid;
  for (const CommandInfo &Each : Commands) {
    if (Each.Name == std::string_view(First))
      return run(Each, Args.drop_front());
    Valid.push_back(Each.Name);
  }
  const bool IsBareWord =
      !First.empty() && First.find_first_of("-./") == llvm::StringRef::npos;
  if (IsBareWord && !llvm::sys::fs::exists(First))
    if (std::string Hint = didYouMean(First, Valid); !Hint.empty())
      return printError("'" + First + "' is not a command, file or folder" +
                        Hint);
  return run(Analyse, Args);
}
