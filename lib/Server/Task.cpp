#include "Task.h"

#include "Files.h"
#include "warplint/Driver/Background.h"
#include "warplint/Driver/HostReader.h"
#include "warplint/Driver/KernelCache.h"
#include "warplint/Driver/Merge.h"
#include "warplint/Frontend/Preambles.h"
#include "warplint/Report/Json.h"
#include "warplint/Support/Encoding.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace warplint::server {
namespace {

/// A TaskResult as it travels: the JSON of Found, and FilesRead.
using Answer = std::pair<std::string, std::set<std::string>>;

TaskResult failure(const std::string &Path, std::string Cause) {
  return {.Found = {.Files = {{Path, Status::Failed, std::move(Cause)}}}};
}

} // namespace

std::string TaskResult::encode() const {
  return warplint::encode(
      Answer(toJson(Found, JsonLayout::Compact), FilesRead));
}

TaskResult TaskResult::decode(const TaskOutcome &Outcome,
                              const std::string &Path) {
  if (!Outcome.Failure.empty())
    return failure(Path, Outcome.Failure);
  std::optional<Answer> Given = warplint::decode<Answer>(Outcome.Output);
  if (!Given)
    return failure(Path, "the worker's answer is damaged");
  TaskResult Result{.FilesRead = std::move(Given->second)};
  if (llvm::Error Problem = parseResults(Given->first).moveInto(Result.Found))
    return failure(Path, "the worker's answer is damaged: " +
                             toString(std::move(Problem)));
  return Result;
}

TaskResult Analyst::perform(Task Asked) {
  InputLog Inputs = InputLog::unrecorded();
  std::optional<Preambles> Headers;
  std::optional<KernelCache> Kernels;
  if (Options.Cache) {
    Headers.emplace(*Options.Cache);
    Kernels.emplace(*Options.Cache, Asked.Path, "editor");
  }
  AnalysisEnvironment Env{{Inputs, Headers ? &*Headers : nullptr}};
  Env.Kernels = Kernels ? &*Kernels : nullptr;
  llvm::Expected<TaskResult> Result = analyse(Asked, Env);
  if (Kernels)
    Kernels->save();
  if (Headers)
    if (const std::vector<std::string> Wanted = Headers->takeWanted();
        !Wanted.empty())
      tidyInBackground(*Options.Cache, Wanted, Options.Limits);
  return Result ? std::move(*Result)
                : failure(Asked.Path, toString(Result.takeError()));
}

llvm::Expected<TaskResult> Analyst::analyse(Task &Asked,
                                            const AnalysisEnvironment &Env) {
  if (!Sources || SettingsVersion != Asked.SettingsVersion ||
      Options.Sources.WorkingDir != Asked.WorkingDir) {
    Options.Sources.WorkingDir = Asked.WorkingDir;
    Sources.reset();
    llvm::Expected<Project> Opened =
        Project::open(Options.Sources, Options.Cache);
    if (!Opened)
      return Opened.takeError();
    Sources.emplace(std::move(*Opened));
    SettingsVersion = Asked.SettingsVersion;
  }
  Sources->setText(Asked.Path, Asked.Options.Overlays[Asked.Path]);
  if (!Sources->concerns(Asked.Path))
    return TaskResult();
  llvm::Expected<FileJob> Job = Sources->jobFor(Asked.Path);
  if (!Job)
    return Job.takeError();
  Job->WorkingDir.clear();

  // A header that is only being looked at must not spoil a precompiled one.
  auto &Overlays = Asked.Options.Overlays;
  std::erase_if(Overlays, [](const auto &File) {
    return readSaved(File.first) == File.second;
  });
  std::map<std::string, std::string> Unsaved;
  for (const auto &[Path, Text] : Overlays)
    Unsaved[keyOf(Path)] = Text;

  const std::set<std::string> Hosts =
      resolveHosts(*Job, Options.Cache ? &*Options.Cache : nullptr, Overlays);

  // Through a link, the compiler may reach an unsaved file by a name that we
  // learn only afterwards.
  TaskResult Result;
  for (bool MissedOne = true; std::exchange(MissedOne, false);) {
    std::set<std::string> Spellings = Hosts;
    Result = {
        mergeResults({analyseFile(*Job, Env, Asked.Options, &Spellings)})};
    for (const std::string &Spelling : Spellings) {
      const auto Text =
          Unsaved.find(*Result.FilesRead.insert(keyOf(Spelling)).first);
      llvm::SmallString<256> Tidy(Spelling);
      llvm::sys::path::remove_dots(Tidy, /*remove_dot_dot=*/true);
      if (Text != Unsaved.end())
        MissedOne |= Overlays.emplace(Tidy.str(), Text->second).second;
    }
  }
  return Result;
}

} // namespace warplint::server
