// Pairs the kernels of two reports, and tells which changes are for the worse.
//
// Registers and shared memory are means and not costs: more of either is a
// regression only through the occupancy or the spills that follow.

#include "warplint/Report/Diff.h"

#include "Text/KernelFigures.h"
#include "Text/Terminal.h"
#include "Text/TimeText.h"
#include "warplint/Hardware/Occupancy.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <map>
#include <set>

namespace warplint {
namespace {

/// A mean over sampled iterations may move this much with no change of pattern.
constexpr double Jitter = 0.02;

/// What two entries must share to be one kernel, from the most to the least.
enum Likeness {
  Launches,
  Blocks,
  Signatures,
  NamesInFile,
  Moved,
  OnlyNames,
  Renamed
};

std::string keyOf(const KernelProfile &Kernel, Likeness Level) {
  if (Level == Renamed) {
    std::string Key =
        Kernel.Arch +
        (Kernel.Launched ? Kernel.Launched->Block.str() : Kernel.Name);
    for (const Access &A : Kernel.Accesses)
      Key += fmt::format(" {} {} {} {}", nameOf(A.Memory), nameOf(A.Op),
                         A.WidthBytes, A.Transactions.value_or(0));
    return Key;
  }
  const bool ByName = Level == NamesInFile || Level == OnlyNames;
  std::string Key =
      fmt::format("{}\n{}\n{}\n{}\n", Kernel.Arch, Kernel.CardName,
                  Level < Moved ? Kernel.Where.File : "",
                  ByName ? Kernel.Name : Kernel.Signature);
  if (!Kernel.Launched || Level > Blocks)
    return Key;
  const Launch &How = *Kernel.Launched;
  Key += How.Block.str();
  if (Level == Blocks)
    return Key;
  Key += fmt::format(" {} {}", How.Grid ? How.Grid->str() : "",
                     How.DynamicSharedBytes.value_or(0));
  if (How.Cluster && How.Cluster->Blocks)
    Key += " cluster " + How.Cluster->Blocks->str();
  for (const auto &[Name, Value] : How.Arguments)
    Key += fmt::format(" {}={}", Name, Value);
  return Key;
}

/// For each new entry, the old one that it continues, or null.
std::vector<const KernelProfile *> pairKernels(const Results &Old,
                                               const Results &New) {
  std::vector<const KernelProfile *> Pairs(New.Kernels.size());
  std::set<const KernelProfile *> Taken;
  for (Likeness Level :
       {Launches, Blocks, Signatures, NamesInFile, Moved, OnlyNames, Renamed}) {
    std::map<std::string, std::deque<const KernelProfile *>> Free;
    for (const KernelProfile &Kernel : Old.Kernels)
      if (!Taken.contains(&Kernel))
        Free[keyOf(Kernel, Level)].push_back(&Kernel);
    for (auto [Kernel, Partner] : llvm::zip_equal(New.Kernels, Pairs)) {
      if (Partner)
        continue;
      if (auto &Queue = Free[keyOf(Kernel, Level)]; !Queue.empty()) {
        Taken.insert(Partner = Queue.front());
        Queue.pop_front();
      }
    }
  }
  return Pairs;
}

/// The best occupancy that the range of the estimate allows.
std::optional<double> bestOccupancy(const KernelProfile &Kernel) {
  const std::optional<Target> GPU = llvm::expectedToOptional(
      findTarget(Kernel.CardName.empty() ? Kernel.Arch : Kernel.CardName));
  if (!GPU || !Kernel.Launched)
    return std::nullopt;
  const Launch &How = *Kernel.Launched;
  return computeOccupancy(*GPU, {static_cast<unsigned>(How.Block.count()),
                                 Kernel.Regs->Low,
                                 Kernel.StaticSharedBytes.value_or(0) +
                                     How.DynamicSharedBytes.value_or(0)})
      .Fraction;
}

/// Whether a change for the worse may be no more than the estimate's error.
bool isWithinEstimate(FigureKind Kind, const KernelProfile &Old,
                      const KernelProfile &New) {
  if (!Old.Regs || !New.Regs || New.Regs->Source != RegisterSource::Estimate)
    return false;
  if (Kind == FigureKind::Occupancy)
    return New.Regs->Count > Old.Regs->Count &&
           bestOccupancy(New) >= Old.Occupied->Fraction;
  if (!New.Cap || New.Cap->SurelySpills)
    return false;
  auto Unspilled = [](const KernelProfile &Kernel) {
    return static_cast<double>(Kernel.LocalBytes.value_or(0)) -
           static_cast<double>(Kernel.SpillStoreBytes.value_or(0));
  };
  return Kind == FigureKind::Spills ||
         (Kind == FigureKind::Local && Unspilled(New) <= Unspilled(Old));
}

Change compareFigure(const KernelFigure &Was, const KernelFigure &Is,
                     const KernelProfile &Old, const KernelProfile &New) {
  Change Made{std::string(nameOf(Is.Kind)), Was.Text, Is.Text};
  if (!Was.Value || !Is.Value || Is.Kind == FigureKind::Registers ||
      Is.Kind == FigureKind::Shared)
    return Made;
  const bool IsMean = Is.Kind >= FigureKind::Conflict;
  if (std::abs(*Is.Value - *Was.Value) <= (IsMean ? Jitter * *Was.Value : 0))
    return Made;
  const bool MoreIsBetter =
      Is.Kind == FigureKind::Occupancy || Is.Kind == FigureKind::Efficiency;
  const bool IsBetter = (*Is.Value > *Was.Value) == MoreIsBetter;
  if (!IsMean && Old.Regs && New.Regs && Old.Regs->Source != New.Regs->Source)
    Made.New += " (registers come from another source)";
  else if (IsBetter && Is.NumUnknown > Was.NumUnknown)
    Made.New += " (more accesses have no figure)";
  else if (!IsBetter && isWithinEstimate(Is.Kind, Old, New))
    Made.New += " (within the range of the estimate)";
  else
    Made.Way = IsBetter ? Trend::Better : Trend::Worse;
  return Made;
}

Trend trendOf(auto Was, auto Is) {
  return Is > Was ? Trend::Worse : Trend::Better;
}

/// The errors and warnings of a kernel, by rule.
using RuleCounts = std::map<std::string, unsigned>;

/// A finding in a helper also lists the calls of other kernels.
unsigned occurrencesIn(const KernelProfile &Kernel, const Finding &Found) {
  return std::max<unsigned>(
      1, llvm::count_if(Found.Occurrences, [&](const Occurrence &Each) {
        return llvm::any_of(Kernel.Accesses, [&](const Access &A) {
          return !Each.Places.empty() && A.Where == Each.Places.front() &&
                 llvm::equal(A.InlinedAt, llvm::drop_begin(Each.Places));
        });
      }));
}

std::map<std::string, RuleCounts> countFindings(const Results &All,
                                                bool ByOccurrence) {
  std::map<std::string, RuleCounts> ByKernel;
  std::map<std::string_view, const KernelProfile *> Kernels;
  for (const KernelProfile &Kernel : All.Kernels)
    Kernels[Kernel.Id] = &Kernel;
  for (const Finding &Found : All.Findings)
    if (Found.Level != Severity::Note)
      for (const std::string &Id : Found.Kernels)
        ByKernel[Id][Found.Rule] += ByOccurrence && Kernels[Id]
                                        ? occurrencesIn(*Kernels[Id], Found)
                                        : 1;
  return ByKernel;
}

void compareFindings(RuleCounts Old, RuleCounts New, DiffEntry &Entry) {
  for (const auto &[Rule, Count] : Old)
    New.try_emplace(Rule, 0);
  for (const auto &[Rule, Count] : New)
    if (Old[Rule] != Count)
      Entry.Changes.push_back({Rule + " findings", std::to_string(Old[Rule]),
                               std::to_string(Count),
                               trendOf(Old[Rule], Count)});
}

Change stateChange(Status Old, Status New) {
  return {"status", std::string(nameOf(Old)), std::string(nameOf(New)),
          trendOf(Old, New)};
}

/// Where sizes are open, blocks are compared if they do the same arithmetic, or
/// with none, move the same data.
void compareTimes(const KernelProfile &Old, const KernelProfile &New,
                  DiffEntry &Entry) {
  constexpr double LeastFactor = 1.2;
  if (!Old.Time || !New.Time)
    return;
  const TimeEstimate &Was = *Old.Time;
  const TimeEstimate &Is = *New.Time;
  const auto IsAlike = [](double A, double B) {
    return std::abs(A - B) <= Jitter * A;
  };
  const bool IsWhole = Was.Microseconds && Is.Microseconds;
  if (!IsWhole && (Was.Assumptions != Is.Assumptions ||
                   !IsAlike(Was.PerBlock.Flops, Is.PerBlock.Flops) ||
                   (Is.PerBlock.Flops == 0 &&
                    !IsAlike(Was.PerBlock.DramBytes, Is.PerBlock.DramBytes))))
    return;
  const double Before = IsWhole ? *Was.Microseconds : Was.PerBlock.Microseconds;
  const double After = IsWhole ? *Is.Microseconds : Is.PerBlock.Microseconds;
  const double Factor = std::max(Before, After) / std::min(Before, After);
  if (Before <= 0 || After <= 0 || Factor < LeastFactor)
    return;
  Change Made{IsWhole ? "predicted time" : "predicted time of a block",
              "about " + duration(Before),
              fmt::format("about {} ({:g}x {})", duration(After),
                          roundToDigits(Factor, 2),
                          After > Before ? "slower" : "faster")};
  // Other sizes are another job.
  if (Old.Launched->Arguments == New.Launched->Arguments)
    Made.Way = trendOf(Before, After);
  Entry.Changes.push_back(std::move(Made));
}

void compareKernel(const KernelProfile &Old, const KernelProfile &New,
                   DiffEntry &Entry) {
  if (Old.State != New.State)
    Entry.Changes.push_back(stateChange(Old.State, New.State));
  if (!Old.Launched || !New.Launched)
    return;
  compareTimes(Old, New, Entry);
  if (Old.Launched->Block != New.Launched->Block)
    Entry.Changes.push_back(
        {"block", Old.Launched->Block.str(), New.Launched->Block.str()});
  const auto ClusterOf = [](const Launch &How) -> std::string {
    return !How.Cluster          ? "none"
           : How.Cluster->Blocks ? How.Cluster->Blocks->str()
                                 : "unknown";
  };
  if (ClusterOf(*Old.Launched) != ClusterOf(*New.Launched))
    Entry.Changes.push_back(
        {"cluster", ClusterOf(*Old.Launched), ClusterOf(*New.Launched)});
  const std::vector<KernelFigure> Before = figuresOf(Old);
  for (auto [Was, Is] : llvm::zip_equal(Before, figuresOf(New)))
    if (Was.Text != Is.Text)
      Entry.Changes.push_back(compareFigure(Was, Is, Old, New));
}

DiffEntry entryFor(const KernelProfile &Kernel, DiffEntry::Kind What) {
  DiffEntry Entry{What,
                  Kernel.Signature.empty() ? Kernel.Name : Kernel.Signature,
                  targetAndBlock(Kernel), Kernel.Where};
  if (What == DiffEntry::Kind::Added && Kernel.Launched)
    for (const KernelFigure &Figure : figuresOf(Kernel))
      if (Figure.Value != 0)
        Entry.Changes.push_back(
            {std::string(nameOf(Figure.Kind)), "", Figure.Text});
  return Entry;
}

/// A file that fails may lose its kernels, which must not read as a removal.
void compareFiles(const Results &Old, const Results &New, ResultsDiff &Diff) {
  std::map<std::string, Status> Before;
  for (const FileResult &File : Old.Files)
    Before[File.Path] = File.State;
  for (const FileResult &File : New.Files) {
    const bool IsNew = !Before.contains(File.Path);
    const Status Was = Before[File.Path];
    if ((Was == Status::Failed) == (File.State == Status::Failed))
      continue;
    Change Made = stateChange(Was, File.State);
    if (IsNew)
      Made.Old.clear();
    Diff.Entries.push_back(
        {.What = IsNew ? DiffEntry::Kind::Added : DiffEntry::Kind::Changed,
         .Where = {File.Path},
         .Changes = {Made}});
  }
}

} // namespace

Trend DiffEntry::trend() const {
  Trend Worst = Trend::Neutral;
  for (const Change &Each : Changes)
    Worst = std::max(Worst, Each.Way);
  return Worst;
}

bool ResultsDiff::hasRegression() const {
  return !Entries.empty() && Entries.front().trend() == Trend::Worse;
}

ResultsDiff compareResults(const Results &Old, const Results &New) {
  using Kind = DiffEntry::Kind;
  ResultsDiff Diff;
  compareFiles(Old, New, Diff);
  // An older release saved no occurrences.
  const bool ByOccurrence = llvm::none_of(
      llvm::concat<const Finding>(Old.Findings, New.Findings),
      [](const Finding &Found) { return Found.Occurrences.empty(); });
  auto OldCounts = countFindings(Old, ByOccurrence);
  auto NewCounts = countFindings(New, ByOccurrence);
  const std::vector<const KernelProfile *> Pairs = pairKernels(Old, New);
  for (auto [Kernel, Partner] : llvm::zip_equal(New.Kernels, Pairs)) {
    DiffEntry Entry = entryFor(Kernel, Partner ? Kind::Changed : Kind::Added);
    if (Partner)
      compareKernel(*Partner, Kernel, Entry);
    // A kernel that was not analysed has no findings, which fixes nothing.
    if (Kernel.Launched)
      compareFindings(Partner ? OldCounts[Partner->Id] : RuleCounts(),
                      NewCounts[Kernel.Id], Entry);
    if (Partner && Entry.Changes.empty())
      ++Diff.NumUnchanged;
    else
      Diff.Entries.push_back(std::move(Entry));
  }
  const std::set<const KernelProfile *> Kept(Pairs.begin(), Pairs.end());
  for (const KernelProfile &Kernel : Old.Kernels)
    if (!Kept.contains(&Kernel))
      Diff.Entries.push_back(entryFor(Kernel, Kind::Removed));

  std::vector<DiffEntry> Ranked;
  for (Trend Way : {Trend::Worse, Trend::Better, Trend::Neutral})
    llvm::copy_if(Diff.Entries, std::back_inserter(Ranked),
                  [&](const DiffEntry &Entry) { return Entry.trend() == Way; });
  Diff.Entries = std::move(Ranked);
  return Diff;
}

} // namespace warplint
