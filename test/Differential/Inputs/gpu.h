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
#define tileArgmax(Thread, Lanes) argmax<Lanes>(table[Thread], Thread)
#define finish()

template <int Lanes> __device__ int butterfly(int Value) {
  for (int Distance = Lanes / 2; Distance > 0; Distance /= 2)
    Value = max(Value, __shfl_xor_sync(~0u, Value, Distance));
  return Value;
}

template <int Lanes> __device__ int argmax(int Value, int Place) {
  for (int Distance = 1; Distance < Lanes; Distance *= 2) {
    const int Other = __shfl_xor_sync(~0u, Value, Distance);
    const int There = __shfl_xor_sync(~0u, Place, Distance);
    if (Other > Value || (Other == Value && There < Place)) {
      Value = Other;
      Place = There;
    }
  }
  return Place;
}
