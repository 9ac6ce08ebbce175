// What the server asks of a worker process, and what the worker does about it.
// All that can take long or crash, from reading the database on, happens there.

#ifndef WARPLINT_SERVER_TASK_H
#define WARPLINT_SERVER_TASK_H

#include "warplint/Core/Results.h"
#include "warplint/Driver/AnalyseFile.h"
#include "warplint/Server/Server.h"
#include "warplint/Support/Workers.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace warplint::server {

struct Task {
  std::string Path;
  /// Goes up when configurations and databases are to be read anew.
  uint64_t SettingsVersion = 0;
  /// Its overlays are all the open files, by the editor's spelling.
  AnalyseOptions Options;
  /// That of the file's workspace folder.
  std::string WorkingDir;
};

struct TaskResult {
  /// With absolute paths. Empty for a file that is none of our business.
  Results Found;
  /// The keys of the source files that were read.
  std::set<std::string> FilesRead;

  std::string encode() const;
  /// A worker's failure becomes that of the file at \p Path.
  static TaskResult decode(const TaskOutcome &Outcome, const std::string &Path);
};

/// The worker's side.
class Analyst {
public:
  explicit Analyst(ServerOptions Options) : Options(std::move(Options)) {}

  TaskResult perform(Task Asked);

private:
  llvm::Expected<TaskResult> analyse(Task &Asked,
                                     const AnalysisEnvironment &Env);

  ServerOptions Options;
  std::optional<Project> Sources;
  uint64_t SettingsVersion = 0;
};

} // namespace warplint::server

#endif
