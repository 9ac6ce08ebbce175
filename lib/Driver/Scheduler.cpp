#include "warplint/Driver/Scheduler.h"

#include "ProfileFile.h"
#include "ResultCache.h"
#include "Results/PathShortener.h"
#include "warplint/Driver/AnalyseFile.h"
#include "warplint/Driver/Background.h"
#include "warplint/Driver/HostReader.h"
#include "warplint/Driver/KernelCache.h"
#include "warplint/Driver/Merge.h"
#include "warplint/Driver/ReportPaths.h"
#include "warplint/Frontend/Preambles.h"
#include "warplint/Report/Json.h"
#include "warplint/Support/Encoding.h"

namespace warplint {

/// The other files through which it may be compiled.
static std::set<std::string> includersOf(const FileJob &Job) {
  std::set<std::string> Paths;
  for (const Route &Way : Job.Routes)
    for (const Build &How : Way.Builds)
      Paths.insert(How.Request.Path);
  Paths.erase(Job.Path);
  return Paths;
}

Scheduler::Answer Scheduler::perform(const FileJob &Job, const Store *Cache,
                                     FileProgress *Progress,
                                     SpareCores *Spare) const {
  InputLog Inputs = Cache ? InputLog() : InputLog::unrecorded();
  std::optional<Preambles> Headers;
  if (Cache)
    Headers.emplace(*Cache);
  // A trace is to show all the work, and only this process keeps one.
  std::optional<KernelCache> Kernels;
  if (Cache && !Options.Times) {
    Kernels.emplace(*Cache, Job.Path);
    for (const std::string &Path : includersOf(Job))
      Kernels->borrow(Path);
  }
  const AnalysisEnvironment Env{{Inputs, Headers ? &*Headers : nullptr},
                                Options.Dump,
                                /*BoundsSubscripts=*/false,
                                Progress,
                                Kernels ? &*Kernels : nullptr,
                                Options.Times ? nullptr : Spare};

  Answer Done;
  const auto Analyse = [&] {
    Done.Json = toJson(analyseFile(Job, Env), JsonLayout::Compact);
  };
  if (Options.Times)
    Done.Times = TimeTrace::record("File", Job.Path, Analyse);
  else
    Analyse();
  if (Kernels)
    Kernels->save();
  if (Cache) {
    ResultCache(*Cache).keep(Job, Inputs, Done.Json);
    Done.Wanted = Headers->takeWanted();
  }
  return Done;
}

std::vector<llvm::Expected<Scheduler::Answer>>
Scheduler::performInWorkers(llvm::ArrayRef<const FileJob *> Jobs,
                            const Store *Cache, ProgressListener Listen) const {
  const auto Run = [&](llvm::ArrayRef<const FileJob *> Some, const Store *With,
                       ProgressListener Told) {
    // Each worker has its own copy.
    FileProgress Progress;
    SpareCores Spare(Options.Limits);
    return runInWorkers(
        Some.size(),
        [&](size_t I) {
          return encode(perform(*Some[I], With, &Progress, &Spare));
        },
        Options.Limits, Told,
        [&](size_t I, const std::string &Reason) {
          return encode(Answer{toJson(stopAnalysis(*Some[I], Progress, Reason),
                                      JsonLayout::Compact)});
        },
        &Spare);
  };
  std::vector<TaskOutcome> Outcomes = Run(Jobs, Cache, Listen);

  // The cache may be to blame for a crash, and is never to cost a result.
  std::vector<const FileJob *> Crashed;
  std::vector<TaskOutcome *> ToReplace;
  for (auto [Job, Outcome] : llvm::zip_equal(Jobs, Outcomes))
    if (Cache && Outcome.Crashed) {
      Crashed.push_back(Job);
      ToReplace.push_back(&Outcome);
    }
  for (auto [Old, New] :
       llvm::zip_equal(ToReplace, Run(Crashed, nullptr, nullptr)))
    *Old = std::move(New);

  std::vector<llvm::Expected<Answer>> Answers;
  for (const TaskOutcome &Outcome : Outcomes) {
    if (std::optional<Answer> Given = decode<Answer>(Outcome.Output))
      Answers.emplace_back(std::move(*Given));
    else
      Answers.emplace_back(llvm::createStringError(
          Outcome.Failure.empty() ? "the worker's answer is damaged"
                                  : Outcome.Failure));
  }
  return Answers;
}

Results Scheduler::analyse(Project &Sources, llvm::ArrayRef<std::string> Paths,
                           ProgressListener Listen) {
  std::vector<Results> Parts;
  const PathShortener Shortener(Options.WorkingDir);
  auto Fail = [&](const std::string &Path, llvm::Error Cause) {
    Parts.push_back(
        {.Files = {{Path, Status::Failed, toString(std::move(Cause))}}});
    Shortener.shortenAll(Parts.back());
  };
  auto Accept = [&](const FileJob &Job, const Answer &Given) {
    llvm::append_range(Wanted, Given.Wanted);
    if (Options.Times && !Given.Times.empty())
      Options.Times->add(Given.Times);
    if (llvm::Expected<Results> Part = parseResults(Given.Json))
      Parts.push_back(std::move(*Part));
    else
      Fail(Job.Path,
           llvm::createStringError("the worker's answer is damaged: " +
                                   toString(Part.takeError())));
  };

  std::vector<FileJob> Jobs;
  const auto Plan = [&] {
    for (const std::string &Path : Paths) {
      if (llvm::Expected<FileJob> Job = Sources.jobFor(Path))
        Jobs.push_back(std::move(*Job));
      else
        Fail(Path, Job.takeError());
    }
  };
  const Store *Cache = Options.Cache ? &*Options.Cache : nullptr;
  const auto ReadHosts = [&] { resolveHosts(Jobs, Cache, Options.Limits); };
  if (Options.Times) {
    Options.Times->add(TimeTrace::record("Index", "project", Plan));
    Options.Times->add(TimeTrace::record("Hosts", "project", ReadHosts));
  } else {
    Plan();
    ReadHosts();
  }
  std::optional<ResultCache> Stored;
  if (Cache && !Options.Times)
    Stored.emplace(*Cache);
  std::vector<const FileJob *> Left;
  for (const FileJob &Job : Jobs) {
    if (!Options.Dump.Stages.empty())
      runOnLargeStack([&] { Accept(Job, perform(Job, nullptr)); });
    else if (std::optional<std::string> Json =
                 Stored ? Stored->find(Job) : std::nullopt)
      Accept(Job, {std::move(*Json)});
    else
      Left.push_back(&Job);
  }
  // A header finds its kernels' figures among those of its includer.
  llvm::sort(Left, [](const FileJob *A, const FileJob *B) {
    return std::pair(!includersOf(*A).empty(), A) <
           std::pair(!includersOf(*B).empty(), B);
  });
  HasUsedCache |= Cache && !Left.empty();
  for (auto [Job, Given] :
       llvm::zip_equal(Left, performInWorkers(Left, Cache, Listen))) {
    if (Given)
      Accept(*Job, *Given);
    else
      Fail(Job->Path, Given.takeError());
  }
  Results All = mergeResults(std::move(Parts));
  All.Folder = folderInRepository(Options.WorkingDir);
  return All;
}

void Scheduler::finish() {
  if (HasUsedCache)
    tidyInBackground(*Options.Cache, Wanted, Options.Limits);
}

} // namespace warplint
