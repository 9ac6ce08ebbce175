// What older extensions use of THC, which PyTorch 1.11 removed.
#pragma once
#include "functions.h"

template <class T> constexpr T THCCeilDiv(T a, T b) {
  return at::ceil_div(a, b);
}
template <class T> constexpr T THCRoundUp(T a, T b) {
  return at::round_up(a, b);
}

struct THCState;
void *THCudaMalloc(THCState *, size_t), THCudaFree(THCState *, void *);
cudaStream_t THCState_getCurrentStream(THCState *);
