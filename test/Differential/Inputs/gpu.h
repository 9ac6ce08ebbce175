// The prelude of random kernels as warplint sees them.

#define DEVICE __device__
#include "helpers.h"

// Volatile accesses are neither merged nor dropped, so each line is one instruction.
extern __shared__ volatile char s1[];
extern __shared__ volatile short s2[];
extern __shared__ volatile float s4[];
extern __shared__ volatile double s8[];

#define tileMaximum(Thread, Lanes) butterfly<Lanes>(table[Thread])
#define tileFirst(Thread, Lanes) __shfl_sync(~0u, table[Thread], 0, Lanes)
#define finish()

template <int Lanes> __device__ int butterfly(int Value) {
  for (int Distance = Lanes / 2; Distance > 0; Distance /= 2)
    Value = max(Value, __shfl_xor_sync(~0u, Value, Distance));
  return Value;
}
