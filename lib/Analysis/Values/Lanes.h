// One integer for each lane of a warp, and sets of lanes.

#ifndef WARPLINT_ANALYSIS_VALUES_LANES_H
#define WARPLINT_ANALYSIS_VALUES_LANES_H

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"

#include <bit>
#include <cstdint>

namespace warplint {

using LaneMask = uint64_t;

inline LaneMask firstLanes(unsigned Count) {
  return Count >= 64 ? ~LaneMask{0} : (LaneMask{1} << Count) - 1;
}
inline bool hasLane(LaneMask Mask, unsigned Lane) {
  return ((Mask >> Lane) & 1) != 0;
}
inline unsigned firstLane(LaneMask Mask) { return std::countr_zero(Mask); }
inline unsigned countLanes(LaneMask Mask) { return std::popcount(Mask); }
/// Whether \p Taken holds some of the \p Active lanes but not all.
inline bool diverges(LaneMask Taken, LaneMask Active) {
  return (Taken & Active) != 0 && (~Taken & Active) != 0;
}

template <typename Fn> void forEachLane(LaneMask Mask, Fn Visit) {
  for (; Mask != 0; Mask &= Mask - 1)
    Visit(firstLane(Mask));
}

template <typename Fn> LaneMask lanesWhere(LaneMask Mask, Fn Holds) {
  LaneMask Result = 0;
  forEachLane(Mask, [&](unsigned Lane) {
    Result |= static_cast<LaneMask>(Holds(Lane)) << Lane;
  });
  return Result;
}

// Kernels overflow freely, which our own signed arithmetic must not.
inline int64_t wrappingAdd(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) + B);
}
inline int64_t wrappingMul(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) * B);
}
inline int64_t wrappingSub(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) - B);
}

/// Only the lanes that were active when it was made hold anything meaningful.
/// If they agreed, it keeps one number, so uniform arithmetic costs one step.
class Lanes {
public:
  Lanes(int64_t Everywhere = 0) : Values{Everywhere} {}

  template <typename Fn> static Lanes generate(LaneMask Active, Fn ValueOf) {
    Lanes Result(ValueOf(firstLane(Active)));
    const int64_t First = Result.Values[0];
    forEachLane(Active & (Active - 1), [&](unsigned Lane) {
      const int64_t Value = ValueOf(Lane);
      if (Value == First)
        return;
      if (Result.isUniform())
        Result.Values.assign(std::bit_width(Active), First);
      Result.Values[Lane] = Value;
    });
    return Result;
  }

  template <typename Fn>
  static Lanes zip(LaneMask Active, const Lanes &A, const Lanes &B, Fn Op) {
    if (A.isUniform() && B.isUniform())
      return Op(A[0], B[0]);
    return generate(Active, [&](unsigned L) { return Op(A[L], B[L]); });
  }

  template <typename Fn> Lanes map(LaneMask Active, Fn Op) const {
    if (isUniform())
      return Op(Values[0]);
    return generate(Active, [&](unsigned L) { return Op((*this)[L]); });
  }

  int64_t operator[](unsigned Lane) const {
    return Values[Lane < Values.size() ? Lane : 0];
  }
  bool isUniform() const { return Values.size() == 1; }
  bool is(int64_t Value) const { return isUniform() && Values[0] == Value; }
  llvm::hash_code hash() const { return llvm::hash_combine_range(Values); }

private:
  llvm::SmallVector<int64_t, 1> Values;
};

} // namespace warplint

#endif
