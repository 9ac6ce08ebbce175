// A stretch of code that ptxas schedules as one: what waits for what, and how
// many words are live at once in a given order.

#ifndef WARPLINT_ANALYSIS_RESOURCES_REGION_H
#define WARPLINT_ANALYSIS_RESOURCES_REGION_H

#include "Resources/Dataflow.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>

namespace warplint {

/// A word is live after each position from From up to, but not at, To.
struct Stretch {
  WordId Word = 0;
  Position From = 0;
  Position To = 0;
};

/// The steps and words that are left when a kernel is optimised.
struct Survivors {
  std::vector<StepId> Steps;
  /// Sorted by word.
  std::vector<Stretch> Stretches;
};

class Region {
public:
  using Cycle = uint64_t;

  struct Node {
    const Dataflow::Step *Does = nullptr;
    /// Those that wait for it, and whether for its result or only its issue.
    llvm::SmallVector<std::pair<unsigned, bool>, 2> Followers;
    unsigned NumAwaited = 0;
    /// Once the region is scheduled, these three count instructions.
    Cycle Issue = 0;
    /// For how long after that it holds its operands, and its scratch.
    Cycle Holds = 0;
    Cycle Works = 0;
  };

  /// A word that starts or ends within the region.
  struct Visitor {
    WordId Word = 0;
    bool Stays = false;
  };

  Region(const Dataflow &Flow, llvm::ArrayRef<StepId> Steps,
         llvm::ArrayRef<Visitor> Visitors, llvm::ArrayRef<double> Shares);

  /// The most registers that the visitors and the scratch take at once.
  double peak() const;

  /// In the source's order.
  std::vector<Node> Nodes;
  const llvm::ArrayRef<Visitor> Visitors;
  /// The registers that each word takes.
  const llvm::ArrayRef<double> Shares;

private:
  void add(StepId Id);

  /// The last write to a kind of memory, and the last with another base.
  struct Writes {
    std::optional<unsigned> Last;
    std::optional<unsigned> LastElsewhere;
  };

  const Dataflow &Flow;
  llvm::DenseMap<StepId, unsigned> Index;
  std::array<Writes, 3> Written;
};

/// Visits every region in turn, with the registers that are live throughout it.
void forEachRegion(const Dataflow &Flow, const Survivors &Left,
                   llvm::ArrayRef<double> Shares,
                   llvm::function_ref<void(Region &, double Passing)> Visit);

} // namespace warplint

#endif
