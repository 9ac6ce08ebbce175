// What happens before what, among the warps and lanes of one block.
//
// The executor runs one warp after another. This replays their events in an
// order that the barriers and mbarriers allow, with a vector clock for each
// warp. Towards other warps a warp counts as one: what any lane signals or
// waits for, all do. That can hide a race, and makes none up.

#ifndef WARPLINT_ANALYSIS_BUGS_ORDER_H
#define WARPLINT_ANALYSIS_BUGS_ORDER_H

#include "Bugs/HazardLog.h"

#include <deque>

namespace warplint {

/// For each warp, its last event that is known to be over.
struct Clock {
  /// An OpenCL barrier orders only the memory that its fence names.
  enum View { Shared, Global, Execution, NumViews };

  std::array<std::array<EventId, MostWarps>, NumViews> Warps{};
  /// By mbarrier: how many of its phases are known to be over.
  llvm::SmallVector<uint32_t, 0> Phases;

  void join(const Clock &Other);
};

/// How an earlier access stands to the one that is being replayed.
enum class Precedence {
  Before,
  /// It is a copy that nothing has waited for.
  InFlight,
  OtherLane,
  OtherWarp,
  /// The barrier between them leaves their memory out.
  Unfenced
};

class Order {
public:
  Order(const PathTrace &Path, unsigned Run, HazardLog &Log);

  /// Visits the block's events, until they end or nothing orders the rest.
  void replay(llvm::function_ref<void(EventId)> Visit);

  /// \p Now is the event that is being visited, and \p Earlier one that was.
  Precedence precedence(Moment Earlier, Moment Now, Space Memory) const;

  /// What the warp's accesses are worth at present.
  enum class Trust {
    Full,
    /// It may have synchronised in a way that is not followed.
    Doubtful,
    /// Iterations were left out, so they need not follow those before them.
    None
  };
  Trust trustIn(unsigned Warp) const { return Warps[Warp].Trusted; }
  /// The block may have waited for other blocks.
  bool mayFollowOtherBlocks() const { return FollowsOthers; }
  EventId lastBarrierOf(unsigned Warp) const { return Warps[Warp].LastBarrier; }

private:
  /// When an asynchronous access is over: at an event of its own warp, or with
  /// a phase of an mbarrier.
  struct Flight {
    EventId End = UINT32_MAX;
    int Barrier = -1;
    uint32_t Phase = 0;
  };

  struct CopyGroups {
    std::vector<EventId> Uncommitted;
    std::deque<std::vector<EventId>> Committed;
  };

  struct WarpState {
    enum class Is { Running, AtBarrier, AtNamedBarrier, Stopped };

    WarpRange Left;
    Is State = Is::Running;
    Trust Trusted = Trust::Full;
    /// Its own entry is the last event at which all its lanes met.
    Clock Seen;
    /// For each two lanes, where only some met. Empty until they do.
    std::vector<EventId> LanesSeen;
    EventId LastBarrier = 0;
    CopyGroups Copies;
    CopyGroups BulkReads;
    /// Writes whose end the next CompleteTx signals.
    std::vector<EventId> Unsignalled;
    /// By mbarrier: the phase of its last arrival.
    llvm::SmallDenseMap<int, uint32_t> Tokens;
  };

  struct Mbarrier {
    int64_t Expected = 0;
    int64_t Pending = 0;
    /// In this phase. Nothing once a size is not known.
    std::optional<int64_t> BytesExpected = 0;
    int64_t BytesArrived = 0;
    /// Some size was not known, so arrivals alone end its phases.
    bool IsUnsized = false;
    uint32_t Phase = 0;
    /// The phase in which bytes were last expected, and by which warp.
    std::optional<std::pair<uint32_t, unsigned>> Expecting;
    Clock Arriving;
    Clock Released;
    Moment Init;
    std::optional<Moment> Expectation;
  };

  struct NamedBarrier {
    int64_t Expected = 0;
    int64_t Arrived = 0;
    Clock Arriving;
    llvm::SmallVector<unsigned> Waiting;
  };

  // Order.cpp
  /// Returns whether the warp got past its next event.
  bool step(unsigned Warp);
  void noteAccess(EventId Id, const AccessFacts &Facts);
  void noteSkip(EventId Id);
  bool releaseBarrier();
  void meetLanes(EventId Id);
  void meetAllLanes(EventId Id);
  /// What the warp knows, and all that it has done up to \p Id.
  Clock published(EventId Id) const;
  /// Ends the replay, since what comes after \p Id cannot be ordered.
  void giveUp(EventId Id, const char *Reason);

  // AsyncOrder.cpp
  bool synchronise(EventId Id, const MarkedSync &Sync);
  void awaitGroups(CopyGroups &Groups, EventId Id, int64_t Left);
  bool meetNamed(EventId Id, int64_t Name, int64_t Count, bool Waits);
  /// For one lane.
  bool useMbarrier(Moment Now, const MarkedSync &Sync, int64_t Address,
                   std::optional<int64_t> Amount);
  void arrive(int Index, Moment Now, int64_t Count);
  void completeBytes(int Index, Moment Now, std::optional<int64_t> Bytes);
  void advancePhase(int Index);
  void explainDeadlock();

  const PathTrace &Path;
  HazardLog &Log;
  std::vector<WarpState> Warps;
  llvm::DenseMap<EventId, Flight> Flights;
  std::vector<Mbarrier> Mbarriers;
  std::map<int64_t, int> MbarrierAt;
  std::map<int64_t, NamedBarrier> NamedBarriers;
  bool FollowsOthers = false;
  bool HasGivenUp = false;
};

} // namespace warplint

#endif
