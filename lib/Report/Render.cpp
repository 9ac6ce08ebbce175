// Chooses the format, and which findings it shows.

#include "warplint/Report/Render.h"

#include "CI/CiFormats.h"
#include "Html/Page.h"
#include "Text/Formats.h"
#include "Text/Ranking.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Report/Json.h"
#include "warplint/Support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint {
namespace {

std::optional<std::string> readFromDisk(const std::string &Path) {
  // A saved report may name anything, and a pipe or a device would never end.
  if (!llvm::sys::fs::is_regular_file(Path))
    return std::nullopt;
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

bool isAboutKernel(const Finding &Found) {
  return !Found.Kernels.empty() && Found.Rule != rules::NotAnalysed &&
         Found.Rule != rules::CompileFlags;
}

/// In a small run with no warning, what a learner is to see is in the notes.
bool leadsWithNotes(const Results &All, const RenderOptions &Options) {
  constexpr size_t MostFiles = 3;
  constexpr long MostNotes = 5;
  return Options.Output == Format::Text && !Options.ShowNotes &&
         All.Files.size() <= MostFiles &&
         llvm::count_if(All.Findings, isAboutKernel) <= MostNotes &&
         llvm::all_of(All.Findings, [](const Finding &Found) {
           return Found.Level == Severity::Note;
         });
}

Selection select(const Results &All, const RenderOptions &Options) {
  Selection Shown{All};
  FindingCounts Counts{.NumInBaseline = Options.NumInBaseline};
  const bool AddsNotes = leadsWithNotes(All, Options);
  for (const Finding &Found : All.Findings) {
    const bool IsAskedFor = Found.Level != Severity::Note ||
                            Options.ShowNotes ||
                            Found.Rule == rules::NotAnalysed;
    const bool IsAdded = AddsNotes && isAboutKernel(Found);
    if (IsAskedFor || IsAdded)
      Shown.Findings.push_back(&Found);
    else
      ++Counts.NumHiddenNotes;
    Counts.NumAddedNotes += IsAdded;
  }
  for (const FileResult &File : All.Files)
    if (File.State == Status::Failed &&
        llvm::none_of(All.Findings, [&](const Finding &Found) {
          return Found.Rule == rules::CompileError &&
                 Found.Where.File == File.Path;
        }))
      Shown.FailedFiles.push_back(&File);
  Shown.ClosingLine = drawClosingLine(
      All, Counts, Painter{Options.Colour && Options.Output == Format::Text});
  return Shown;
}

void renderForTerminal(const Selection &Shown, SourceLines &Sources,
                       const RenderOptions &Options, llvm::raw_ostream &OS) {
  const Painter Paint{Options.Colour};
  const bool IsCompact = Options.Output == Format::Compact;
  for (const Finding *Found : Shown.Findings)
    OS << (IsCompact ? drawCompactFinding(*Found, Paint)
                     : drawFinding(*Found, Sources, Paint) + '\n');
  if (Options.Summary) {
    const std::vector<KernelGroup> Groups = groupKernels(Shown.All, drawTables);
    const std::vector<RankedKernel> Ranked = rankKernels(Shown.All, Groups);
    OS << drawOverview(Ranked);
    for (const RankedKernel &Each : Ranked)
      OS << drawSummary(*Each.Group, Paint) << '\n';
  }
  if (!IsCompact)
    OS << drawCountsByRule(Shown.Findings) << Shown.ClosingLine;
}

} // namespace

void render(const Results &All, const RenderOptions &Options,
            llvm::raw_ostream &OS) {
  const SourceReader FromBase = [&](const std::string &Path) {
    return readFromDisk(
        Options.Base.empty() ? Path : absolutePath(Path, Options.Base));
  };
  SourceLines Sources(Options.ReadSource ? Options.ReadSource : FromBase);
  const Selection Shown = select(All, Options);
  switch (Options.Output) {
  case Format::Text:
  case Format::Compact:
    return renderForTerminal(Shown, Sources, Options, OS);
  case Format::Markdown:
    return writeMarkdown(Shown, Sources, Options.Summary, OS);
  case Format::Sarif:
    return writeSarif(Shown, Sources, OS);
  case Format::GitHub:
    return writeGitHub(Shown, OS);
  case Format::GitLab:
    return writeGitLab(Shown, OS);
  case Format::Json:
    OS << toJson(All);
    return;
  case Format::Html:
    OS << drawHtml(All, Sources, Options.ShowNotes);
    return;
  }
}

} // namespace warplint
