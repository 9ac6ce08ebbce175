// `warplint report` and `warplint diff`, which read saved reports.

#include "Commands.h"
#include "Output.h"
#include "Reporter.h"
#include "warplint/Driver/Merge.h"
#include "warplint/Driver/SavedReport.h"
#include "warplint/Report/Diff.h"

namespace warplint {
namespace {

llvm::Expected<std::vector<Results>>
loadReports(llvm::ArrayRef<std::string> Paths) {
  std::vector<Results> Parts;
  for (const std::string &Path : Paths)
    if (llvm::Error Problem = loadReport(Path).moveInto(Parts.emplace_back()))
      return Problem;
  return Parts;
}

} // namespace

llvm::Expected<int> runReportCommand(Options &Given) {
  if (Given.Inputs.empty())
    return llvm::createStringError(
        "report takes one or more files that were saved with --format json");
  // A merged report holds all that its parts did, so it may replace one.
  if (Given.Report.Output != Format::Json || !Given.BaselinePath.empty())
    if (llvm::Error Problem =
            checkNotOverwritten(Given, Given.Inputs, "a saved report"))
      return Problem;
  llvm::Expected<Reporter> Out = Reporter::open(Given);
  if (!Out)
    return Out.takeError();
  auto Parts = loadReports(Given.Inputs);
  if (!Parts)
    return Parts.takeError();
  for (Results &Part : *Parts)
    Out->adopt(Part);
  return Out->finish(mergeResults(std::move(*Parts)));
}

llvm::Expected<int> runDiffCommand(Options &Given) {
  if (Given.Inputs.size() != 2)
    return llvm::createStringError(
        "diff takes two files that were saved with --format json: the old "
        "report and the new");
  const Format Output = Given.Report.Output;
  if (Output != Format::Text && Output != Format::Markdown)
    return llvm::createStringError("diff writes text or markdown, not " +
                                   llvm::StringRef(nameOf(Output)));
  if (llvm::Error Problem =
          checkNotOverwritten(Given, Given.Inputs, "a saved report"))
    return Problem;
  auto Parts = loadReports(Given.Inputs);
  if (!Parts)
    return Parts.takeError();
  const ResultsDiff Diff = compareResults(Parts->front(), Parts->back());
  if (llvm::Error Problem = writeOutput(
          Given.OutputPath, Output == Format::Text
                                ? diffAsText(Diff, wantsColour(Given))
                                : diffAsMarkdown(Diff)))
    return Problem;
  return Diff.hasRegression() ? ExitFindings : ExitClean;
}

} // namespace warplint
