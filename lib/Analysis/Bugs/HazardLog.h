// Collects what the readers of a path find: one hazard for each kind and place.

#ifndef WARPLINT_ANALYSIS_BUGS_HAZARDLOG_H
#define WARPLINT_ANALYSIS_BUGS_HAZARDLOG_H

#include "Bugs/PathTrace.h"
#include "Read/SourceMap.h"

#include <map>
#include <set>

namespace warplint {

/// What a question that stays open is about.
enum class Topic { Race, Bounds, Initialization, Masks, Async };

class HazardLog {
public:
  explicit HazardLog(SourceMap &Sources) : Sources(Sources) {}

  HazardLog emptyCopy() const { return HazardLog(Sources); }

  /// Null if it has one as sure from there. The result holds until the next
  /// call.
  Hazard *add(const PathTrace &Path, Hazard::Kind Is, Moment At,
              std::optional<Moment> Other = std::nullopt);
  Span placeOf(const llvm::Instruction &I);
  void leaveOpen(Topic What, const llvm::Instruction &At, const char *Reason);

  /// Something was seen that only the data can confirm.
  bool WantsData = false;
  /// It was between two blocks.
  bool WantsBlocks = false;
  /// Goes into every hazard from now on.
  std::optional<Premise> Trial;
  std::vector<Hazard> Hazards;
  std::set<Unchecked> Open;

private:
  Party partyOf(const PathTrace &Path, Moment At);

  SourceMap &Sources;
  /// A copy's load and its store have one location.
  using Place = std::pair<const llvm::DILocation *, unsigned>;
  struct Entry {
    size_t Index = 0;
    bool IsSure = false;
  };
  std::map<std::tuple<Hazard::Kind, Place, Place>, Entry> Known;
  llvm::DenseSet<std::pair<const llvm::DILocation *, const char *>> Asked;
};

/// Of an instruction, with no thread.
Party partyAt(const llvm::Instruction &I, AccessOp Op, SourceMap &Sources);
std::string_view ruleOf(Topic What);

} // namespace warplint

#endif
