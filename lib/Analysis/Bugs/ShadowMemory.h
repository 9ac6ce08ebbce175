// Finds races, and reads of what was never written, as a sanitizer does: each
// cell of memory remembers its last accesses, so the cost is linear in the
// trace.

#ifndef WARPLINT_ANALYSIS_BUGS_SHADOWMEMORY_H
#define WARPLINT_ANALYSIS_BUGS_SHADOWMEMORY_H

#include "Bugs/Addresses.h"
#include "Bugs/DataFlow.h"
#include "Bugs/Order.h"

namespace warplint {

class ShadowMemory {
public:
  ShadowMemory(const PathTrace &Path, Addresses &Places, HazardLog &Log);

  /// Replays one block. Global memory remembers the blocks before it. If only
  /// some of its warps were run, it is held against those blocks alone.
  void replay(unsigned Run);

private:
  struct Mark {
    /// 0 for none, since a warp's first event is no access.
    EventId Event = 0;
    uint8_t Lane = 0;
    bool IsGuessed = false;
    /// Its block may have waited for others.
    bool FollowsOthers = false;

    explicit operator bool() const { return Event != 0; }
    Moment moment() const { return {Event, Lane}; }
  };
  /// The latest, and one that it may not come after.
  using Marks = std::array<Mark, 2>;

  struct Cell {
    Mark Write;
    Marks Reads;
    /// Atomics, and writes at a guessed address.
    Marks Updates;
    Datum Content;
    /// A bit for each warp that has stored Content again.
    uint32_t Rewriters = 0;
    bool IsInitialized = false;
  };
  static constexpr int64_t PageCells = 64;
  using Page = std::array<Cell, PageCells>;
  using Pages =
      llvm::DenseMap<std::pair<uint64_t, int64_t>, std::unique_ptr<Page>>;

  /// What all the cells that one lane touches have in common.
  struct Touch {
    const AccessFacts &Facts;
    const Addresses::Located &At;
    Mark Own;
    Datum Stored;
  };

  void survey();
  void visit(EventId Id);
  void forgetWrittenIn(const llvm::Loop &L);
  void noteUnknown(EventId Id, const AccessFacts &Facts,
                   const Addresses::Located &At);
  void touch(const Touch &Now);
  Cell &cellAt(Space Memory, uint64_t Region, int64_t Index);
  Datum identityOfStore(Moment At, const AccessFacts &Facts, Space Memory);
  void read(Cell &Here, const Touch &Now, const Spot &At);
  void write(Cell &Here, const Touch &Now, const Spot &At, Datum Content);
  Datum loaded(const Touch &Now, llvm::ArrayRef<const Cell *> Cells);
  void remember(Marks &Last, const Touch &Now);
  bool comesBefore(const Mark &Earlier, const Touch &Now) const;
  /// For two accesses of which one writes.
  void check(const Mark &Earlier, const Touch &Now, const Spot &At,
             bool MayBeSame = false);
  void report(const Mark &Earlier, const Touch &Now, const Spot &At,
              Hazard::Kind Is);

  const PathTrace &Path;
  Addresses &Places;
  HazardLog &Log;
  /// The bytes of a cell, by Space.
  std::array<int64_t, 6> Grain{};
  /// The buffers that some run writes. NoObject stands for those with no name.
  llvm::DenseSet<ObjectId> Written;
  /// The arrays whose every cell may hold something, from the start.
  llvm::DenseSet<ObjectId> AlwaysFilled;
  Pages Global;

  // The rest is of the block that is being replayed.
  std::optional<Order> Sync;
  std::optional<DataFlow> Data;
  bool IsWhole = true;
  Pages OnChip;
  /// As AlwaysFilled, by now.
  llvm::DenseSet<ObjectId> Filled;
  /// The last write to each array, to hold accesses at unknown addresses
  /// against.
  llvm::DenseMap<ObjectId, Mark> LastWrite;
  std::tuple<Space, uint64_t, int64_t> LastKey;
  Page *LastPage = nullptr;
};

} // namespace warplint

#endif
