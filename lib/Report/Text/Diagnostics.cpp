// Findings as text, and the line that closes a run.

#include "Text/Formats.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace warplint {
namespace {

Style styleOf(Severity Level) {
  if (Level == Severity::Error)
    return Style::Error;
  return Level == Severity::Warning ? Style::Warning : Style::Note;
}

unsigned lastLineOf(const Finding &Found) {
  unsigned Last = 0;
  auto Include = [&](const Span &Where) {
    Last = std::max({Last, Where.Line, Where.EndLine});
  };
  Include(Found.Where);
  for (const Note &Next : Found.Notes)
    Include(Next.Where.value_or(Span()));
  for (const Fix &Remedy : Found.Fixes)
    for (const Edit &Change : Remedy.Edits)
      Include(Change.Where);
  return Last;
}

/// Draws labels or edits file by file, naming each file but \p HomeFile.
template <typename Item, typename DrawFunction>
std::string drawByFile(const std::vector<Item> &Items,
                       const std::string &HomeFile, const ExcerptDrawer &Drawer,
                       DrawFunction Draw) {
  std::map<std::pair<bool, std::string>, std::vector<Item>> ByFile;
  for (const Item &Next : Items)
    ByFile[{Next.Where.File != HomeFile, Next.Where.File}].push_back(Next);
  std::string Out;
  for (const auto &[File, InFile] : ByFile) {
    if (File.first)
      Out += Drawer.margin(":::") + " " + placeOf(InFile.front().Where) + "\n";
    Out += Draw(InFile);
  }
  return Out;
}

/// A kernel has an entry for each architecture and launch, but counts once.
template <typename Predicate>
size_t countKernels(const Results &All, Predicate Holds) {
  std::set<std::pair<Span, std::string>> Distinct;
  for (const KernelProfile &Kernel : All.Kernels)
    if (Holds(Kernel))
      Distinct.emplace(Kernel.Where, Kernel.Signature);
  return Distinct.size();
}

std::vector<std::string> describeGaps(const Results &All) {
  constexpr std::pair<Status, const char *> Gaps[] = {
      {Status::Failed, "failed"},
      {Status::Partial, "partly analysed"},
      {Status::Skipped, "skipped"}};
  std::vector<std::string> Phrases;
  for (const auto &[State, Verb] : Gaps) {
    auto IsInState = [&](const auto &Item) { return Item.State == State; };
    if (const size_t Count = llvm::count_if(All.Files, IsInState))
      Phrases.push_back(counted(Count, "file") + " " + Verb);
    if (const size_t Count = countKernels(All, IsInState))
      Phrases.push_back(counted(Count, "kernel") + " " + Verb);
  }
  return Phrases;
}

std::string describeScope(const Results &All) {
  std::vector<std::string> Archs;
  for (const KernelProfile &Kernel : All.Kernels)
    if (!Kernel.Arch.empty() && !llvm::is_contained(Archs, Kernel.Arch))
      Archs.push_back(Kernel.Arch);
  return counted(All.Files.size(), "file") + ", " +
         counted(countKernels(All, [](const auto &) { return true; }),
                 "kernel") +
         (Archs.empty() ? "" : " on " + printable(inWords(Archs)));
}

/// What the options and the time limit made of the run, and what we chose.
void addCircumstances(const Results &All, std::vector<std::string> &Parts) {
  std::set<KernelName> LeftOut;
  std::set<std::string> Archs;
  std::vector<const FileResult *> Inferred;
  for (const FileResult &File : All.Files) {
    LeftOut.insert(File.LeftOut.begin(), File.LeftOut.end());
    for (const InferredArch &Arch : File.InferredArchs)
      Archs.insert(printable(Arch.Name));
    if (!File.InferredArchs.empty())
      Inferred.push_back(&File);
  }
  if (!LeftOut.empty())
    Parts.push_back(counted(LeftOut.size(), "kernel") +
                    " left out by --kernel");
  if (const size_t Count =
          llvm::count_if(All.Files, std::mem_fn(&FileResult::TimedOut)))
    Parts.push_back(counted(Count, "file") + " stopped at the time limit");
  if (Inferred.empty())
    return;
  const bool HasOneReason = All.Files.size() == 1 && Archs.size() == 1;
  Parts.push_back(fmt::format(
      "{} assumed{} (set it with --arch)",
      inWords({Archs.begin(), Archs.end()}),
      HasOneReason
          ? ", since " +
                printable(Inferred.front()->InferredArchs.front().Reason)
          : " for the kernels of " + counted(Inferred.size(), "file")));
}

} // namespace

std::string drawFinding(const Finding &Found, SourceLines &Sources,
                        Painter Paint) {
  const Style Look = styleOf(Found.Level);
  const ExcerptDrawer Drawer(Sources, Paint, lastLineOf(Found));
  std::string Out = Paint(Look, fmt::format("{}[{}]", nameOf(Found.Level),
                                            printable(Found.Rule))) +
                    Paint(Style::Bold, ": " + printable(Found.Message)) + "\n";
  if (!Found.Where.File.empty())
    Out += Drawer.margin("-->") + " " + placeOf(Found.Where) + "\n";

  // A label whose source is gone is still said, as a note.
  std::vector<Label> Labels;
  std::vector<std::string> Notes;
  if (Sources.has(Found.Where))
    Labels.push_back({Found.Where, Found.Label, '^', Look});
  else if (!Found.Label.empty())
    Notes.push_back(printable(Found.Label));
  for (const Note &Next : Found.Notes) {
    if (Next.Where && Sources.has(*Next.Where))
      Labels.push_back({*Next.Where, Next.Message});
    else
      Notes.push_back((Next.Where ? placeOf(*Next.Where) + ": " : "") +
                      printable(Next.Message));
  }
  Out += drawByFile(Labels, Found.Where.File, Drawer, [&](const auto &InFile) {
    return Drawer.drawLabels(InFile);
  });
  if (!Labels.empty() && !Notes.empty())
    Out += Drawer.margin("|") + "\n";
  for (const std::string &Text : Notes)
    Out +=
        Drawer.margin("=") + Paint(Style::Bold, " note") + ": " + Text + "\n";

  for (const Fix &Remedy : Found.Fixes) {
    Out += Paint(Style::Help, "help") + ": " + printable(Remedy.Message) + "\n";
    if (llvm::all_of(Remedy.Edits,
                     [&](const Edit &E) { return Sources.has(E.Where); }))
      Out += drawByFile(
          Remedy.Edits, Found.Where.File, Drawer,
          [&](const auto &InFile) { return Drawer.drawEdits(InFile); });
  }
  return Out;
}

std::string drawCompactFinding(const Finding &Found, Painter Paint) {
  return fmt::format("{}: {}: {} [{}]\n",
                     Paint(Style::Bold, placeOf(Found.Where)),
                     Paint(styleOf(Found.Level), nameOf(Found.Level)),
                     printable(Found.Message), printable(Found.Rule));
}

std::string drawCountsByRule(llvm::ArrayRef<const Finding *> Findings) {
  constexpr size_t Many = 10;
  if (Findings.size() < Many)
    return "";
  struct Tally {
    size_t Count = 0;
    std::set<std::string_view> Files;
  };
  std::map<std::pair<Severity, std::string_view>, Tally> ByRule;
  for (const Finding *Found : Findings) {
    Tally &Own = ByRule[{Found->Level, Found->Rule}];
    ++Own.Count;
    Own.Files.insert(Found->Where.File);
  }
  std::multimap<std::pair<Severity, size_t>, TableRow, std::greater<>> Sorted;
  for (const auto &[Key, Own] : ByRule)
    Sorted.emplace(std::pair(Key.first, Own.Count),
                   TableRow{std::string(Key.second),
                            counted(Own.Count, nameOf(Key.first)),
                            "in " + counted(Own.Files.size(), "file")});
  const auto Rows = llvm::make_second_range(Sorted);
  return drawTable({Rows.begin(), Rows.end()}, 2) + "\n";
}

std::string drawClosingLine(const Results &All, const FindingCounts &Apart,
                            Painter Paint) {
  const auto [NumHiddenNotes, NumAddedNotes, NumInBaseline] = Apart;
  std::vector<std::string> Counts;
  for (Severity Level : {Severity::Error, Severity::Warning, Severity::Note}) {
    size_t Count = llvm::count_if(
        All.Findings, [&](const Finding &F) { return F.Level == Level; });
    if (Level == Severity::Note)
      Count -= NumHiddenNotes + NumAddedNotes;
    if (Count != 0)
      Counts.push_back(Paint(styleOf(Level), counted(Count, nameOf(Level))));
  }

  const std::vector<std::string> Gaps = describeGaps(All);
  std::vector<std::string> Parts;
  if (!Counts.empty())
    Parts.push_back(llvm::join(Counts, ", "));
  else if (All.Kernels.empty())
    Parts.emplace_back("nothing analysed");
  else if (Gaps.empty())
    Parts.push_back(Paint(Style::Help, NumInBaseline != 0
                                           ? "no new problems found"
                                           : "no problems found"));
  if (!Gaps.empty())
    Parts.push_back(Paint(Style::Bold, llvm::join(Gaps, ", ")));
  if (const size_t Count = countKernels(All, [](const KernelProfile &Kernel) {
        return !Kernel.Undecided.empty();
      }))
    Parts.push_back(fmt::format("{} not fully checked for bugs (see --summary)",
                                counted(Count, "kernel")));
  if (NumInBaseline != 0)
    Parts.push_back(counted(NumInBaseline, "finding") + " in the baseline");
  if (NumAddedNotes != 0)
    Parts.push_back(counted(NumAddedNotes, "note") + " above");
  if (NumHiddenNotes != 0)
    Parts.push_back(counted(NumHiddenNotes, "note") + " hidden (see --notes)");
  addCircumstances(All, Parts);

  const size_t NumAssumed = countKernels(All, [](const KernelProfile &Kernel) {
    return Kernel.Launched && Kernel.Launched->Source == LaunchSource::Assumed;
  });
  if (NumAssumed != 0) {
    const bool AllOpenCL = llvm::all_of(All.Kernels, [](const auto &Kernel) {
      return Kernel.Lang == Language::OpenCL;
    });
    Parts.push_back(fmt::format(
        "{} shape assumed for {} (set it with --block)",
        Vocabulary::of(AllOpenCL ? Language::OpenCL : Language::Cuda).Block,
        counted(NumAssumed, "kernel")));
  }
  return describeScope(All) + ": " + llvm::join(Parts, "; ") + "\n";
}

} // namespace warplint
