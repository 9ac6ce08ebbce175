// What a trace shows of who disagrees at each branch, and who arrives at each
// barrier.

#ifndef WARPLINT_LIB_ANALYSIS_READ_SPLITS_H
#define WARPLINT_LIB_ANALYSIS_READ_SPLITS_H

#include "Read/Readers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"

namespace warplint {

/// An index into Trace::Blocks, and a warp of that block.
using WarpId = std::pair<unsigned, unsigned>;

/// The surest cause for which a branch splits one kind of group, and where.
struct Split {
  MissedSync::Cause Why = MissedSync::Cause::LanesDisagree;
  const BranchEvent *At = nullptr;
};

struct BranchSplits {
  /// By SyncScope.
  std::array<std::optional<Split>, 3> Of;
  /// Which lanes agree in every execution.
  LaneBits SameAcross = AllLaneBits;
  bool WasOpen = false;
  /// It was open for a reason that no choice of arguments or data would settle.
  bool WasObscure = false;
  /// The successors that any lane went to, or may go to. Empty if it was not
  /// run.
  llvm::SmallBitVector Goes;
  /// The executions in which it diverged.
  std::vector<const BranchEvent *> Parted;

  const std::optional<Split> &of(SyncScope Scope) const {
    // Which blocks share a cluster is not followed.
    return Of[static_cast<size_t>(Scope == SyncScope::Cluster ? SyncScope::Block
                                                              : Scope)];
  }
};

/// By basic block.
std::vector<BranchSplits> readSplits(const ReaderInput &From);

struct Arrivals {
  /// Some arrival is more than what a symbolic iteration shows might happen.
  bool Happened = false;
  /// Every thread of a block arrives whenever one does.
  bool Complete = true;
  /// Every thread of a block arrives as often as every other.
  bool AsOftenAsOthers = true;
  /// Warps arrive different numbers of times, if unknowns are as we guess.
  bool Uneven = false;
  /// A warp was run to it without some of its lanes.
  bool LanesWereAbsent = false;
  /// Some thread is absent, whatever the unknowns are.
  bool SurelyIncomplete = false;
  /// As SyncEvent::MaskIsExact, at every arrival.
  bool MaskIsExact = true;
  /// Of a call with a mask, by warp: the lanes that it names and that are not
  /// there.
  llvm::SmallDenseMap<WarpId, LaneMask> Missing;
  /// Some of them were seen to go on, and not just to exit.
  bool MissingLanesGoOn = false;
  /// As in SyncEvent.
  LaneBits Spanned = 0;
  bool HasOddTiles = false;
};

llvm::MapVector<const Step *, Arrivals> readArrivals(const ReaderInput &From);

} // namespace warplint

#endif
