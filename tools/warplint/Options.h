// The command line of every command.

#ifndef WARPLINT_TOOLS_OPTIONS_H
#define WARPLINT_TOOLS_OPTIONS_H

#include "warplint/Driver/Environment.h"
#include "warplint/Project/Project.h"
#include "warplint/Report/Render.h"
#include "warplint/Support/Workers.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

enum class ColourMode { Auto, Always, Never };
template <> struct Names<ColourMode> {
  static constexpr std::string_view List[] = {"auto", "always", "never"};
};

enum class Command {
  Analyse,
  Report,
  Diff,
  Explain,
  Occupancy,
  Access,
  Archs,
  Lsp
};

struct Options {
  std::vector<std::string> Inputs;
  ProjectOptions Sources;
  WorkerLimits Limits;
  RenderOptions Report;
  ColourMode Colour = ColourMode::Auto;
  /// "-" is standard output.
  std::string OutputPath = "-";
  /// The least severity that gives exit code 1.
  std::optional<Severity> FailOn = Severity::Warning;
  std::string BaselinePath;
  std::string NewBaselinePath;
  /// Which part of the files to analyse, from 1.
  unsigned Shard = 1;
  unsigned NumShards = 1;
  std::set<Stage> Dump;
  std::string TimeTracePath;
  /// The options of the commands that ask the hardware model, by long name.
  std::map<llvm::StringRef, llvm::StringRef> Query;
  bool Fix = false;
  bool NoCache = false;
  unsigned ClientProcess = 0;
  bool SkipsOtherFiles = false;
  bool ShowHelp = false;
  bool ShowVersion = false;
};

/// \p Args follow the command's name. \p Subject is what the options of other
/// commands "do not apply to".
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Args,
                                     Command Which, llvm::StringRef Subject);

/// The options' part of a help text.
std::string describeOptions(Command Which);

} // namespace warplint

#endif
