#include "Reporter.h"

#include "Output.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Driver/Merge.h"
#include "warplint/Driver/ReportPaths.h"
#include "warplint/Report/Printable.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/Paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <map>

namespace warplint {
namespace {

namespace fs = llvm::sys::fs;

/// A cause that many files share, such as a wrong configuration, is told once.
void printFileErrors(const Results &All) {
  constexpr unsigned MostRepeats = 5;
  std::map<std::string, unsigned> Counts;
  for (const FileResult &File : All.Files)
    Counts[File.Error] += File.State == Status::Failed;
  for (const FileResult &File : All.Files) {
    unsigned &Count = Counts[File.Error];
    if (File.State != Status::Failed || Count == 0)
      continue;
    if (Count > MostRepeats)
      printError(File.Path + " and " +
                 llvm::Twine(std::exchange(Count, 0) - 1) +
                 " other files: " + File.Error);
    else if (File.Error.starts_with(File.Path + ":"))
      printError(File.Error);
    else
      printError(File.Path + ": " + File.Error);
  }
}

/// So is a macro or a header that many files lack.
void foldCompileErrors(std::vector<Finding> &Findings) {
  std::map<std::string, std::pair<Finding *, std::set<std::string>>> ByCause;
  for (Finding &Found : Findings) {
    if (Found.Rule != rules::CompileError || Found.Fixes.empty())
      continue;
    auto &[First, Others] =
        ByCause.try_emplace(Found.Message, &Found, std::set<std::string>())
            .first->second;
    if (First->Where.File == Found.Where.File)
      continue;
    Others.insert(Found.Where.File);
    Found.Rule.clear();
  }
  for (const auto &[First, Others] : llvm::make_second_range(ByCause))
    if (!Others.empty())
      First->Notes.push_back(
          {"the same in " + *Others.begin() +
           (Others.size() > 1
                ? " and " + std::to_string(Others.size() - 1) + " more"
                : "") +
           "; `flags` at the top of .warplint.yaml hold for every file"});
  std::erase_if(Findings,
                [](const Finding &Found) { return Found.Rule.empty(); });
}

int exitCodeFor(const Results &All, std::optional<Severity> FailOn) {
  if (llvm::is_contained(
          llvm::map_range(All.Files, std::mem_fn(&FileResult::State)),
          Status::Failed))
    return ExitTrouble;
  return llvm::any_of(All.Findings,
                      [&](const Finding &Found) {
                        return FailOn && Found.Level >= *FailOn;
                      })
             ? ExitFindings
             : ExitClean;
}

bool isSameFile(const std::string &A, const std::string &B) {
  return !A.empty() && A != "-" && (A == B || fs::equivalent(A, B));
}

bool holdsData(const std::string &Path) {
  uint64_t Bytes = 0;
  return !fs::file_size(Path, Bytes) && Bytes != 0;
}

void tell(const llvm::Twine &Message) {
  llvm::errs() << "warplint: " + printable(Message.str()) + "\n";
}

} // namespace

llvm::Expected<std::string> workingFolder() {
  llvm::SmallString<256> Folder;
  if (const std::error_code Code = fs::current_path(Folder))
    return llvm::createStringError("cannot find the working folder: " +
                                   Code.message());
  return std::string(Folder);
}

bool wantsColour(const Options &Given) {
  if (Given.Colour != ColourMode::Auto)
    return Given.Colour == ColourMode::Always;
  using llvm::sys::Process;
  return Given.OutputPath == "-" && Process::StandardOutIsDisplayed() &&
         Process::GetEnv("NO_COLOR").value_or("").empty() &&
         Process::GetEnv("TERM") != "dumb";
}

llvm::Error checkNotOverwritten(const Options &Given,
                                llvm::ArrayRef<std::string> Inputs,
                                llvm::StringRef What) {
  for (const auto &[Option, Path] :
       {std::pair("-o ", Given.OutputPath),
        std::pair("--time-trace ", Given.TimeTracePath),
        std::pair("--write-baseline ", Given.NewBaselinePath)})
    for (const std::string &Input : Inputs)
      if (isSameFile(Path, Input))
        return llvm::createStringError(Option + Path + " would overwrite " +
                                       What);
  return llvm::Error::success();
}

llvm::Expected<Reporter> Reporter::open(const Options &Given) {
  llvm::Expected<std::string> WorkingDir = workingFolder();
  if (!WorkingDir)
    return WorkingDir.takeError();
  if (llvm::Error Problem = checkOutput(Given.OutputPath))
    return Problem;
  const std::string &NewPath = Given.NewBaselinePath;
  if (const std::string &Path = Given.TimeTracePath; !Path.empty()) {
    for (const std::string &Other :
         {Given.OutputPath, Given.BaselinePath, NewPath})
      if (Path == Other || isSameFile(Path, Other))
        return llvm::createStringError("--time-trace needs a file of its own");
    if (llvm::Error Problem = checkOutput(Path))
      return Problem;
  }
  if (isSameFile(Given.OutputPath, Given.BaselinePath) ||
      Given.OutputPath == NewPath || isSameFile(Given.OutputPath, NewPath))
    return llvm::createStringError(
        "the report and the baseline need files of their own");
  Reporter Made(Given, *WorkingDir);
  if (!Given.BaselinePath.empty())
    if (llvm::Error Problem = Made.Accepted.load(Given.BaselinePath))
      return Problem;
  if (NewPath.empty())
    return Made;
  if (Given.NumShards > 1)
    return llvm::createStringError(
        "a shard cannot write the whole baseline; save each as JSON, and give "
        "them all to `warplint report --write-baseline`");
  if (!Given.Sources.KernelPatterns.empty())
    return llvm::createStringError("a baseline is of all kernels, so "
                                   "--write-baseline cannot go with --kernel");
  if (llvm::Error Problem = checkOutput(NewPath))
    return Problem;
  if (holdsData(NewPath))
    if (llvm::Error Problem = Made.ToWrite.load(NewPath))
      return llvm::createStringError("--write-baseline will not replace " +
                                     toString(std::move(Problem)));
  return Made;
}

std::vector<Finding> Reporter::newFindings(const Results &All) const {
  Results Part{.Findings = All.Findings};
  Accepted.filter(Part);
  return std::move(Part.Findings);
}

void Reporter::adopt(Results &Saved) const {
  if (!isForCI(Given.Report.Output) || Saved.Folder.empty())
    return;
  const std::string Root = repositoryAround(WorkingDir).value_or(WorkingDir);
  rebasePaths(Saved, absolutePath(Saved.Folder, Root), WorkingDir);
}

llvm::Expected<int> Reporter::finish(Results All) {
  printFileErrors(All);
  const bool Accepts = !Given.NewBaselinePath.empty();
  if (Accepts) {
    ToWrite.record(All);
    if (llvm::Error Problem = writeOutput(Given.NewBaselinePath, ToWrite.str()))
      return Problem;
  }
  RenderOptions Style = Given.Report;
  if (!Given.BaselinePath.empty()) {
    const Baseline::MatchCounts Counts = Accepted.filter(All);
    Style.NumInBaseline = Counts.NumKnown;
    if (Counts.NumGone != 0 && !Accepts)
      tell(llvm::Twine(Counts.NumGone) + " of the findings in " +
           Given.BaselinePath + (Counts.NumGone == 1 ? " is" : " are") +
           " gone; --write-baseline brings it up to date");
  }
  if (Style.Output == Format::Text || Style.Output == Format::Markdown) {
    foldCompileErrors(All.Findings);
    rankFindings(All.Findings);
  }
  if (const std::optional<std::string> Root =
          isForCI(Style.Output) ? repositoryAround(WorkingDir) : std::nullopt) {
    rebasePaths(All, WorkingDir, *Root);
    Style.Base = *Root;
  }
  Style.Colour = wantsColour(Given);
  // What fails the run must be seen.
  Style.ShowNotes |= Given.FailOn == Severity::Note;
  std::string Report;
  llvm::raw_string_ostream OS(Report);
  render(All, Style, OS);
  if (llvm::Error Problem = writeOutput(Given.OutputPath, Report))
    return Problem;
  if (Accepts)
    tell("wrote " + llvm::Twine(ToWrite.size()) +
         (ToWrite.size() == 1 ? " finding to " : " findings to ") +
         Given.NewBaselinePath);
  return exitCodeFor(All, Accepts ? std::nullopt : Given.FailOn);
}

} // namespace warplint
