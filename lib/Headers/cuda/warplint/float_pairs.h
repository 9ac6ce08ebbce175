// sm_100's arithmetic on two floats at once. The toolkit's prelude includes
// this too.
#pragma once
#include "support.h"

#define __WL_PAIRWISE(name, mode)                                              \
  __WL_D float2 name##2_##mode(float2 __a, float2 __b) {                       \
    return {name##_##mode(__a.x, __b.x), name##_##mode(__a.y, __b.y)};         \
  }
#define __WL_FLOAT_PAIRS(mode)                                                 \
  __WL_PAIRWISE(__fadd, mode)                                                  \
  __WL_PAIRWISE(__fmul, mode)                                                  \
  __WL_D float2 __ffma2_##mode(float2 __a, float2 __b, float2 __c) {           \
    return {__fmaf_##mode(__a.x, __b.x, __c.x),                                \
            __fmaf_##mode(__a.y, __b.y, __c.y)};                               \
  }
__WL_FLOAT_PAIRS(rn)
__WL_FLOAT_PAIRS(rz)
__WL_FLOAT_PAIRS(rd)
__WL_FLOAT_PAIRS(ru)
