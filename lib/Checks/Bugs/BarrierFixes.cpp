// A barrier goes before a statement that holds the later access: the outermost
// that does not hold the earlier one, and failing that one around both, which
// serves where they are in different iterations. It is offered if the edited
// source has lost the race, and has no barrier that some thread misses.

#include "Bugs/BarrierFixes.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace warplint {
namespace {

/// Each try parses the file again.
constexpr unsigned MostTriesForFile = 8;
constexpr size_t MostPlaces = 3;

/// Outermost first.
std::vector<Span> framesOf(const Party &One) {
  std::vector<Span> Frames(One.InlinedAt.rbegin(), One.InlinedAt.rend());
  Frames.push_back(One.Where);
  return Frames;
}

/// Of the function in which the ways to the two accesses part; 0 is the kernel.
size_t depthOf(const Hazard &Race) {
  const std::vector<Span> Later = framesOf(Race.At);
  const std::vector<Span> Earlier = framesOf(*Race.Other);
  return std::min<size_t>(std::ranges::mismatch(Later, Earlier).in1 -
                              Later.begin(),
                          std::min(Later.size(), Earlier.size()) - 1);
}

std::vector<Span> placesFor(const Hazard &Race, const SourceFacts &Facts) {
  const Span Later = framesOf(Race.At)[depthOf(Race)];
  const Span Earlier = framesOf(*Race.Other)[depthOf(Race)];
  std::vector<Span> Own;
  std::vector<Span> Common;
  for (const Span &Each : Facts.Statements)
    if (Each.containsStartOf(Later))
      (Each.containsStartOf(Earlier) ? Common : Own).push_back(Each);
  Own.resize(std::min<size_t>(Own.size(), 2));
  llvm::append_range(Own, llvm::reverse(Common));
  Own.resize(std::min(Own.size(), MostPlaces));
  return Own;
}

std::string barrierFor(const Hazard &Race, Language Lang) {
  if (Lang == Language::OpenCL)
    return fmt::format("barrier(CLK_{}_MEM_FENCE)",
                       Race.Memory == Space::Shared ? "LOCAL" : "GLOBAL");
  return Race.Is == Hazard::Kind::LaneRace ? "__syncwarp()" : "__syncthreads()";
}

/// \p Known may have been placed at a call.
bool isOnLine(const Party &One, const Party &Known) {
  return llvm::any_of(framesOf(One), [&](const Span &Each) {
    return Each.Line == Known.Where.Line && Each.File == Known.Where.File;
  });
}

/// Whether \p Edited, whose lines are where they were, still has \p Race.
bool stillRaces(const KernelProfile &Edited, const Hazard &Race) {
  return llvm::any_of(Edited.Hazards, [&](const Hazard &Each) {
    return Each.isRace() && Each.Touched.Variable == Race.Touched.Variable &&
           isOnLine(Each.At, Race.At) && isOnLine(*Each.Other, *Race.Other);
  });
}

/// On a line of its own, if the statement has one.
Edit insertion(const Span &Statement, const std::string &Barrier,
               const FixVerifier &Verifier) {
  const std::string Line = Verifier.textOf(
      {Statement.File, Statement.Line, 1, Statement.Line + 1, 1});
  const llvm::StringRef Before =
      llvm::StringRef(Line).take_front(Statement.Column - 1);
  const llvm::StringRef Break = llvm::StringRef(Line).drop_front(
      llvm::StringRef(Line).rtrim("\r\n").size());
  return {Statement.start(),
          Barrier + ";" +
              (!Break.empty() && llvm::all_of(Before, llvm::isSpace)
                   ? (Break + Before).str()
                   : " ")};
}

class BarrierFinder {
public:
  BarrierFinder(llvm::ArrayRef<CheckedKernel> Kernels,
                const FixVerifier &Verifier)
      : Kernels(Kernels), Verifier(Verifier) {}

  std::optional<Fix> find(const Candidate &Found, const CheckedKernel &Kernel) {
    const std::string Barrier = barrierFor(*Found.Race, Kernel.Profile.Lang);
    // No other kernel runs this one's body, except in OpenCL.
    const llvm::StringRef Only =
        depthOf(*Found.Race) == 0 && Kernel.Profile.Lang != Language::OpenCL
            ? llvm::StringRef(Kernel.Profile.Name)
            : "";
    for (const Span &Statement : placesFor(*Found.Race, *Kernel.Facts)) {
      const Edit Trial{Statement.start(), Barrier + "; "};
      if (!Tried.contains(Trial) && Tried.size() < MostTriesForFile)
        Tried[Trial] =
            Verifier.profileWith(Trial, FixVerifier::Wanted::Hazards, Only);
      if (Tried.contains(Trial) && repairs(Tried[Trial], Found, Only))
        return Fix{.Message =
                       fmt::format("put `{}` before line {} (checked: the race "
                                   "is gone, and every {} reaches it)",
                                   Barrier, Statement.Line,
                                   wordsFor(Kernel.Profile.Lang).Thread),
                   .Edits = {insertion(Statement, Barrier, Verifier)},
                   .RepairsBug = true};
    }
    return std::nullopt;
  }

private:
  bool repairs(llvm::ArrayRef<KernelProfile> Edited, const Candidate &Found,
               llvm::StringRef Only) const {
    return llvm::all_of(Kernels, [&](const CheckedKernel &Kernel) {
      const KernelProfile &Old = Kernel.Profile;
      if (!Only.empty() && Old.Name != Only)
        return true;
      const auto *New = llvm::find_if(
          Edited, [&](const KernelProfile &Each) { return Each.Id == Old.Id; });
      return New != Edited.end() && New->State == Old.State &&
             New->MissedSyncs.size() <= Old.MissedSyncs.size() &&
             !(llvm::is_contained(Found.Kernels, Old.Id) &&
               stillRaces(*New, *Found.Race));
    });
  }

  llvm::ArrayRef<CheckedKernel> Kernels;
  const FixVerifier &Verifier;
  std::map<Edit, std::vector<KernelProfile>> Tried;
};

} // namespace

void addBarrierFixes(llvm::MutableArrayRef<Candidate> Findings,
                     llvm::ArrayRef<CheckedKernel> Kernels,
                     const FixVerifier *Verifier) {
  std::optional<BarrierFinder> Finder;
  if (Verifier)
    Finder.emplace(Kernels, *Verifier);
  for (Candidate &Found : Findings) {
    if (!Found.Race)
      continue;
    const CheckedKernel &Kernel =
        *llvm::find_if(Kernels, [&](const CheckedKernel &Each) {
          return llvm::is_contained(Found.Kernels, Each.Profile.Id);
        });
    const std::string Between = fmt::format(
        "put `{}` between them", barrierFor(*Found.Race, Kernel.Profile.Lang));
    const bool IsWorthTrying = Found.Level != Severity::Note;
    if (IsWorthTrying && !Finder)
      Found.Fixes.push_back({.Message = Between, .RepairsBug = true});
    else if (const std::optional<Fix> Checked =
                 IsWorthTrying ? Finder->find(Found, Kernel) : std::nullopt)
      Found.Fixes.push_back(*Checked);
    else
      Found.advise(
          fmt::format("{}, where every {} reaches it; if one statement does "
                      "both, first read into a variable",
                      Between, wordsFor(Kernel.Profile.Lang).Thread));
  }
}

} // namespace warplint
