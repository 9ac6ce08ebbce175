// The difference between two reports, for a terminal or a pull request.

#include "warplint/Report/Diff.h"

#include "Text/Markdown.h"
#include "Text/Terminal.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace warplint {
namespace {

std::string wordFor(Trend Way) {
  return Way == Trend::Worse ? "worse" : Way == Trend::Better ? "better" : "";
}

std::string headingOf(const DiffEntry &Entry) {
  if (Entry.What != DiffEntry::Kind::Changed)
    return Entry.What == DiffEntry::Kind::Added ? "added" : "removed";
  return Entry.trend() == Trend::Neutral ? "changed" : wordFor(Entry.trend());
}

std::string closingLine(const ResultsDiff &Diff) {
  const size_t NumWorse = llvm::count_if(Diff.Entries, [](const DiffEntry &E) {
    return E.trend() == Trend::Worse;
  });
  std::vector<std::string> Parts = {
      NumWorse == 0 ? "no regressions" : counted(NumWorse, "regression")};
  for (std::string_view Heading : {"better", "changed", "added", "removed"})
    if (const size_t Count =
            llvm::count_if(Diff.Entries, [&](const DiffEntry &E) {
              return headingOf(E) == Heading;
            }))
      Parts.push_back(fmt::format("{} {}", Count, Heading));
  Parts.push_back(counted(Diff.NumUnchanged, "kernel") + " unchanged");
  return llvm::join(Parts, ", ") + "\n";
}

} // namespace

std::string diffAsText(const ResultsDiff &Diff, bool Colour) {
  constexpr Style Looks[] = {Style::Bold, Style::Help, Style::Error};
  const Painter Paint{Colour};
  std::string Out;
  for (const DiffEntry &Entry : Diff.Entries) {
    Out += Paint(Looks[static_cast<int>(Entry.trend())], headingOf(Entry)) +
           ": " +
           (Entry.Kernel.empty()
                ? placeOf(Entry.Where)
                : fmt::format("{} at {}, on {}",
                              Paint(Style::Bold, printable(Entry.Kernel)),
                              placeOf(Entry.Where), Entry.Target)) +
           "\n";
    std::vector<TableRow> Rows;
    Rows.reserve(Entry.Changes.size());
    for (const Change &Each : Entry.Changes)
      Rows.push_back(
          {Each.What,
           Each.Old.empty() ? Each.New : Each.Old + " -> " + Each.New,
           wordFor(Each.Way)});
    Out += drawTable(Rows, 2) + "\n";
  }
  return Out + closingLine(Diff);
}

std::string diffAsMarkdown(const ResultsDiff &Diff) {
  using markdown::code;
  using markdown::prose;
  std::vector<TableRow> Rows = {{"Kernel", "Figure", "Old", "New", "Change"}};
  for (const DiffEntry &Entry : Diff.Entries) {
    std::string Title = code(placeOf(Entry.Where));
    if (!Entry.Kernel.empty())
      Title = fmt::format("{} at {}, on {}", code(Entry.Kernel), Title,
                          prose(Entry.Target));
    if (Entry.What != DiffEntry::Kind::Changed)
      Rows.push_back({std::exchange(Title, ""), "", "", "", headingOf(Entry)});
    for (const Change &Each : Entry.Changes)
      Rows.push_back(
          {std::exchange(Title, ""), prose(Each.What), prose(Each.Old),
           prose(Each.New),
           Each.Way == Trend::Worse ? "**worse**" : wordFor(Each.Way)});
  }
  return "### warplint diff\n\n" + closingLine(Diff) +
         (Diff.Entries.empty() ? "" : "\n" + markdown::table(Rows));
}

} // namespace warplint
