// The values of one warp, and what each instruction does to them. Which lanes
// run an instruction, and how often, is the walker's business.

#ifndef WARPLINT_ANALYSIS_EXECUTE_WARPEVALUATOR_H
#define WARPLINT_ANALYSIS_EXECUTE_WARPEVALUATOR_H

#include "Execute/Execute.h"
#include "Values/Conditions.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Operator.h"

namespace warplint {

/// The circumstances in which a basic block runs: what the walker's Flow comes
/// to for an instruction.
struct ExecutionContext {
  LaneMask Active = 0;
  ExecutionCount Count;
  /// A hash of the iterations of all the loops around it, alike in every warp.
  uint64_t Path = 0;
  /// Of the innermost loop; nothing in its symbolic iteration.
  std::optional<uint64_t> Iteration;
  /// The least orderly of the open conditions that lead here.
  ConditionUniformity Presence = ConditionUniformity::Decided;
  /// Some Fork on the way here has an approximate mask.
  bool MaskIsApproximate = false;
  /// A hash of the open conditions that lead here. Blocks of one warp with
  /// equal Guards are run, or not run, together.
  uint64_t Guards = 0;
  /// The roots that leave the mask approximate or irregular.
  Roots ResolvableByConcreteRun = 0;

  bool isSure() const {
    return Presence == ConditionUniformity::Decided && !MaskIsApproximate;
  }
};

/// What is known of one per-thread array.
struct LocalArray {
  struct Cell {
    WarpValue Value;
    const llvm::Type *Type = nullptr;
  };
  std::map<int64_t, Cell> Cells;
  /// It was written by only some lanes.
  bool Uneven = false;
  /// A cell that is absent may have been written.
  bool Forgotten = false;

  void forget() {
    Cells.clear();
    Forgotten = true;
  }
  /// The roots that made us forget cells.
  Roots ResolvableByConcreteRun = 0;
};
using LocalArrays = std::map<ObjectId, LocalArray>;

Comparison comparisonOf(llvm::CmpInst::Predicate Predicate, unsigned Bits);
/// Pointers count as 64 bits in every address space.
unsigned bitsOf(const llvm::Type *Type);

/// The lane that `shfl` reads for \p Lane, as the PTX manual defines it.
unsigned sourceLane(ShuffleKind Kind, int Lane, int64_t Operand,
                    int64_t Control, unsigned WarpLanes);

class WarpEvaluator {
public:
  WarpEvaluator(const Program &Code, const Target &GPU,
                const ExecutionOptions &Run, Trace &Events,
                ResolutionQuery ReaderNeeds);

  void startWarp(unsigned Index);
  void execute(const Step &Next, const ExecutionContext &Now);

  /// `Condition ? A : B` for values of \p Type.
  WarpValue select(LaneMask Active, const llvm::Type *Type,
                   const WarpValue &Condition, const WarpValue &A,
                   const WarpValue &B);
  /// The boolean `Value != 0`.
  WarpValue isNonZero(LaneMask Active, const WarpValue &Value);
  /// \p Value as a value of \p Type, which for a boolean is a condition.
  WarpValue typed(const llvm::Type *Type, WarpValue Value, LaneMask Active);
  /// Notes which lanes agree on \p Value, the lost result of \p I. If all do,
  /// it becomes a symbol.
  void followAgreement(const llvm::Instruction &I, WarpValue &Value,
                       const ExecutionContext &Now);
  /// Along one path: whether the open \p Condition, the value of \p I, is one
  /// whose usual outcome a real execution may well have.
  bool canAssume(const llvm::Value &I, const WarpValue &Condition,
                 LaneMask Active) const;
  /// That outcome, as a decided value. The trace says that \p At assumed it.
  WarpValue assumeUsual(const llvm::Instruction &At, const WarpValue &Condition,
                        LaneMask Active);
  PathEvent &recordPath(PathEvent::Kind Is, unsigned Id, LaneMask Active,
                        bool IsSure);
  /// A WarpValue::Identity that no other warp has.
  uint64_t ownIdentity() const { return Warp + 1; }
  Arithmetic math(LaneMask Active) { return {Symbols, Active}; }

  const Program &Code;
  const Target &GPU;
  const ExecutionOptions &Run;
  Trace &Events;
  SymbolTable &Symbols;

  std::vector<WarpValue> Slots;
  LocalArrays Locals;
  unsigned Warp = 0;
  /// The lanes that hold a thread.
  LaneMask Present = 0;
  /// The roots that have left a figure or a branch open. A loop looks here for
  /// its own after its symbolic iteration.
  Roots RootsToResolve = 0;
  /// As in the options, but off while a loop's symbolic iteration runs.
  bool FollowsPath = Run.FollowsPath;
  /// Described at PathEvent.
  uint64_t Turns = 0;

private:
  // WarpEvaluator.cpp: constants, arguments and arithmetic.
  WarpValue evaluateConstant(const llvm::Constant &C);
  WarpValue addressOf(ObjectId Id);
  WarpValue argument(unsigned Index, uint64_t OffsetBytes,
                     const llvm::Type *Type);
  WarpValue compute(const Step &Next, const ExecutionContext &Now);
  WarpValue computeOperator(const llvm::Operator &Op,
                            llvm::ArrayRef<const WarpValue *> In,
                            LaneMask Active);
  WarpValue computeCast(const llvm::Operator &Op, const WarpValue &In,
                        LaneMask Active);
  WarpValue computeAddress(const llvm::GEPOperator &Op,
                           llvm::ArrayRef<const WarpValue *> In,
                           LaneMask Active);
  WarpValue computeOpaquely(const llvm::Operator &Op,
                            llvm::ArrayRef<const WarpValue *> In,
                            LaneMask Active);

  // Calls.cpp: special registers and warp operations.
  WarpValue call(const Step &Next, llvm::ArrayRef<const WarpValue *> In,
                 const ExecutionContext &Now);
  WarpValue pureCall(const llvm::CallBase &Call,
                     llvm::ArrayRef<const WarpValue *> In, LaneMask Active);
  WarpValue readRegister(const CallMeaning &Meaning);
  WarpValue shuffle(const Step &Next, llvm::ArrayRef<const WarpValue *> In,
                    const ExecutionContext &Now);
  WarpValue vote(const Step &Next, const WarpValue &Condition,
                 const ExecutionContext &Now);
  WarpValue reduce(const Step &Next, const ExecutionContext &Now);
  /// A new unknown for this execution of \p I: the block's, or this warp's own.
  WarpValue unknownAt(const llvm::Instruction &I, const ExecutionContext &Now,
                      bool PerWarp);
  void recordSync(const Step &Next, const ExecutionContext &Now);
  void recordSyncOp(const Step &Next, const ExecutionContext &Now);

  // Loads.cpp: what memory holds.
  WarpValue load(const llvm::Instruction &I, const WarpValue &Address,
                 const ExecutionContext &Now);
  std::optional<WarpValue> loadTable(const llvm::Instruction &I, ObjectId Id,
                                     const WarpValue &Offset, LaneMask Active);
  WarpValue loadLocal(const llvm::Instruction &I, ObjectId Id,
                      const WarpValue &Offset, const ExecutionContext &Now);
  void writeLocal(const Step &Next, const ExecutionContext &Now);

  // Addresses.cpp: from an address to an event, and what else it tells.
  WarpValue isInSpace(const Step &Next, const WarpValue &Address,
                      LaneMask Active);
  WarpValue boxBytes(const WarpValue &TensorMap, LaneMask Active);
  void recordBulk(AccessEvent &Event, const Request &Planned, LaneMask Active);
  void recordAccess(unsigned RequestIndex, const ExecutionContext &Now);
  void recordAddress(AccessEvent &Event, const Request &Planned,
                     const WarpValue &Address, LaneMask Active);
  void recordSubscript(const Step &Next, const ExecutionContext &Now);
  void assume(AccessEvent &Event, llvm::StringRef Phrase, Roots Resolvable);

  // Path.cpp: a run along one path.
  WarpValue settle(const llvm::Instruction &I, WarpValue Condition,
                   LaneMask Active);
  void recordWatch(const Step &Next, const ExecutionContext &Now);

  void evaluate(const Step &Next, const ExecutionContext &Now);

  ResolutionQuery ReaderNeeds;
  /// By AccessEvent::Base.
  std::unordered_map<uint64_t, const SymbolicPart *> SymbolicParts;
};

} // namespace warplint

#endif
