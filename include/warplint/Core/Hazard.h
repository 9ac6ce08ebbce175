// What a search for bugs saw happen in a kernel, and what it left open.

#ifndef WARPLINT_CORE_HAZARD_H
#define WARPLINT_CORE_HAZARD_H

#include "warplint/Core/Launch.h"
#include "warplint/Core/MemoryKinds.h"
#include "warplint/Support/Span.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplint {

/// A thread, at one place in the source.
struct Party {
  Span Where;
  /// The calls that lead here, innermost first.
  std::vector<Span> InlinedAt;
  AccessOp Op = AccessOp::Load;
  Dim3 Thread{0, 0, 0};
  Dim3 Block{0, 0, 0};

  bool operator==(const Party &) const = default;
};

/// A place in an array: `tile[2][5]` has the row "tile[2]" and the index 5.
struct Element {
  /// Empty if it has no name.
  std::string Variable;
  /// Empty if the place rests on an unknown.
  std::string Row;
  /// Nothing then, and for a scalar.
  std::optional<int64_t> Index;
  /// How many the row has, if that is known.
  std::optional<int64_t> Extent;

  bool operator==(const Element &) const = default;
};

/// Something that the launch does not state, and that a hazard needs.
struct Premise {
  /// It follows "assumes that".
  std::string Phrase;
  std::optional<Span> Where;

  bool operator==(const Premise &) const = default;
};

struct Hazard {
  /// Each comment says what Value and Limit are.
  enum class Kind {
    // Other is the access that comes first in the program.
    LaneRace,
    /// Two lanes write in one instruction.
    StoreRace,
    WarpRace,
    BlockRace,
    /// Only the barrier at Barrier lies between them, and it leaves this memory
    /// out.
    FenceRace,

    /// The first byte, and the bytes that there are.
    OutOfBounds,
    /// It leaves a row, and stays in the array.
    RowOverrun,
    /// The first byte, and the alignment that it needs.
    Misaligned,
    /// Other is where the value is stored. So too for AbsentSource.
    Uninitialized,

    /// The lane, and its mask.
    OutsideMask,
    /// The lane that is read, and the lanes that take part.
    AbsentSource,

    /// The product, and the most that its type holds.
    Overflow,
    WidenedLate,
    /// The same, where the product is small unless the grid is vast.
    WidenedLateHarmlessly,
    Narrowed,

    /// A mask of the wave's lanes is cut to 32 bits.
    TruncatedMask,
    /// As OutsideMask, where the mask is that of all 32 lanes.
    NarrowMask,
    /// The distance or lane, and the size of the warp.
    ShuffleBeyondWarp,
    HalfWaveReduction,
    /// The lane that is read.
    HalfWaveBroadcast,
    /// The lane by whose number 32 bits are shifted.
    NarrowShift,

    /// Other is the copy.
    CopyInFlight,
    /// The arrivals that there are, and those that are expected. So too for the
    /// next two.
    MissingArrivals,
    ExtraArrivals,
    NamedBarrierCount,
    /// The bytes that arrive, and those that are expected.
    WrongBytes,
    MissingFence,
    /// Other is the `wgmma`.
    AccumulatorInFlight
  };

  Kind Is = Kind::WarpRace;
  Party At;
  std::optional<Party> Other;
  Space Memory = Space::Shared;
  Element Touched;
  int64_t Value = 0;
  int64_t Limit = 0;
  unsigned WidthBytes = 0;
  /// The launch gives the array its size.
  bool IsSizedByLaunch = false;
  /// Other happens in an earlier iteration of a loop around both.
  bool CrossesIterations = false;
  std::optional<Span> Barrier;
  /// Empty if it happens under the launch as it is stated.
  std::vector<Premise> Premises;

  bool isRace() const { return Is <= Kind::FenceRace; }
  bool operator==(const Hazard &) const = default;
};

/// The name of the rule that reports it.
std::string_view ruleOf(Hazard::Kind Is);

/// A question about a bug that was not decided.
struct Unchecked {
  /// The rule's name.
  std::string What;
  std::string Reason;
  Span Where;

  auto operator<=>(const Unchecked &) const = default;
};

} // namespace warplint

#endif
