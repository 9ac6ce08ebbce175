// What the warps of a block did: the executor's only output.
//
// A trace holds no cost and no judgement; those are the readers' (../Read).
// Each kind of event has a list of its own, in the order of execution, and
// Sequence orders accesses, branches and synchronisation among each other. A
// warp's events all come before the next warp's.

#ifndef WARPLINT_ANALYSIS_EXECUTE_TRACE_H
#define WARPLINT_ANALYSIS_EXECUTE_TRACE_H

#include "Execute/Program.h"

#include "llvm/ADT/StringSet.h"

#include <deque>
#include <unordered_map>

namespace warplint {

/// How many real occurrences an event stands for.
struct ExecutionCount {
  /// 0 for an event that only shows what might happen.
  double Weight = 1;
  /// Whether Weight is a count, and not a guess at an unknown.
  bool Counted = true;
  /// Some iterations of a loop around it were left out that might differ.
  bool Sampled = false;
  /// The trip count of a loop around it is a guess.
  bool Guessed = false;
};

/// The part of an address that is a sum of unknowns.
struct SymbolicPart {
  SymbolTable *Symbols = nullptr;
  llvm::SmallVector<Term, 0> Terms;
};

/// The addresses of one request as numbers, with stand-ins for the unknowns
/// that set the distance between lanes. Equal ones are kept once.
struct Pattern {
  /// From 0, in the order in which they were first seen.
  unsigned Index = 0;
  Space Memory = Space::Global;
  MemoryInstruction Instruction = MemoryInstruction::Load;
  unsigned WidthBytes = 0;
  LaneOffsets Offsets;
  /// Unknowns may shift all lanes by any multiple of this; 0 if none does.
  int64_t ShiftBytes = 0;
  /// The first request that had it: its lanes, and its address unrounded.
  LaneMask Active = 0;
  Lanes ConstantPart;
  const SymbolicPart *Unknowns = nullptr;
};

/// Invariant: Lanes and Unknowns are set if and only if Sureness is Exact or
/// Assumed, and the instruction is no bulk one. Of that, Sureness speaks of the
/// bytes.
struct AccessEvent {
  uint64_t Sequence = 0;
  ExecutionCount Count;
  /// An index into Program::Requests.
  unsigned RequestIndex = 0;
  /// An index into Trace::Blocks.
  unsigned Run = 0;
  unsigned Warp = 0;
  /// The lanes that get here, whether or not a predicate lets them access.
  LaneMask Active = 0;
  Space Memory = Space::Global;
  ObjectId Object = NoObject;

  /// What a bulk instruction moves for each lane that issues it, and how many
  /// do.
  std::optional<double> BulkBytes;
  unsigned NumIssuers = 0;

  const Pattern *Lanes = nullptr;
  const SymbolicPart *Unknowns = nullptr;
  /// Requests with one Base are Shift bytes from a common address.
  uint64_t Base = 0;
  int64_t Shift = 0;
  /// How well the address is known, and what is assumed or why it is lost.
  Certainty Sureness = Certainty::Exact;
  llvm::StringRef AddressPhrase;
  /// The load that a DataDependent address comes from.
  const llvm::Instruction *Source = nullptr;
  /// What is assumed of which lanes and iterations get here; empty if nothing.
  llvm::StringRef MaskPhrase;
  /// The roots of the unknowns behind those assumptions.
  Roots ResolvableByConcreteRun = 0;
  /// These two are described at AccessDetail.
  bool StrideUnknown = false;
  bool LanesUnknown = false;

  /// These three are described at ExecutionContext.
  std::optional<uint64_t> Iteration;
  uint64_t Path = 0;
  uint64_t Guards = 0;
};

/// Whether a warp's lanes went different ways at a branch.
enum class Divergence : uint8_t {
  /// The usual outcome is the same in all. If the condition is open, they may
  /// still diverge in some warp.
  None,
  /// As None, but lanes were left out at an earlier branch that might disagree.
  NoneAmongLanesRun,
  /// They did.
  First,
  /// They did, while other lanes already wait because of this same branch, as
  /// when lanes leave a loop one after another.
  Repeated
};

/// What an open condition compares.
enum class Compared : uint8_t {
  /// Values that hold under the launch.
  Stated,
  /// Values that hold only where a bounds check passes.
  Guarded,
  /// Values that hold only if an unknown is large and aligned.
  Assumed
};

/// Invariants: only a Boundary or a more orderly condition diverges, since of
/// any other we know no lane's way. Only an open one has values that are not
/// Stated.
struct BranchEvent {
  uint64_t Sequence = 0;
  BlockId Block = 0;
  /// The successor that the lanes take whose condition is true.
  unsigned Case = 0;
  /// An index into Trace::Blocks.
  unsigned Run = 0;
  unsigned Warp = 0;
  /// With Block, names one execution of the branch, alike in every warp.
  uint64_t Path = 0;
  LaneMask Active = 0;
  /// The lanes whose condition is true. If they do not diverge but the
  /// condition is open, this is an example of how they might.
  LaneMask Taken = 0;
  ConditionUniformity Kind = ConditionUniformity::Decided;
  Divergence Split = Divergence::None;
  Compared Values = Compared::Stated;
  /// Equal in two warps only if both go the same way.
  uint64_t Signature = 0;
  /// In truth at most one of the active lanes is here.
  bool IsAlone = false;
  /// Which lanes agree, whatever the outcome.
  LaneBits SameAcross = AllLaneBits;
  /// It is open in some lanes, and decided in others.
  bool PartlyOpen = false;
  /// It stands for all the runs of a loop's exit test, which was solved. Taken
  /// holds the lanes that stay on when the first ones leave.
  bool IsSolved = false;
  /// It is open only for want of iterations that a finished loop did not run.
  bool NeedsSkippedIterations = false;

  bool isOpen() const { return Kind != ConditionUniformity::Decided; }
  bool diverged() const { return Split >= Divergence::First; }
};

/// A basic block was run. One event says so, and one more follows for each
/// branch that has lanes waiting meanwhile.
struct IssueEvent {
  ExecutionCount Count;
  unsigned Warp = 0;
  BlockId Block = 0;
  unsigned NumActive = 0;
  /// The branch that has IdleLanes waiting; NoBlock in the first event.
  BlockId Branch = NoBlock;
  unsigned IdleLanes = 0;
  /// No other branch is open inside that one.
  bool IsInnermost = false;
};

/// A barrier, or a warp call with a mask.
struct SyncEvent {
  uint64_t Sequence = 0;
  ExecutionCount Count;
  const Step *Call = nullptr;
  /// These three are described at BranchEvent.
  unsigned Run = 0;
  unsigned Warp = 0;
  uint64_t Path = 0;
  /// Described at ExecutionContext.
  uint64_t Guards = 0;
  LaneMask Active = 0;
  /// The lanes that hold a thread, and are not here.
  LaneMask Absent = 0;
  /// If the warp gets here at all, then with just these lanes.
  bool MaskIsExact = false;
  /// The lanes that exist and that a known mask names, and the bits in which a
  /// lane's number differs from those that it names.
  LaneMask Named = 0;
  LaneBits Spanned = 0;
  /// The masks name tiles of a size that such bits cannot describe.
  bool HasOddTiles = false;
  /// Of a barrier that PTX numbers, if it is known.
  std::optional<int64_t> BarrierId;
};

/// An operation on an mbarrier, a named barrier or a group of copies, a fence,
/// or their like. SyncOps.def lists them.
struct SyncOpEvent {
  uint64_t Sequence = 0;
  ExecutionCount Count;
  const Step *Call = nullptr;
  SyncOp Op = SyncOp::Fence;
  /// These three are described at BranchEvent.
  unsigned Run = 0;
  unsigned Warp = 0;
  uint64_t Path = 0;
  /// The lanes whose predicate may be true.
  LaneMask Active = 0;
  /// No open condition leads here.
  bool IsCertain = false;
  /// These two are described at MarkedSync. Their symbols are those of the run.
  std::optional<WarpValue> Subject;
  std::optional<WarpValue> Amount;
};

/// An index that `mark-subscripts` has marked, and the values that it takes.
struct SubscriptEvent {
  const Step *Call = nullptr;
  Range Values;
};

/// What a warp did on a run along one path.
struct PathEvent {
  enum class Kind : uint8_t {
    /// It began the basic block Id.
    Block,
    /// It ran the instruction of the watch Id.
    Watch,
    /// It took the usual outcome of the open condition At.
    Assumption,
    /// It leaves out iterations of the loop whose header is Id.
    Skip
  };

  Kind Is = Kind::Block;
  /// No open condition leads here. Of a Skip: what follows it could follow
  /// what came before.
  bool IsSure = true;
  uint8_t Run = 0;
  uint8_t Warp = 0;
  unsigned Id = 0;
  const llvm::Instruction *At = nullptr;
  LaneMask Active = 0;
  /// A field of TurnBits for each loop around it, the outermost highest, that
  /// grows with each iteration.
  uint64_t Turns = 0;
  static constexpr unsigned TurnBits = 8;
  /// Those that the watch names.
  llvm::SmallVector<WarpValue, 0> Values;
};

class Trace {
public:
  std::vector<AccessEvent> Accesses;
  std::vector<BranchEvent> Branches;
  std::vector<IssueEvent> Issued;
  std::vector<SyncEvent> Syncs;
  std::vector<SyncOpEvent> SyncOps;
  std::vector<SubscriptEvent> Subscripts;
  std::vector<PathEvent> Path;
  /// The index of each block that was run; nothing if it was left unknown.
  std::vector<std::optional<Dim3>> Blocks;

  /// What the events point into. Each block has a table of symbols.
  std::unordered_map<uint64_t, Pattern> Patterns;
  std::deque<SymbolicPart> SymbolicParts;
  std::deque<SymbolTable> SymbolTables;

  /// In a trace of one block: the most trips of each symbolic iteration, and
  /// the axis of each block index.
  llvm::DenseMap<SymbolId, int64_t> Trips;
  llvm::DenseMap<SymbolId, unsigned> BlockAxes;

  unsigned NumWarps = 0;
  /// The instructions that were evaluated, which is what the budget counts.
  uint64_t Steps = 0;
  /// The step budget ran out.
  bool CutShort = false;
  /// A branch that depends on the thread was run without some lanes that may
  /// get to it.
  bool LeftLanesOut = false;
  /// A condition was left open that the block's index would decide.
  bool BlockDecides = false;

  /// A position among the events.
  struct Mark {
    size_t Accesses = 0;
    size_t Branches = 0;
    size_t Issued = 0;
    size_t Syncs = 0;
    size_t SyncOps = 0;
    size_t Subscripts = 0;
  };
  Mark mark() const {
    return {Accesses.size(), Branches.size(), Issued.size(),
            Syncs.size(),    SyncOps.size(),  Subscripts.size()};
  }
  unsigned currentRun() const { return Blocks.size() - 1; }
  uint64_t nextSequence() { return NumEvents++; }

  void erase(const Mark &From, const Mark &To);
  /// Lets each event in a range stand for \p By times what it did.
  void scale(const Mark &From, const Mark &To, const ExecutionCount &By);
  /// Gives this MaskPhrase to the accesses since \p From that have none.
  void assumeOfMasks(const Mark &From, llvm::StringRef Text);

  /// A copy of \p Text that lives as long as the trace.
  llvm::StringRef phrase(llvm::StringRef Text) {
    return Phrases.insert(Text).first->getKey();
  }

private:
  llvm::StringSet<> Phrases;
  uint64_t NumEvents = 0;
};

} // namespace warplint

#endif
