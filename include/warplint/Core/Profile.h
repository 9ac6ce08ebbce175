// What a profiler would say of one kernel, on one target, under one launch.
// Figures only: whether one is a problem is for the checks to judge.

#ifndef WARPLINT_CORE_PROFILE_H
#define WARPLINT_CORE_PROFILE_H

#include "warplint/Core/Hazard.h"
#include "warplint/Core/Launch.h"
#include "warplint/Core/MemoryKinds.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Core/Time.h"
#include "warplint/Core/Witness.h"
#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// From best to worst.
enum class Certainty { Exact, Assumed, DataDependent, Unknown };
template <> struct Names<Certainty> {
  static constexpr std::string_view List[] = {"exact", "assumed",
                                              "data-dependent", "unknown"};
};

/// A request and how often the average warp makes it.
struct LanePattern {
  LaneOffsets Offsets;
  unsigned WidthBytes = 0;
  double Weight = 0;

  bool operator==(const LanePattern &) const = default;
};

/// What only the checks read of an access. Saved reports do not keep it.
struct AccessDetail {
  /// Executions, with stand-ins for unknown trip counts and conditions.
  double Weight = 0;
  /// The bytes between neighbouring lanes in source terms: "128", "4*n".
  std::string LaneStride;
  /// The IR symbol of the shared array, and its offset in shared memory.
  std::string ArraySymbol;
  uint64_t ArrayOffsetBytes = 0;
  /// Every distinct request to shared memory.
  std::vector<LanePattern> Patterns;
  /// Whether the distance between lanes is a stand-in for an unknown.
  bool StrideUnknown = false;
  /// Nothing shows that this unknown spans a row, so the caller may make it 1.
  bool StrideMayBeDense = false;
  /// Whether loaded data decides which lanes take part.
  bool LanesUnknown = false;
  /// Per request, on average.
  double ActiveLanes = 0;
  double DistinctAddresses = 0;
  /// Of the sectors that it touches, the share of bytes that the same stretch
  /// of straight code uses, through this access or its neighbours.
  double SectorUse = 0;
  /// If threadIdx.x and threadIdx.y changed places.
  std::optional<double> TransactionsIfTransposed;
  /// Another load nearby that fetched most of the same bytes for other lanes.
  std::optional<Span> Repeats;
  /// An integer atomic whose lanes the compiler sums before it is issued.
  bool WarpAggregated = false;
  /// Of a global atomic: how often a block updates each address.
  double UpdatesPerAddress = 0;

  /// What the rule about its memory space could save of the kernel's work.
  Work Excess;
  /// The same if each lane moved the widest access. Nothing unless it is a
  /// dense access of less than a word.
  std::optional<Work> SavedIfWide;
  /// The same if it were kept in a register. Nothing unless it is a store that
  /// updates one address in each iteration of a loop.
  std::optional<Work> SavedInRegister;

  bool operator==(const AccessDetail &) const = default;
};

/// One access in the source, as reached through one chain of calls.
struct Access {
  Span Where;
  /// The calls that lead here, innermost first.
  std::vector<Span> InlinedAt;
  std::string Variable;
  Space Memory = Space::Global;
  AccessOp Op = AccessOp::Load;
  MemoryInstruction Instruction = MemoryInstruction::Load;
  /// For each lane; 0 if the instruction isBulk().
  unsigned WidthBytes = 0;
  /// What such an instruction moves, on average. Nothing if it is not known.
  std::optional<double> BulkBytes;
  /// It may reach the shared memory of another block of the cluster.
  bool Distributed = false;
  /// Shared by the accesses that the compiler merges into one instruction.
  std::optional<unsigned> Group;
  Certainty Sureness = Certainty::Unknown;
  /// Per request: the mean, the least that its lanes allow, and the largest.
  std::optional<double> Transactions;
  std::optional<double> Ideal;
  std::optional<unsigned> Worst;
  unsigned TransactionBytes = 0;
  /// Requests per warp, on average. Nothing if that rests on an unknown.
  std::optional<double> Executions;
  /// What an Assumed figure rests on, or why there is none, as phrases.
  std::vector<std::string> Assumptions;
  /// The load that a DataDependent address comes from.
  std::optional<Span> DependsOn;
  std::optional<Witness> WorstRequest;

  AccessDetail Detail;

  /// The conflict degree, or the inverse of the coalescing efficiency.
  std::optional<double> factor() const;

  bool operator==(const Access &) const = default;
};

/// From least to most splitting.
enum class BranchKind { Uniform, Boundary, Divergent, DataDependent, Unknown };
template <> struct Names<BranchKind> {
  static constexpr std::string_view List[] = {
      "uniform", "boundary", "divergent", "data-dependent", "unknown"};
};

/// The lanes of one warp that reach a branch, and those that take it.
struct LaneSplit {
  unsigned Warp = 0;
  uint64_t Active = 0;
  uint64_t Taken = 0;

  bool operator==(const LaneSplit &) const = default;
};

/// What only the checks read of a branch. Saved reports do not keep it.
struct BranchDetail {
  /// The share of the kernel's lane slots that sit idle between a split that
  /// is known to happen and the join.
  double IdleShare = 0;
  /// Instructions that a warp issues between such splits and their joins.
  double SplitInstructions = 0;
  /// Whether every split sets one lane, or one in each row, apart.
  bool PicksLeader = false;
  /// The loads and stores that a lane makes alone each time that it is picked.
  /// 0 if it also issues copies, atomics or signals, as a producer does.
  double LeaderAccesses = 0;
  /// What the kernel would save if no lane waited here.
  Work Excess;

  bool operator==(const BranchDetail &) const = default;
};

struct Branch {
  Span Where;
  std::vector<Span> InlinedAt;
  bool ThreadDependent = false;
  BranchKind Kind = BranchKind::Unknown;
  /// The most even split that was seen.
  std::optional<LaneSplit> Split;

  BranchDetail Detail;

  bool operator==(const Branch &) const = default;
};

/// Who must all reach a call.
enum class SyncScope { Block, Grid, Warp, Cluster };

/// A barrier or `_sync` call that some threads may not reach.
struct MissedSync {
  /// From the surest to the least sure.
  enum class Cause {
    // These three were seen to happen.
    LanesDisagree,
    WarpsDisagree,
    BlocksDisagree,
    /// Each thread loads its own data.
    LoadedData,
    /// The thread ID is divided or masked by an unknown.
    UnknownOperand,
    /// A bound on an index, which the launch may keep between two blocks.
    Boundary,
    /// The condition depends on the thread in a way that was not followed.
    Unfollowed,
    /// It comes from code that we cannot see.
    Unseen
  };
  /// What the absent threads do instead.
  enum class Instead { Wait, Work, Return };

  Span Where;
  std::vector<Span> InlinedAt;
  SyncScope Scope = SyncScope::Block;
  /// The condition that keeps threads away.
  Span Condition;
  Cause Why = Cause::LanesDisagree;
  /// Whether the condition decides how often a loop runs.
  bool InLoopExit = false;
  /// All threads get there, on their way out of a loop.
  bool ComeInOtherIterations = false;
  Instead Others = Instead::Work;
  std::optional<LaneSplit> Split;
  /// The block in which it was seen, if it does not happen in all.
  std::optional<Dim3> InBlock;
  /// The values that we gave to unknown arguments to make it happen.
  ArgumentValues WithArguments;
  /// Whether it happens depends on the arguments or on the block.
  bool DependsOnLaunch = false;
  /// It does, and none of the values that we tried made it happen.
  bool LacksWitness = false;
  /// The first two threads of the block can disagree, so no block is too small
  /// for it.
  bool SplitsFirstPair = false;

  bool wasSeen() const { return Why <= Cause::BlocksDisagree; }
  bool operator==(const MissedSync &) const = default;
};

/// The values of an index, other than the first, into a shared array.
struct SubscriptRange {
  /// As SharedArray::Symbol.
  std::string ArraySymbol;
  Span Where;
  /// From 1.
  unsigned Dimension = 0;
  /// Nothing if it is not known, or if the index may be negative.
  std::optional<uint64_t> Highest;

  bool operator==(const SubscriptRange &) const = default;
};

enum class RegisterSource { Estimate, Nvcc, Backend };
template <> struct Names<RegisterSource> {
  static constexpr std::string_view List[] = {"estimate", "nvcc", "backend"};
};

struct Registers {
  unsigned Count = 0;
  unsigned Low = 0;
  unsigned High = 0;
  RegisterSource Source = RegisterSource::Estimate;
  /// On AMD, the SGPRs; Count is then the vector registers.
  std::optional<unsigned> Scalar;
  /// What an estimate was made from, by name.
  std::map<std::string, double> Terms;

  bool operator==(const Registers &) const = default;
};

/// The most registers that are in use at one line.
struct LinePressure {
  Span Where;
  unsigned Count = 0;

  bool operator==(const LinePressure &) const = default;
};

/// Where a kernel's registers go.
struct RegisterPressure {
  Span Peak;
  /// The variables that are live at the peak and their registers, most first.
  std::vector<std::pair<std::string, unsigned>> Live;
  /// In source order.
  std::vector<LinePressure> Lines;

  bool operator==(const RegisterPressure &) const = default;
};

enum class CapSource { Hardware, LaunchBounds, MaxRegisters, Flag, SetMaxNReg };
template <> struct Names<CapSource> {
  static constexpr std::string_view List[] = {
      "hardware", "launch-bounds", "maxnreg", "maxrregcount", "setmaxnreg"};
};

/// The most registers that the compiler may give a thread.
struct RegisterCap {
  unsigned Count = 0;
  CapSource Source = CapSource::Hardware;
  /// What the kernel would take with no cap.
  unsigned Wanted = 0;
  /// Whether it spills even at the low end of the estimate.
  bool SurelySpills = false;

  bool operator==(const RegisterCap &) const = default;
};

/// A `setmaxnreg`, which gives the code after it a cap of its own.
struct RegisterRegion {
  Span Where;
  unsigned Cap = 0;
  /// What that code would take with no cap.
  unsigned Wanted = 0;
  /// A bit for each warp of the block that surely runs with this cap, and sets
  /// no other after it.
  uint64_t Warps = 0;

  bool operator==(const RegisterRegion &) const = default;
};

/// A variable that lives in local memory.
struct LocalVariable {
  enum class Cause {
    RunTimeIndex,
    ChosenAddress,
    AddressEscapes,
    Volatile,
    Other
  };

  std::string Name;
  /// Tells the variables of one name in one function apart: "i#7".
  std::string Key;
  uint64_t Bytes = 0;
  Cause Why = Cause::Other;
  /// The index or use that keeps it out of registers.
  std::optional<Span> Where;
  /// Its loads and stores per warp, with stand-ins for unknown trip counts.
  double Weight = 0;

  bool operator==(const LocalVariable &) const = default;
};

enum class Limiter { Warps, Registers, Shared, Blocks };
template <> struct Names<Limiter> {
  static constexpr std::string_view List[] = {"warps", "registers", "shared",
                                              "blocks"};
};

struct Occupancy {
  double Fraction = 0;
  /// 0 if the launch fails.
  unsigned BlocksPerSM = 0;
  unsigned WarpsPerSM = 0;
  std::vector<Limiter> LimitedBy;

  bool operator==(const Occupancy &) const = default;
};

struct KernelProfile {
  /// Unique in a report, and the same from run to run.
  std::string Id;
  std::string Name;
  std::string Signature;
  std::string Mangled;
  Span Where;
  Language Lang = Language::Cuda;
  std::string Arch;
  /// Target::CardName, if the user named a card.
  std::string CardName;
  Status State = Status::Ok;
  /// Why the state is not Ok.
  std::string Reason;

  /// The rest is absent from a kernel that was skipped or failed.
  std::optional<Launch> Launched;
  std::optional<Registers> Regs;
  /// As ptxas means them: LocalBytes is its stack frame.
  std::optional<uint64_t> LocalBytes;
  std::optional<uint64_t> SpillStoreBytes;
  std::optional<uint64_t> SpillLoadBytes;
  std::optional<uint64_t> StaticSharedBytes;
  std::optional<RegisterPressure> Pressure;
  std::optional<RegisterCap> Cap;
  std::optional<Occupancy> Occupied;
  std::vector<Access> Accesses;
  std::vector<Branch> Branches;
  std::vector<Unchecked> Undecided;
  std::optional<TimeEstimate> Time;
  /// The checks fill it.
  std::vector<Speedup> Speedups;
  /// Only the checks read these. Saved reports do not keep them.
  std::optional<Workload> Load;
  std::vector<Hazard> Hazards;
  std::vector<MissedSync> MissedSyncs;
  std::vector<LocalVariable> Locals;
  std::vector<RegisterRegion> Regions;
  /// Only where a fix is being tried.
  std::vector<SubscriptRange> Subscripts;
  /// The `__constant__` data of the kernel's file.
  uint64_t ConstantBytes = 0;

  bool operator==(const KernelProfile &) const = default;
};

} // namespace warplint

#endif
