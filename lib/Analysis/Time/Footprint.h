// The bytes of an array that some accesses touch.

#ifndef WARPLINT_ANALYSIS_TIME_FOOTPRINT_H
#define WARPLINT_ANALYSIS_TIME_FOOTPRINT_H

#include <utility>
#include <vector>

namespace warplint {

/// An index that moves an access by \p StrideBytes, \p Count times.
struct Sweep {
  double StrideBytes = 0;
  double Count = 1;

  auto operator<=>(const Sweep &) const = default;
};

/// A set of ranges. One that would need too many keeps a part of itself, and
/// the factor by which the whole is larger.
class Footprint {
public:
  void add(double Begin, double Bytes);
  void add(const Footprint &Other);
  size_t size() const { return Ranges.size(); }

  /// The union of its copies along all of \p Sweeps.
  Footprint swept(std::vector<Sweep> Sweeps) const;

  /// In whole aligned units. It must come from swept().
  double bytes(double UnitBytes) const;

private:
  void normalise();
  void repeat(const Sweep &Along);
  Footprint copies(double StrideBytes, size_t Count) const;

  std::vector<std::pair<double, double>> Ranges;
  double Scale = 1;
};

} // namespace warplint

#endif
