// What the executor knows of one IR value across the lanes of a warp.
//
// A followed value is a constant for each lane plus, for each lane, a multiple
// of each of a few symbols. With blocks of 256 threads, `&a[(blockIdx.x *
// blockDim.x + threadIdx.x) * n]` in warp 0 is
//
//   1*a + 1024*(blockIdx.x*n) + [0, 4, 8, ...]*n
//
// Constants are kept sign-extended, and booleans as 0 or 1. A value with
// symbols is a mathematical integer: index arithmetic is taken not to overflow.

#ifndef WARPLINT_ANALYSIS_VALUES_WARPVALUE_H
#define WARPLINT_ANALYSIS_VALUES_WARPVALUE_H

#include "Values/Lanes.h"
#include "Values/Symbols.h"
#include "warplint/Support/Names.h"

#include "llvm/ADT/STLExtras.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace warplint {

/// Why the lanes of a value are not known, from least to most obscure.
enum class Lost : uint8_t {
  No,
  /// Arithmetic on the thread ID that the form above cannot hold.
  Computed,
  /// The result of code that we cannot see.
  Unknown,
  Loaded
};

/// How the lanes of a condition may disagree, from most to least orderly. The
/// order matters: a combination of conditions takes the greater.
enum class ConditionUniformity : uint8_t {
  /// Every lane's outcome is known, though not all need be equal.
  Decided,
  /// Open, but the open lanes all go one way: `n > 0`.
  Uniform,
  /// One way up to some lane, and the other way from there: `i < n`.
  Boundary,
  /// Any way, by arithmetic on the thread ID that is not followed.
  Scattered,
  /// Any way, by the result of code that we cannot see.
  Unknown,
  /// Any way, by data that each lane has loaded.
  Loaded
};
template <> struct Names<ConditionUniformity> {
  static constexpr std::string_view List[] = {
      "decided", "uniform", "boundary", "scattered", "unknown", "loaded"};
};

/// The bits of the lane number that something does not depend on: 7 if it is
/// the same in each tile of eight lanes.
using LaneBits = uint8_t;
constexpr LaneBits AllLaneBits = UINT8_MAX;

/// A memory object, as an index into MemoryObjects.
using ObjectId = int32_t;
constexpr ObjectId NoObject = -1;
/// Objects in more than one memory space.
constexpr ObjectId MixedObjects = -2;

/// What a value rests on beyond the stated launch.
struct Assumption {
  /// The roots of the unknowns that were taken to be large and aligned.
  Roots On = 0;
  /// Those that a run with real indices would settle.
  Roots ResolvableByConcreteRun = 0;
  /// One of the unknowns, for the message.
  SymbolId Example = 0;
  /// It is the value of lanes that pass a bounds guard, as in `min(i, n - 1)`.
  bool Guarded = false;
  /// Which lanes agree even where the assumption fails.
  LaneBits SameAcross = AllLaneBits;

  /// Whether some lanes of some warps may hold another value.
  bool mayDiffer() const { return On != 0 || Guarded; }

  void add(const Assumption &Other) {
    if (On == 0)
      Example = Other.Example;
    On |= Other.On;
    ResolvableByConcreteRun |= Other.ResolvableByConcreteRun;
    Guarded |= Other.Guarded;
    SameAcross &= Other.SameAcross;
  }
  void add(SymbolId Id, const Symbol &S) {
    add({S.From, resolvableRoots(S.From), Id});
  }
};

/// Which lanes of a boundary can leave the usual outcome together.
enum class CutShape : uint8_t {
  /// Any number from one end: `i < n`.
  Threshold,
  /// Only lanes that hold one value: `i / 4 == n`.
  EqualLanes,
  /// As EqualLanes, where no two lanes hold one value: `i == n`.
  OneLane
};

/// Where a comparison of an index with an unknown can fall.
enum class CutPlace : uint8_t {
  Anywhere,
  /// The sizes of this launch keep it between two warps, as for `i < 32 * n`.
  /// That makes the comparison Uniform, though it is a bounds check.
  BetweenWarps
};

/// How often the usual outcome of an open condition holds.
enum class Bias : uint8_t {
  /// As far as we know, half of the time.
  Even,
  /// Mostly, but not in a fixed share of the blocks or iterations: `i % 64 !=
  /// 0`.
  Periodic,
  /// Nearly always, as for a bounds check.
  Guard
};

/// What is not known of a boolean. The boolean's constants give each lane's
/// usual outcome; this says which lanes may have the other one, and how.
///
/// Invariants: if Unsure has a lane, Kind is not Decided. The other fields mean
/// something only then, and Cut and Shape only for a Boundary.
struct OpenCondition {
  ConditionUniformity Kind = ConditionUniformity::Decided;
  /// The lanes that may go the other way.
  LaneMask Unsure = 0;
  /// One way in which the lanes might diverge, as an example.
  LaneMask Cut = 0;
  CutShape Shape = CutShape::Threshold;
  CutPlace Place = CutPlace::Anywhere;
  Bias Odds = Bias::Even;
  /// The roots of the unknowns that leave it open.
  Roots From = 0;
  /// Equal in two warps only if both go the same way.
  uint64_t Signature = 0;
  LaneBits SameAcross = AllLaneBits;

  bool isOpen() const { return Kind != ConditionUniformity::Decided; }
  bool isGuard() const { return Odds > Bias::Even; }
  /// Whether any subset of the lanes may go either way.
  bool isIrregular() const { return Kind > ConditionUniformity::Boundary; }
  /// Whether it is a choice that the whole warp makes, and no bounds check.
  bool isWarpChoice() const {
    return Kind == ConditionUniformity::Uniform && Place == CutPlace::Anywhere;
  }
};

struct Term {
  SymbolId Id = 0;
  Lanes Factor;
};

struct WarpValue {
  Lanes Offset;
  /// Sorted by symbol, with no factor that is zero in every lane.
  llvm::SmallVector<Term, 0> Terms;
  Lost Why = Lost::No;
  /// Never given a value, so it may be taken to equal any other.
  bool Undefined = false;
  /// These two are of a lost value. Identity is equal in two warps only if
  /// their lanes hold the same; the evaluator replaces 0.
  LaneBits SameAcross = 0;
  uint64_t Identity = 0;
  ObjectId Object = NoObject;
  /// The load that a lost value or an undecided condition comes from.
  const llvm::Instruction *Source = nullptr;
  Assumption Assumed;
  OpenCondition Test;

  WarpValue() = default;
  WarpValue(Lanes Constants) : Offset(std::move(Constants)) {}
  WarpValue(int64_t Constant) : Offset(Constant) {}

  static WarpValue symbol(SymbolId Id) {
    WarpValue Result;
    Result.Terms.push_back({Id, 1});
    return Result;
  }
  static WarpValue lost(Lost Why, const llvm::Instruction *Source = nullptr) {
    WarpValue Result;
    Result.Why = Why;
    Result.Source = Source;
    return Result;
  }

  bool isLost() const { return Why != Lost::No; }
  bool isConstant() const {
    return !isLost() && Terms.empty() &&
           Test.Kind == ConditionUniformity::Decided;
  }
  bool hasUniformFactors() const {
    return llvm::all_of(Terms,
                        [](const Term &T) { return T.Factor.isUniform(); });
  }
  bool isUniform() const {
    return !isLost() && Offset.isUniform() && hasUniformFactors() &&
           Test.Kind <= ConditionUniformity::Uniform;
  }

  /// Takes over the assumptions, object and obscurity of an operand.
  void inherit(const WarpValue &Operand) {
    Assumed.add(Operand.Assumed);
    if (Object == NoObject)
      Object = Operand.Object;
    if (Operand.Why > Why) {
      Why = Operand.Why;
      Source = Operand.Source;
    }
  }

  uint64_t hash() const {
    llvm::hash_code Code =
        llvm::hash_combine(Offset.hash(), Test.Signature, Identity);
    for (const Term &T : Terms)
      Code = llvm::hash_combine(Code, T.Id, T.Factor.hash());
    return Code;
  }
};

} // namespace warplint

#endif
