// How a kernel is started: its shape, and what is known of its arguments.

#ifndef WARPLINT_CORE_LAUNCH_H
#define WARPLINT_CORE_LAUNCH_H

#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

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

struct Launch {
  Dim3 Block;
  std::optional<Dim3> Grid;
  /// Nothing if the launch passes a size that is not known.
  std::optional<uint64_t> DynamicSharedBytes = 0;
  ArgumentValues Arguments;
  LaunchSource Source = LaunchSource::Assumed;
  /// The launch, attribute or comment that gave the block shape.
  std::optional<Span> Where;
  /// Saved reports keep neither of these. Of a guessed shape, the extents that
  /// are known, and 0 for the others.
  Dim3 KnownExtents{0, 0, 0};
  HostChecks Checked;

  bool operator==(const Launch &) const = default;
};

/// What every figure rests on if the block shape is a guess, as a phrase.
std::string guessedShapeAssumption(const Launch &How);

} // namespace warplint

#endif
