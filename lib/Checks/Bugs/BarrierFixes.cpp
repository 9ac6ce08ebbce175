// A barrier goes before a statement that holds the later access: the outermost
// that does not hold the earlier one, and failing that one around both, which
// serves where they are in different iterations. It is offered if the edited
// source has lost the race, and has no barrier that some thread misses.
// Barriers in the bodies of different kernels are tried in one parse.

#include "Bugs/BarrierFixes.h"

#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

/// Each parses the file again.
constexpr unsigned MostRounds = 8;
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

/// One race, and the places that are left to try.
struct Search {
  Candidate &Found;
  const CheckedKernel &Kernel;
  std::vector<Span> Places;
  /// The one kernel that a barrier there changes; empty if it may be others.
  std::string Only;
  bool IsRepaired = false;

  std::string barrier() const {
    return barrierFor(*Found.Race, Kernel.Profile.Lang);
  }
  Edit nextTrial() const { return {Places.front().start(), barrier() + "; "}; }
};

bool repairs(llvm::ArrayRef<KernelProfile> Edited, const Search &Race,
             llvm::ArrayRef<CheckedKernel> Kernels) {
  return llvm::all_of(Kernels, [&](const CheckedKernel &Kernel) {
    const KernelProfile &Old = Kernel.Profile;
    if (!Race.Only.empty() && Old.Name != Race.Only)
      return true;
    const auto *New = llvm::find_if(
        Edited, [&](const KernelProfile &Each) { return Each.Id == Old.Id; });
    return New != Edited.end() && New->State == Old.State &&
           New->MissedSyncs.size() <= Old.MissedSyncs.size() &&
           !(llvm::is_contained(Race.Found.Kernels, Old.Id) &&
             stillRaces(*New, *Race.Found.Race));
  });
}

/// Tries the next place of as many searches as do not disturb each other.
void tryRound(llvm::MutableArrayRef<Search> Searches,
              llvm::ArrayRef<CheckedKernel> Kernels,
              const FixVerifier &Verifier) {
  std::vector<Search *> Round;
  std::vector<Edit> Trials;
  std::vector<std::string> Names;
  for (Search &Each : Searches) {
    if (Each.Places.empty())
      continue;
    if (!llvm::is_contained(Trials, Each.nextTrial())) {
      if (!Round.empty() && (Names.empty() || Each.Only.empty() ||
                             llvm::is_contained(Names, Each.Only)))
        continue;
      Trials.push_back(Each.nextTrial());
      if (!Each.Only.empty())
        Names.push_back(Each.Only);
    }
    Round.push_back(&Each);
  }
  if (Round.empty())
    return;
  const std::vector<KernelProfile> Edited =
      Verifier.profileWith(Trials, FixVerifier::Wanted::Hazards, Names);
  for (Search *Each : Round) {
    const Span Statement = Each->Places.front();
    Each->Places.erase(Each->Places.begin());
    if (!repairs(Edited, *Each, Kernels))
      continue;
    Each->IsRepaired = true;
    Each->Places.clear();
    Each->Found.Fixes.push_back(
        {.Message = fmt::format("put `{}` before line {} (checked: the race is "
                                "gone, and every {} reaches it)",
                                Each->barrier(), Statement.Line,
                                wordsFor(Each->Kernel.Profile.Lang).Thread),
         .Edits = {insertion(Statement, Each->barrier(), Verifier)},
         .RepairsBug = true});
  }
}

} // namespace

void addBarrierFixes(llvm::MutableArrayRef<Candidate> Findings,
                     llvm::ArrayRef<CheckedKernel> Kernels,
                     const FixVerifier *Verifier) {
  std::vector<Search> Searches;
  for (Candidate &Found : Findings) {
    if (!Found.Race)
      continue;
    const CheckedKernel &Kernel =
        *llvm::find_if(Kernels, [&](const CheckedKernel &Each) {
          return llvm::is_contained(Found.Kernels, Each.Profile.Id);
        });
    Search &New = Searches.emplace_back(Found, Kernel);
    if (Found.Level != Severity::Note)
      New.Places = placesFor(*Found.Race, *Kernel.Facts);
    // No other kernel runs this one's body, except in OpenCL.
    if (depthOf(*Found.Race) == 0 && Kernel.Profile.Lang != Language::OpenCL)
      New.Only = Kernel.Profile.Name;
  }
  for (unsigned Round = 0; Verifier && Round < MostRounds; ++Round)
    tryRound(Searches, Kernels, *Verifier);
  for (Search &Each : Searches) {
    const std::string Between =
        fmt::format("put `{}` between them", Each.barrier());
    if (!Verifier && Each.Found.Level != Severity::Note)
      Each.Found.Fixes.push_back({.Message = Between, .RepairsBug = true});
    else if (!Each.IsRepaired)
      Each.Found.advise(
          fmt::format("{}, where every {} reaches it; if one statement does "
                      "both, first read into a variable",
                      Between, wordsFor(Each.Kernel.Profile.Lang).Thread));
  }
}

} // namespace warplint
