// Chooses the format, and which findings it shows.

#include "warplint/Report/Render.h"

#include "CI/CiFormats.h"
#include "Html/Page.h"
#include "Text/Formats.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Report/Json.h"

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

Selection select(const Results &All, const RenderOptions &Options) {
  Selection Shown{All};
  for (const Finding &Found : All.Findings)
    if (Found.Level != Severity::Note || Options.ShowNotes ||
        Found.Rule == rules::NotAnalysed)
      Shown.Findings.push_back(&Found);
  for (const FileResult &File : All.Files)
    if (File.State == Status::Failed &&
        llvm::none_of(All.Findings, [&](const Finding &Found) {
          return Found.Rule == rules::CompileError &&
                 Found.Where.File == File.Path;
        }))
      Shown.FailedFiles.push_back(&File);
  Shown.ClosingLine = drawClosingLine(
      All, All.Findings.size() - Shown.Findings.size(), Options.NumInBaseline,
      Painter{Options.Colour && Options.Output == Format::Text});
  return Shown;
}

void renderForTerminal(const Selection &Shown, SourceLines &Sources,
                       const RenderOptions &Options, llvm::raw_ostream &OS) {
  const Painter Paint{Options.Colour};
  const bool IsCompact = Options.Output == Format::Compact;
  for (const Finding *Found : Shown.Findings)
    OS << (IsCompact ? drawCompactFinding(*Found, Paint)
                     : drawFinding(*Found, Sources, Paint) + '\n');
  if (Options.Summary)
    for (const KernelGroup &Group : groupKernels(Shown.All, drawTables))
      OS << drawSummary(Group, Paint) << '\n';
  if (!IsCompact)
    OS << Shown.ClosingLine;
}

} // namespace

void render(const Results &All, const RenderOptions &Options,
            llvm::raw_ostream &OS) {
  SourceLines Sources(Options.ReadSource ? Options.ReadSource : readFromDisk);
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
