#include "Resources/Pressure.h"

#include "Prepare/VariableNames.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace warplint {
namespace {

using Line = std::pair<StringRef, unsigned>;

/// The innermost line in the user's files.
class LineFinder {
public:
  explicit LineFinder(const SourceFacts &Facts) : Facts(Facts) {}

  const DILocation *find(const DILocation *Where) {
    for (; Where; Where = Where->getInlinedAt()) {
      const auto [Known, IsNew] = IsUsers.try_emplace(Where->getFile());
      if (IsNew)
        Known->second = Facts.UserFiles.contains(Where->getFilename().str());
      if (Known->second && Where->getLine() != 0)
        break;
    }
    return Where;
  }

private:
  const SourceFacts &Facts;
  DenseMap<const DIFile *, bool> IsUsers;
};

std::vector<std::pair<std::string, unsigned>>
liveVariables(const Dataflow &Flow, const Liveness &Live) {
  std::map<std::string, unsigned> Counts;
  for (WordId Word : Live.LiveAtPeak)
    if (const Instruction &Holder = *Flow.Words[Word].Named;
        holdsVariable(Holder))
      ++Counts[sourceNameOf(stemOf(Holder))];
  std::vector<std::pair<std::string, unsigned>> Sorted(Counts.begin(),
                                                       Counts.end());
  llvm::sort(Sorted, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  return Sorted;
}

} // namespace

std::optional<RegisterPressure> describePressure(const Dataflow &Flow,
                                                 const Liveness &Live,
                                                 const SourceFacts &Facts) {
  LineFinder Finder(Facts);
  std::map<Line, unsigned> Most;
  const DILocation *Peak = nullptr;
  for (auto [At, I] : enumerate(Flow.Instructions)) {
    const DILocation *Where =
        isa<PHINode>(I) ? nullptr : Finder.find(I->getDebugLoc());
    if (!Where)
      continue;
    unsigned &Count = Most[{Where->getFilename(), Where->getLine()}];
    Count = std::max<unsigned>(Count, std::ceil(Live.InOrder[At]));
    if (!Peak && At >= Live.Peak)
      Peak = Where;
  }
  if (!Peak || Live.InOrder[Live.Peak] == 0)
    return std::nullopt;

  RegisterPressure Result{Span::at(Peak->getFilename().str(), Peak->getLine(),
                                   std::max(Peak->getColumn(), 1U)),
                          liveVariables(Flow, Live)};
  Most[{Peak->getFilename(), Peak->getLine()}] =
      std::ceil(Live.InOrder[Live.Peak]);
  for (const auto &[Where, Count] : Most)
    Result.Lines.push_back({{Where.first.str(), Where.second}, Count});
  return Result;
}

} // namespace warplint
