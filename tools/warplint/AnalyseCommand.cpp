// `warplint FILE...`: analyses, prints the report and picks the exit code.

#include "Commands.h"
#include "Output.h"
#include "Progress.h"
#include "Reporter.h"
#include "warplint/Core/Signature.h"
#include "warplint/Driver/Edits.h"
#include "warplint/Driver/Scheduler.h"
#include "warplint/Project/KernelPatterns.h"
#include "warplint/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

llvm::Expected<std::vector<std::string>> filesToAnalyse(Project &Sources,
                                                        const Options &Given) {
  FileList Files = Sources.listFiles(Given.Inputs);
  if (Files.Paths.empty() && Files.NumExcluded == 0)
    return llvm::createStringError("found no CUDA, OpenCL or HIP file in " +
                                   (Given.Inputs.empty()
                                        ? "the compile commands"
                                        : llvm::join(Given.Inputs, ", ")));
  if (Files.Paths.empty())
    printNote("the configuration excludes every file");
  if (Given.SkipsOtherFiles)
    std::erase_if(Files.Paths, [&](const std::string &Path) {
      return !Sources.concerns(Path);
    });
  if (llvm::Error Problem =
          checkNotOverwritten(Given, Files.Paths, "a source file"))
    return Problem;
  // Neighbours cost about the same, so they are dealt out in turn.
  std::vector<std::string> Share;
  for (size_t I = Given.Shard - 1; I < Files.Paths.size(); I += Given.NumShards)
    Share.push_back(std::move(Files.Paths[I]));
  return Share;
}

/// A message for each of \p Patterns that names no kernel.
std::vector<std::string> checkPatterns(llvm::ArrayRef<std::string> Patterns,
                                       const Results &All) {
  std::vector<std::string> Mistakes;
  for (const std::string &Pattern : Patterns) {
    if (llvm::any_of(All.Kernels, [&](const KernelProfile &Kernel) {
          return namesKernel(Pattern, Kernel.Name, Kernel.Signature);
        }))
      continue;
    std::vector<std::string_view> Known;
    const auto Add = [&](const auto &Kernel) {
      Known.insert(Known.end(),
                   {Kernel.Name, withoutParameters(Kernel.Signature)});
    };
    llvm::for_each(All.Kernels, Add);
    for (const FileResult &File : All.Files)
      llvm::for_each(File.LeftOut, Add);
    std::string Hint = didYouMean(Pattern, Known);
    if (Hint.empty() && !Known.empty())
      Hint = "; a name looks like '" + std::string(Known.back()) + "'";
    Mistakes.push_back(
        (llvm::Twine("--kernel '") + Pattern + "' matches no kernel" + Hint)
            .str());
  }
  return Mistakes;
}

} // namespace

llvm::Expected<int> runAnalyseCommand(Options &Given) {
  if (Given.Inputs.empty() && Given.Sources.Database.empty())
    return llvm::createStringError(
        "no input; name a file, a folder or -p BUILD_DIR, or see --help");
  if (llvm::Error Problem = workingFolder().moveInto(Given.Sources.WorkingDir))
    return Problem;
  llvm::Expected<Reporter> Out = Reporter::open(Given);
  if (!Out)
    return Out.takeError();
  const std::optional<Store> Cache =
      Given.NoCache ? std::nullopt : Store::ofUser();
  llvm::Expected<Project> Sources = Project::open(Given.Sources, Cache);
  if (!Sources)
    return Sources.takeError();
  auto Paths = filesToAnalyse(*Sources, Given);
  if (!Paths)
    return Paths.takeError();

  TimeTrace Times;
  // A report that a program will read keeps standard output to itself.
  const bool OutputIsTaken = Given.OutputPath == "-" &&
                             Given.Report.Output != Format::Text &&
                             Given.Report.Output != Format::Compact;
  Scheduler Run(
      {.WorkingDir = Given.Sources.WorkingDir,
       .Limits = Given.Limits,
       .Cache = Cache,
       .Dump = {Given.Dump, OutputIsTaken ? &llvm::errs() : &llvm::outs()},
       .Times = Given.TimeTracePath.empty() ? nullptr : &Times});
  const auto Analyse = [&] {
    Progress Line;
    return Run.analyse(*Sources, *Paths, [&](size_t NumLeft) {
      Line.show(Paths->size() - NumLeft, Paths->size());
    });
  };
  Results All = Analyse();
  if (const std::vector<std::string> Ignored = Sources->ignoredFlags();
      !Ignored.empty())
    printNote("ignoring compiler flags: " + llvm::join(Ignored, ", "));
  std::vector<std::string> Failures;
  // Another shard may hold the kernel.
  if (Given.NumShards == 1)
    Failures = checkPatterns(Given.Sources.KernelPatterns, All);
  if (Given.Fix) {
    const AppliedFixes Applied =
        applySafeFixes(Out->newFindings(All), [&](const std::string &Path) {
          return !Sources->excludes(Path);
        });
    llvm::append_range(Failures, Applied.Failures);
    printNote("applied " + llvm::Twine(Applied.Count) +
              (Applied.Count == 1 ? " fix" : " fixes"));
    if (Applied.Count != 0)
      All = Analyse();
  }
  llvm::outs().flush();
  for (const std::string &Failure : Failures)
    printError(Failure);
  llvm::Expected<int> Code = Out->finish(std::move(All));
  Run.finish();
  if (Code && !Given.TimeTracePath.empty())
    if (llvm::Error Problem = writeOutput(Given.TimeTracePath, Times.str()))
      return Problem;
  if (Code && !Failures.empty())
    return ExitTrouble;
  return Code;
}

} // namespace warplint
