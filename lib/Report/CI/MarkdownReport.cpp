// A report for a pull request or a job's summary.

#include "CI/CiFormats.h"
#include "Text/Formats.h"
#include "Text/KernelFigures.h"
#include "Text/Markdown.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using markdown::code;
using markdown::prose;

/// Forges cap the length of a comment, so only the first findings are drawn.
constexpr size_t MostExcerpts = 20;
/// GitHub drops a job's summary of over 1 MiB, and there are three such parts.
constexpr size_t MostBytesOfPart = 320 << 10;

/// The heading and as many rows as there is room for.
std::string tableWithin(std::vector<TableRow> Rows) {
  size_t Bytes = 0;
  const auto Beyond = llvm::find_if(Rows, [&](const TableRow &Row) {
    Bytes += markdown::table({Row}).size();
    return Bytes > MostBytesOfPart;
  });
  const size_t NumLeftOut = Rows.end() - Beyond;
  Rows.erase(Beyond, Rows.end());
  return "\n" + markdown::table(Rows) +
         (NumLeftOut == 0
              ? ""
              : fmt::format("\nThere is no room for {}; the JSON and HTML "
                            "reports hold all.\n",
                            counted(NumLeftOut, "more row")));
}

std::string findingTable(const Selection &Shown) {
  std::vector<TableRow> Rows = {{"Severity", "Place", "Rule", "Problem"}};
  for (const FileResult *File : Shown.FailedFiles)
    Rows.push_back({"error", code(File->Path), "",
                    "could not be analysed: " + prose(File->Error)});
  for (const Finding *Found : Shown.Findings)
    Rows.push_back({std::string(nameOf(Found->Level)),
                    code(placeOf(Found->Where)), code(Found->Rule),
                    prose(Found->Message)});
  return Rows.size() == 1 ? "" : tableWithin(std::move(Rows));
}

std::string excerpts(llvm::ArrayRef<const Finding *> Findings,
                     SourceLines &Sources) {
  std::string Out = "\n<details><summary>Source, evidence and fixes";
  if (Findings.size() > MostExcerpts)
    Out += fmt::format(" of the first {}", MostExcerpts);
  Out += "</summary>\n\n";
  for (const Finding *Found : Findings.take_front(MostExcerpts))
    if (const std::string Block =
            markdown::fenced(drawFinding(*Found, Sources, Painter()));
        Out.size() + Block.size() < MostBytesOfPart)
      Out += Block + "\n";
  return Out + "</details>\n";
}

std::string kernelTable(const Results &All) {
  std::vector<TableRow> Rows = {{"Kernel", "Place", "Target"}};
  for (std::string_view Name : Names<FigureKind>::List)
    Rows[0].emplace_back(Name).front() += 'A' - 'a';
  const auto FigureText = [](const KernelProfile &Kernel) {
    std::string Text;
    for (const KernelFigure &Figure : figuresOf(Kernel))
      Text += Figure.Text + "\n";
    return Text;
  };
  for (const KernelGroup &Group : groupKernels(All, FigureText)) {
    const KernelProfile &Kernel = Group.Common;
    TableRow &Row = Rows.emplace_back(TableRow{code(Kernel.Signature),
                                               code(placeOf(Kernel.Where)),
                                               prose(targetAndBlock(Kernel))});
    if (Group.Members.size() > 1)
      Row.front() += " " + Group.describeOthers();
    for (const KernelFigure &Figure : figuresOf(Kernel))
      Row.push_back(Figure.Text);
  }
  return tableWithin(std::move(Rows));
}

} // namespace

void writeMarkdown(const Selection &Shown, SourceLines &Sources,
                   bool WithKernels, llvm::raw_ostream &OS) {
  OS << "### warplint\n\n"
     << prose(llvm::StringRef(Shown.ClosingLine).rtrim()) << '\n'
     << findingTable(Shown);
  if (!Shown.Findings.empty())
    OS << excerpts(Shown.Findings, Sources);
  if (WithKernels && !Shown.All.Kernels.empty())
    OS << kernelTable(Shown.All);
}

} // namespace warplint
