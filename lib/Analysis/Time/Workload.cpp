#include "Time/Workload.h"

#include "Time/MemoryWork.h"
#include "warplint/Hardware/Caches.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

/// How often each basic block runs.
struct BlockRuns {
  BlockRuns(const ReaderInput &From, const CodeCosts &Costs)
      : Mean(From.Code.Blocks.size()), Longest(Mean) {
    std::vector<double> Cycles(From.Events.NumWarps);
    for (const IssueEvent &Event : From.Events.Issued)
      if (Event.Branch == NoBlock)
        Cycles[Event.Warp] +=
            Event.Count.Weight *
            (Costs.Issue.Blocks[Event.Block].Own.ChainCycles +
             Costs.Loads.InBlock[Event.Block] * cycles::L2Hit);
    LongestWarp = max_element(Cycles) - Cycles.begin();
    for (const IssueEvent &Event : From.Events.Issued) {
      if (Event.Branch != NoBlock || Event.Count.Weight == 0)
        continue;
      Mean[Event.Block] += Event.Count.Weight / From.Events.NumWarps;
      Longest[Event.Block] +=
          Event.Warp == LongestWarp ? Event.Count.Weight : 0;
      IsGuessed |= Event.Count.Guessed;
      IsUncounted |= !Event.Count.Counted && !Event.Count.Guessed;
    }
  }

  /// In the average warp, and in the one that takes longest.
  std::vector<double> Mean;
  std::vector<double> Longest;
  unsigned LongestWarp = 0;
  /// A trip count is not known, and the way of a branch is not.
  bool IsGuessed = false;
  bool IsUncounted = false;
};

class Reader {
public:
  Reader(const ReaderInput &From, const CodeCosts &Costs,
         const KernelProfile &Kernel)
      : From(From), Code(From.Code), Costs(Costs), Kernel(Kernel),
        Runs(From, Costs), Memory(From, Kernel,
                                  any_of(Costs.Issue.Blocks,
                                         [](const BlockCost &Each) {
                                           return Each.Own.TensorFlops != 0;
                                         })),
        Latencies(Code.Blocks.size()) {
    findLatencies();
    addWork();
    addSpills();
    addDoubles();
    listAssumptions();
    Made.SpansGrid = any_of(Code.Requests, [&](const Request &Each) {
      return (Code.Sources.of(Each.Address) & Dependence::Block) != 0;
    });
  }

  void fillAccesses(AccessTable &Table) const {
    // The accesses that the compiler merges share their request.
    std::vector<unsigned> NumSharing(Code.Requests.size());
    double GlobalRequests = 0;
    for (const AccessEntry &Entry : make_second_range(Table))
      for (unsigned Index : requestsOf(Entry))
        if (++NumSharing[Index] == 1 && Entry.Figures.Memory == Space::Global)
          GlobalRequests += Memory.Requests[Index].Count;
    for (AccessEntry &Entry : make_second_range(Table)) {
      AccessDetail &Detail = Entry.Figures.Detail;
      const auto Add = [](std::optional<Work> &Sum, const Work &More) {
        Sum = Sum.value_or(Work()) + More;
      };
      for (unsigned Index : requestsOf(Entry)) {
        const RequestWork &Own = Memory.Requests[Index];
        const double Share = 1.0 / NumSharing[Index];
        Detail.Excess += Own.Excess * Share;
        Detail.UpdatesPerAddress =
            std::max(Detail.UpdatesPerAddress, Own.UpdatesPerAddress);
        if (Code.Requests[Index].Accumulates)
          Add(Detail.SavedInRegister, savedInRegister(Index) * Share);
        if (isNarrow(Entry.Figures) && GlobalRequests > 0)
          Add(Detail.SavedIfWide,
              savedIfWide(Index, Own.Count / GlobalRequests) * Share);
      }
    }
  }

  void fillBranches(BranchTable &Table) const {
    std::vector<BranchDetail *> DetailOf(Code.Blocks.size());
    for (auto [Block, Detail] : zip_equal(Code.Blocks, DetailOf))
      if (const auto Found =
              Table.find(Block.Condition
                             ? From.Sources.branchAt(
                                   Block.Source->getTerminator()->getDebugLoc())
                             : nullptr);
          Found != Table.end())
        Detail = &Found->second.Figures.Detail;

    SmallPtrSet<BranchDetail *, 4> Producers;
    DenseSet<BlockId> Split;
    for (const IssueEvent &Event : From.Events.Issued) {
      BranchDetail *Detail =
          Event.Branch == NoBlock ? nullptr : DetailOf[Event.Branch];
      if (!Detail || becomesSelect(Event))
        continue;
      const BlockCost &Block = Costs.Issue.Blocks[Event.Block];
      const double Count = Event.Count.Weight / From.Events.NumWarps;
      const double Idle = 1.0 * Event.IdleLanes / From.GPU.WarpLanes;
      Detail->SplitInstructions += Count * Block.Own.Instructions;
      Detail->IdleShare +=
          Count * Block.Own.Instructions * Idle / Made.PerWarp.Instructions;
      if (Block.Cooperates)
        Producers.insert(Detail);
      // Other threads would need no remainder to find their work.
      if (Split.insert(Event.Branch).second)
        Detail->Excess +=
            ofRuns(Costs.Issue.Blocks[Event.Branch].Division, Event.Branch);
      // Warps issue a predicated block whether or not they have work in it.
      if (Block.IsPredicated && Event.IsInnermost)
        continue;
      Work Busy = Block.Own - Block.Own.latency();
      Busy.Wavefronts += Block.Accesses;
      Detail->Excess += Busy * (Count * Idle);
      if (Event.Warp != Runs.LongestWarp)
        continue;
      Detail->Excess += Latencies[Event.Block] * (Event.Count.Weight * Idle);
      if (Event.NumActive == 1 && Runs.Longest[Event.Branch] > 0)
        Detail->LeaderAccesses +=
            Event.Count.Weight * Block.Accesses / Runs.Longest[Event.Branch];
    }
    for (BranchDetail *Detail : Producers)
      Detail->LeaderAccesses = 0;
  }

  Workload Made;

private:
  const Loop *loopOf(BlockId Id) const {
    return Code.Loops.getLoopFor(Code.Blocks[Id].Source);
  }
  BlockId blockOf(const Request &Planned) const {
    return Code.idOf(Planned.Members[0]->getParent());
  }

  static std::set<unsigned> requestsOf(const AccessEntry &Entry) {
    std::set<unsigned> Indices;
    for (const AccessEvent *Event : Entry.Events)
      Indices.insert(Event->RequestIndex);
    return Indices;
  }

  /// What doing \p Each once in every run of a block comes to.
  Work ofRuns(const Work &Each, BlockId Id) const {
    return ((Each - Each.latency()) * Runs.Mean[Id]) +
           (Each.latency() * Runs.Longest[Id]);
  }

  /// A little arithmetic on one side of a branch becomes a select, for which no
  /// lane waits.
  bool becomesSelect(const IssueEvent &Event) const {
    constexpr double MostInSelect = 3;
    const BlockCost &Block = Costs.Issue.Blocks[Event.Block];
    return Event.IsInnermost && Block.IsPredicated && Block.Accesses == 0 &&
           !Block.Cooperates && Block.Own.Instructions <= MostInSelect;
  }

  /// A wait lasts as long as the slowest of its loads, so in each loop as many
  /// waits go to a cache as loads get there, until all do.
  void findLatencies() {
    struct Totals {
      double Waits = 0;
      double L1Misses = 0;
      double L2Misses = 0;
    };
    DenseMap<const Loop *, Totals> ByLoop;
    const auto WaitsOf = [&](BlockId Id) {
      const Loop *L = loopOf(Id);
      return 1.0 * Costs.Loads.InBlock[Id] /
             (Costs.Loads.Orders.lookup(L) == IterationOrder::Free
                  ? Costs.Issue.Copies.lookup(L)
                  : 1);
    };
    for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id)
      ByLoop[loopOf(Id)].Waits += Runs.Mean[Id] * WaitsOf(Id);
    for (auto [Planned, Own] : zip_equal(Code.Requests, Memory.Requests)) {
      if (Planned.Op == AccessOp::Store || Planned.MovedOutOf)
        continue;
      Totals &Sum = ByLoop[loopOf(blockOf(Planned))];
      // A store has taken its line out of the L1 cache.
      Sum.L1Misses += Planned.Accumulates ? Own.Count : Own.L1Misses;
      Sum.L2Misses += Own.L2Misses;
    }
    for (BlockId Id = 0; Id < Code.Blocks.size(); ++Id) {
      Latencies[Id] = Costs.Issue.Blocks[Id].Own.latency();
      const Totals &Sum = ByLoop[loopOf(Id)];
      if (Sum.Waits == 0)
        continue;
      Latencies[Id].DramWaits =
          WaitsOf(Id) * std::min(1.0, Sum.L2Misses / Sum.Waits);
      Latencies[Id].L2Waits =
          (WaitsOf(Id) * std::min(1.0, Sum.L1Misses / Sum.Waits)) -
          Latencies[Id].DramWaits;
    }
  }

  void addWork() {
    Work &Sum = Made.PerWarp;
    // A block holds its place while it starts, and until its stores have left.
    Sum = {.BlockStarts = 1.0 / From.Events.NumWarps,
           .ChainCycles = cycles::BlockStart + cycles::L2Hit};
    Made.SharedWavefronts = Memory.SharedWavefronts;
    for (auto [Id, Block] : enumerate(Costs.Issue.Blocks)) {
      Sum += ofRuns(Block.Own - Block.Own.latency() + Latencies[Id], Id);
      if (!Block.IsPredicated)
        continue;
      // An access to shared memory takes its wavefront with no active lane too.
      const double Empty =
          std::max(0.0, Runs.Mean[Code.Blocks[Id].Dominator] - Runs.Mean[Id]);
      Sum += Work{.Instructions = Block.Own.Instructions,
                  .Wavefronts = Block.SharedAccesses} *
             Empty;
      Made.SharedWavefronts += Block.SharedAccesses * Empty;
    }
    for (const RequestWork &Each : Memory.Requests)
      Sum += Each.Cost;
  }

  /// Spill code is taken to run as often as the line where most is live.
  void addSpills() {
    if (Kernel.SpillStoreBytes.value_or(0) == 0)
      return;
    double Count = 1;
    for (auto [Block, Mean] : zip_equal(Code.Blocks, Runs.Mean))
      if (Mean > Count &&
          (!Kernel.Pressure || any_of(*Block.Source, [&](const Instruction &I) {
            return From.Sources.accessAt(I, false).Where.Line ==
                   Kernel.Pressure->Peak.Line;
          })))
        Count = Mean;
    const Work Issued{.Instructions = 1, .ChainCycles = cycles::Arithmetic};
    const Work Store = (Memory.LocalStore + Issued) * Count;
    const Work Load = (Memory.LocalLoad + Issued) * Count;
    Made.Spills =
        (Store * (1.0 * *Kernel.SpillStoreBytes / WordBytes)) +
        (Load * (1.0 * Kernel.SpillLoadBytes.value_or(0) / WordBytes));
    Made.PerWarp += Made.Spills;
  }

  void addDoubles() {
    std::map<Span, DoubleWork> ByPlace;
    for (const DoubleOperation &Each : Costs.Issue.Doubles) {
      const Span &Where = From.Sources.accessAt(*Each.At, false).Where;
      DoubleWork &Sum = ByPlace[Where];
      Sum.Where = Where;
      // Only some of a block's operations lie on its longest chain.
      const Work Saved = Each.Saved - (Each.Saved.latency() * 0.5);
      Sum.Saved += ofRuns(Saved, Each.Block);
      Sum.Converts |= isa<FPExtInst, FPTruncInst>(Each.At);
    }
    append_range(Made.Doubles, make_second_range(ByPlace));
  }

  void listAssumptions() {
    const auto AssumeIf = [&](bool Holds, const char *Phrase) {
      if (Holds)
        Made.Assumptions.emplace_back(Phrase);
    };
    const bool IsWhole = !From.Events.CutShort && Memory.IsCounted &&
                         !Costs.Issue.HasUnknownProduct;
    Made.IsCounted = IsWhole && !Runs.IsGuessed;
    AssumeIf(!IsWhole, "what could not be followed costs nothing");
    AssumeIf(Runs.IsGuessed, "loops of unknown length are of a typical one");
    AssumeIf(Runs.IsUncounted, "bounds checks pass, and other open branches go "
                               "each way half of the time");
    append_range(Made.Assumptions, Memory.Assumptions);
  }

  bool isNarrow(const Access &A) const {
    return A.Memory == Space::Global &&
           A.Instruction <= MemoryInstruction::Store &&
           A.WidthBytes < WordBytes && A.factor() && *A.factor() < 2 &&
           2 * A.Detail.DistinctAddresses > From.GPU.WarpLanes;
  }

  /// One request would do the work of several, and so would one wait. Outside
  /// of loops, so would one thread. It is \p Share of the kernel's requests.
  Work savedIfWide(unsigned Index, double Share) const {
    const Request &Planned = Code.Requests[Index];
    const RequestWork &Own = Memory.Requests[Index];
    const double Spared = 1 - (1.0 * Planned.WidthBytes / WidestAccessBytes);
    // The access, its address, and its part of the loop or of the thread's
    // start.
    constexpr double InstructionsOfAccess = 4;
    Work Saved{
        .Instructions = Own.Count * InstructionsOfAccess * Spared,
        .Wavefronts = Own.Cost.Wavefronts - (Own.Count * From.GPU.WarpLanes *
                                             Planned.WidthBytes / LineBytes),
        .L2Sectors = Planned.WidthBytes == 1 ? Own.Cost.L2Sectors / 2 : 0,
        .L2Waits = Made.PerWarp.L2Waits * Share * Spared,
        .DramWaits = Made.PerWarp.DramWaits * Share * Spared};
    if (Code.Loops.empty()) {
      Saved.BlockStarts = Made.PerWarp.BlockStarts * Share * Spared;
      Saved.ChainCycles = Made.PerWarp.ChainCycles * Share * Spared;
    }
    return Saved;
  }

  /// With no store between them, the loads of several iterations wait together.
  Work savedInRegister(unsigned Index) const {
    const Request &Planned = Code.Requests[Index];
    const RequestWork &Own = Memory.Requests[Index];
    Work Saved = Own.Cost;
    Saved.Instructions = Own.Count;
    Saved.DramBytes = 0;
    const Loop *L = loopOf(blockOf(Planned));
    if (Costs.Loads.Orders.lookup(L) != IterationOrder::ByAccumulators)
      return Saved;
    const double NumSharing =
        count_if(Code.Requests, [&](const Request &Other) {
          return Other.Accumulates && L->contains(Other.Members[0]);
        });
    for (const BasicBlock *Block : L->blocks()) {
      const BlockId Id = Code.idOf(Block);
      Work Waiting = Latencies[Id];
      Waiting.ChainCycles = 0;
      Saved +=
          Waiting * (Runs.Longest[Id] *
                     (1 - 1.0 / Costs.Issue.Copies.lookup(L)) / NumSharing);
    }
    return Saved;
  }

  const ReaderInput &From;
  const Program &Code;
  const CodeCosts &Costs;
  const KernelProfile &Kernel;
  const BlockRuns Runs;
  const MemoryWork Memory;
  /// By BlockId: the latency of one run.
  std::vector<Work> Latencies;
};

} // namespace

Workload readWorkload(const ReaderInput &From, const CodeCosts &Costs,
                      const KernelProfile &Kernel, AccessTable &Accesses,
                      BranchTable &Branches) {
  Reader Read(From, Costs, Kernel);
  Read.fillAccesses(Accesses);
  Read.fillBranches(Branches);
  return std::move(Read.Made);
}

} // namespace warplint
