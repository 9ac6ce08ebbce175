// How a kernel is started: its shape, and what is known of its arguments.

#ifndef WARPLINT_CORE_LAUNCH_H
#define WARPLINT_CORE_LAUNCH_H

#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplint {

struct Dim3 {
  unsigned X = 1;
  unsigned Y = 1;
  unsigned Z = 1;

  uint64_t count() const { return uint64_t{X} * Y * Z; }
  unsigned operator[](unsigned Axis) const {
    return Axis == 0 ? X : Axis == 1 ? Y : Z;
  }

  /// "256", "32x8" or "8x8x4".
  std::string str() const;
  /// The inverse of str(). Nothing if an extent is not a positive number.
  static std::optional<Dim3> parse(std::string_view Text);

  auto operator<=>(const Dim3 &) const = default;
};

/// Where a launch's block shape comes from.
enum class LaunchSource {
  LaunchSite,
  Attribute,
  Comment,
  Config,
  Option,
  Assumed
};
template <> struct Names<LaunchSource> {
  static constexpr std::string_view List[] = {
      "launch-site", "attribute", "comment", "config", "option", "assumed"};
};

/// Integer arguments by parameter name. A field of a struct parameter is
/// spelled as in the source: "extent.nx", "shape.dims[1]".
using ArgumentValues = std::map<std::string, int64_t>;

/// Which sizes of a launch the host holds against something that we do not
/// know, as it would against the device's limits.
struct HostChecks {
  bool Block = false;
  bool Grid = false;
  bool SharedBytes = false;

  bool operator==(const HostChecks &) const = default;
};

/// A tensor map that the host encodes and passes to the kernel.
struct TensorMapArgument {
  unsigned ParameterIndex = 0;
  /// Where the map lies in the parameter, or in what a pointer points to.
  uint64_t OffsetBytes = 0;
  /// What one tensor copy moves.
  uint64_t BoxBytes = 0;

  bool operator==(const TensorMapArgument &) const = default;
};

/// A pointer into a buffer that the host allocates.
struct BufferArgument {
  /// As in ArgumentValues.
  std::string Name;
  /// Where it points, and the size of the whole buffer.
  int64_t OffsetBytes = 0;
  int64_t Bytes = 0;

  bool operator==(const BufferArgument &) const = default;
};

/// How much dynamic shared memory the host lets a kernel have.
struct SharedOptIn {
  /// 0 if it does not opt in.
  uint64_t Bytes = 0;
  /// No other file could do so.
  bool IsCertain = false;

  bool operator==(const SharedOptIn &) const = default;
};

/// The thread block clusters of a launch.
struct ClusterShape {
  /// Nothing if the launch passes a shape that is not known.
  std::optional<Dim3> Blocks;
  /// The host may allow more blocks than every GPU has room for.
  bool MayBeNonPortable = false;

  bool operator==(const ClusterShape &) const = default;
};

struct Launch {
  Dim3 Block;
  std::optional<Dim3> Grid;
  /// Nothing if the launch passes a size that is not known.
  std::optional<uint64_t> DynamicSharedBytes = 0;
  ArgumentValues Arguments;
  LaunchSource Source = LaunchSource::Assumed;
  /// The launch, attribute or comment that gave the block shape.
  std::optional<Span> Where;
  /// Nothing if neither the kernel nor its launch asks for clusters.
  std::optional<ClusterShape> Cluster;
  /// The host leaves the block shape to the OpenCL runtime.
  bool IsRuntimesChoice = false;
  /// Saved reports keep none of the rest. Of a guessed shape, the extents that
  /// are known, and 0 for the others.
  Dim3 KnownExtents{0, 0, 0};
  HostChecks Checked;
  std::vector<TensorMapArgument> TensorMaps;
  std::vector<BufferArgument> Buffers;
  /// Nothing if that is not known.
  std::optional<SharedOptIn> OptIn;
  /// DynamicSharedBytes was worked out for another block or other arguments.
  bool SharedSizeIsBorrowed = false;

  bool operator==(const Launch &) const = default;
};

/// For two launches, or two launch sites, that count as one.
template <typename T> void keepSharedArguments(T &Kept, const T &Other) {
  const auto Intersect = [](auto &Own, const auto &Theirs) {
    std::erase_if(Own, [&](const auto &Each) {
      return std::ranges::find(Theirs, Each) == Theirs.end();
    });
  };
  Intersect(Kept.TensorMaps, Other.TensorMaps);
  Intersect(Kept.Buffers, Other.Buffers);
}

/// What every figure rests on if the block shape is a guess, as a phrase.
std::string guessedShapeAssumption(const Launch &How);

} // namespace warplint

#endif
