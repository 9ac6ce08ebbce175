// Where each lane of an access goes, and how large the object there is.

#ifndef WARPLINT_ANALYSIS_BUGS_ADDRESSES_H
#define WARPLINT_ANALYSIS_BUGS_ADDRESSES_H

#include "Bugs/PathTrace.h"

namespace warplint {

/// One lane's address. Two with one Region are a known distance apart.
struct Spot {
  /// Names the unknowns in it.
  uint64_t Region = 0;
  int64_t Offset = 0;
  /// NoObject if it is not known.
  ObjectId Object = NoObject;
  /// Whether it has unknowns other than where Object starts.
  bool IsSymbolic = false;
};

/// The offsets that an object covers.
struct Extent {
  int64_t Begin = 0;
  int64_t End = 0;
  bool IsSizedByLaunch = false;
};

class Addresses {
public:
  explicit Addresses(const PathTrace &Path);

  struct Located {
    enum class Kind {
      Known,
      /// It is what the address would be if the data in it were 0.
      Guessed,
      Unknown
    };

    Kind Is = Kind::Unknown;
    Space Memory = Space::Global;
    ObjectId Object = NoObject;
    LaneMask Active = 0;
    /// Those lanes surely make the access.
    bool IsSure = false;
    /// For each lane. Nothing if a bulk instruction's size is not known.
    std::optional<int64_t> Bytes;
    /// By lane, unless it is Unknown.
    std::array<Spot, 64> Spots;
  };

  /// For an access. The result holds until the next call.
  const Located &locate(EventId Id);

  /// Nothing if its size is not known.
  const std::optional<Extent> &extentOf(ObjectId Id) const {
    return Extents[Id];
  }
  /// The offset that the object's own pointer has.
  int64_t startOf(ObjectId Id) const;
  bool isInside(const Spot &At, int64_t Bytes) const;
  /// In the source's terms, for an access of \p Bytes.
  Element elementAt(const Spot &At, int64_t Bytes) const;
  /// One object for all the names of the dynamic shared memory.
  ObjectId canonical(ObjectId Id) const;

private:
  WarpValue guess(EventId Id, const AccessFacts &Facts) const;
  Spot spotOf(const WarpValue &Address, unsigned Lane,
              const AccessFacts &Facts) const;

  const PathTrace &Path;
  const MemoryObjects &Objects;
  std::vector<std::optional<Extent>> Extents;
  ObjectId FirstDynamic = NoObject;
  Located Last;
  std::optional<EventId> LastId;
};

} // namespace warplint

#endif
