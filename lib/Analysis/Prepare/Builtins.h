// The calls that mean something to the executor: NVVM's intrinsics, and the
// markers that stand for everything else once it is lowered.

#ifndef WARPLINT_ANALYSIS_PREPARE_BUILTINS_H
#define WARPLINT_ANALYSIS_PREPARE_BUILTINS_H

#include "Prepare/SyncOps.h"
#include "warplint/Core/Profile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallBase;
class CallInst;
class GlobalVariable;
class IRBuilderBase;
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace warplint {

/// Metadata that the copies of one `break` or `return` of an unrolled loop
/// share.
constexpr llvm::StringLiteral UnrolledExit = "warplint.exit";

/// Metadata on a vector access that the language lets be misaligned, so that
/// the compiler may split it.
constexpr llvm::StringLiteral UnprovenAlignment = "warplint.unproven-alignment";

/// Metadata on an OpenCL barrier whose fence leaves out that memory.
constexpr llvm::StringLiteral LeavesOutShared = "warplint.no-local-fence";
constexpr llvm::StringLiteral LeavesOutGlobal = "warplint.no-global-fence";

enum class Builtin {
  /// A function that may do anything to memory.
  Opaque,
  /// Depends on its operands alone.
  Pure,
  /// Touches no memory that we model, and gives a result that we cannot know.
  Harmless,
  /// Gives each lane data from memory.
  LoadedData,
  Access,
  // Detail is the axis.
  ThreadIndex,
  BlockIndex,
  BlockSize,
  GridSize,
  ClusterSize,
  LaneIndex,
  WarpIndex,
  WarpSize,
  /// Detail is a LaneMaskKind.
  LaneMaskOf,
  ActiveMask,
  /// Detail is a ShuffleKind.
  Shuffle,
  /// Detail is a VoteKind.
  Vote,
  /// Combines its first operand over the lanes that its last one names.
  Reduction,
  /// An unknown that is the same in all lanes of a warp.
  WarpUniform,
  /// An unknown that is the same in all threads of a block.
  BlockUniform,
  /// Its result, if any, is the same in all threads of a block. Detail is a
  /// SyncScope.
  Barrier,
  /// A marker of emitSync().
  Sync,
  Subscript,
  /// Its first operand, an address, in the block that its second one names.
  MapShared,
  /// Whether its first operand points into the Space that Detail is.
  IsSpace,
  /// The bytes in the box of the tensor map that its operand points to.
  BoxBytes,
};

/// Whether the threads that miss a barrier may arrive at another with its id.
enum class Meeting { Never, ByWarp, ByThread };

enum class LaneMaskKind { Equal, Less, LessEqual, Greater, GreaterEqual };
enum class ShuffleKind { Index, Up, Down, Butterfly };
enum class VoteKind { All, Any, Same, Ballot };

struct CallMeaning {
  Builtin Kind = Builtin::Opaque;
  unsigned Detail = 0;
  /// Its first operand names the lanes that must all arrive.
  bool HasMask = false;
  Meeting Meets = Meeting::Never;
};

CallMeaning classifyCall(const llvm::CallBase &Call);

/// A request to memory that is not a plain load or store.
struct MarkedAccess {
  llvm::Value *Address = nullptr;
  MemoryInstruction Instruction = MemoryInstruction::Load;
  unsigned WidthBytes = 4;
  /// Generic if the address decides.
  Space Memory = Space::Generic;
  /// Only this many lanes, from lane 0, give an address.
  unsigned NumLanes = 64;
  /// Null for all lanes.
  llvm::Value *Predicate = nullptr;
  /// Nothing if the instruction says which it is.
  std::optional<AccessOp> Op;
  bool Distributed = false;
  /// What a bulk instruction moves; null if that cannot be known.
  llvm::Value *Bytes = nullptr;
  /// The lanes of the warp meet for it.
  bool IsCollective = false;
  /// It is `volatile`, or has a memory order.
  bool IsOrdered = false;
};

/// Whether \p I is a plain access just like the instruction before it, which
/// the compiler makes once.
bool repeatsPrevious(const llvm::Instruction &I);

AccessOp opOf(MemoryInstruction Instruction);

/// The marker's result is what the request loads, as 64 bits.
llvm::CallInst *emitAccess(llvm::IRBuilderBase &Builder,
                           const MarkedAccess &Access);
MarkedAccess readAccess(const llvm::CallBase &Marker);

struct MarkedSync {
  SyncOp Op = SyncOp::Fence;
  /// Null for all lanes.
  llvm::Value *Predicate = nullptr;
  /// An address, or the id of a named barrier. Null if it has none.
  llvm::Value *Subject = nullptr;
  /// A count, bytes or a phase. Null if it has none.
  llvm::Value *Amount = nullptr;
};

void emitSync(llvm::IRBuilderBase &Builder, const MarkedSync &Sync);
MarkedSync readSync(const llvm::CallBase &Marker);

/// A barrier for all threads of \p Scope. Its first operand is \p Id.
llvm::CallInst *emitBarrier(llvm::IRBuilderBase &Builder, llvm::Value *Id,
                            SyncScope Scope, Meeting Meets);

/// An index, other than the first, into a shared array of several dimensions.
struct MarkedSubscript {
  llvm::Value *Index = nullptr;
  llvm::GlobalVariable *Array = nullptr;
  /// From 1, and how many elements it has.
  unsigned Dimension = 0;
  int64_t Extent = 0;
};

void emitSubscript(llvm::IRBuilderBase &Builder,
                   const MarkedSubscript &Subscript);
MarkedSubscript readSubscript(const llvm::CallBase &Marker);

/// A call of `llvm.nvvm.<Name>`, or of `warplint.<Name>` if that is no
/// intrinsic.
llvm::CallInst *emitBuiltin(llvm::IRBuilderBase &Builder, llvm::StringRef Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Operands = {});

/// The name, for emitBuiltin(), of what stands for a call that the compiler
/// cannot inline.
constexpr llvm::StringLiteral CallBuiltin = "unknown.call";

/// Makes classifyCall() answer LoadedData.
void markAsLoaded(llvm::Instruction &Call);

/// The same, for a call that is a gap in the analysis.
void markAsUnmodelled(llvm::Instruction &Call);
bool isUnmodelled(const llvm::Instruction &Call);

} // namespace warplint

#endif
