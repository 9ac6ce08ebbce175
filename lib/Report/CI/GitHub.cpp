// Annotations for GitHub Actions: one workflow command a line.

#include "CI/CiFormats.h"

#include <fmt/format.h>

namespace warplint {
namespace {

/// The runner decodes these, and only these, in a message and in a property.
constexpr llvm::StringRef InMessage = "%\r\n";
constexpr llvm::StringRef InProperty = "%\r\n:,";

std::string encoded(llvm::StringRef Text, llvm::StringRef Special) {
  std::string Out;
  for (char C : Text)
    Out += Special.contains(C) ? fmt::format("%{:02X}", static_cast<int>(C))
                               : std::string(1, C);
  return Out;
}

void annotate(Severity Level, const Span &Where, const std::string &Title,
              const std::string &Message, llvm::raw_ostream &OS) {
  OS << "::" << (Level == Severity::Note ? "notice" : nameOf(Level))
     << " file=" << encoded(printable(Where.File), InProperty);
  if (Where.Line != 0)
    OS << ",line=" << Where.Line
       << ",endLine=" << std::max(Where.Line, Where.EndLine);
  // Columns are allowed only within one line, and the last one is included.
  if (Where.Column != 0 && Where.EndLine == Where.Line)
    OS << ",col=" << Where.Column
       << ",endColumn=" << std::max(Where.Column + 1, Where.EndColumn) - 1;
  OS << ",title=" << encoded(printable(Title), InProperty)
     << "::" << encoded(Message, InMessage) << '\n';
}

/// It starts with the place, because the job's log shows nothing else.
std::string describe(const Finding &Found) {
  std::string Text = placeOf(Found.Where) + ": " + printable(Found.Message);
  if (!Found.Label.empty())
    Text += "\n" + printable(Found.Label);
  for (const Note &Each : Found.Notes)
    Text += "\nnote: " + (Each.Where ? placeOf(*Each.Where) + ": " : "") +
            printable(Each.Message);
  for (const Fix &Remedy : Found.Fixes)
    Text += "\nhelp: " + printable(Remedy.Message);
  return Text;
}

} // namespace

void writeGitHub(const Selection &Shown, llvm::raw_ostream &OS) {
  for (const FileResult *File : Shown.FailedFiles)
    annotate(Severity::Error, {File->Path}, "warplint",
             printable(File->Path + " could not be analysed: " + File->Error),
             OS);
  std::multimap<decltype(Finding().rank()), const Finding *, std::greater<>>
      WorstFirst;
  std::map<Severity, size_t> Counts = {
      {Severity::Error, Shown.FailedFiles.size()}};
  for (const Finding *Found : Shown.Findings) {
    WorstFirst.emplace(Found->rank(), Found);
    ++Counts[Found->Level];
  }
  // Of each severity, for one step. The notice below takes a place too.
  constexpr size_t MostShown = 10;
  const bool HidesSome = llvm::any_of(
      Counts, [](const auto &Each) { return Each.second > MostShown; });
  Counts[Severity::Note] += HidesSome;
  std::vector<std::string> Hidden;
  for (const auto &[Level, Count] : llvm::reverse(Counts))
    if (Count > MostShown)
      Hidden.push_back(counted(Count - MostShown, nameOf(Level)));
  if (HidesSome)
    OS << fmt::format("::notice title=warplint::GitHub shows {} annotations of "
                      "each severity, and so hides {}. This step's log has "
                      "them all.\n",
                      MostShown, inWords(Hidden));
  for (const Finding *Found : llvm::make_second_range(WorstFirst))
    annotate(Found->Level, Found->Where, "warplint (" + Found->Rule + ")",
             describe(*Found), OS);
}

} // namespace warplint
