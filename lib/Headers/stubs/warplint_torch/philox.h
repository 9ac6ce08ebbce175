// Random generators, and the Philox state that a launch hands to its kernel.
#pragma once
#include "streams.h"

namespace at {

struct PhiloxCudaState {
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t seed, uint64_t offset);
  PhiloxCudaState(int64_t *seed, int64_t *offset, uint64_t within_graph);

  /// In a captured graph, the values are in device memory.
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_{}, offset_{};
  uint64_t offset_intragraph_ = 0;
  bool captured_ = false;
};

struct CUDAGeneratorImpl {
  PhiloxCudaState philox_cuda_state(uint64_t increment);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
  uint64_t current_seed() const, seed(), get_offset() const,
      philox_offset_per_thread() const;
  void set_current_seed(uint64_t), set_offset(uint64_t),
      set_philox_offset_per_thread(uint64_t);
  std::mutex mutex_;
};
using CUDAGenerator = CUDAGeneratorImpl;

template <class T> T *check_generator(WARPLINT_ANY);
template <class T> T *get_generator_or_default(WARPLINT_ANY, WARPLINT_ANY);

namespace cuda::detail {
const Generator &getDefaultCUDAGenerator(int device = -1);
Generator createCUDAGenerator(int device = -1);
} // namespace cuda::detail

namespace cuda::philox {
/// The seed and the offset.
C10_HOST_DEVICE inline std::tuple<uint64_t, uint64_t>
unpack(PhiloxCudaState state) {
  if (!state.captured_)
    return {state.seed_.val, state.offset_.val};
  return {*state.seed_.ptr, *state.offset_.ptr + state.offset_intragraph_};
}
} // namespace cuda::philox

/// Philox-4x32, from Salmon et al., "Parallel random numbers: as easy as 1, 2,
/// 3". Each draw makes a block of four, where ATen keeps the other three.
struct philox_engine {
  C10_HOST_DEVICE explicit philox_engine(uint64_t seed = 0,
                                         uint64_t subsequence = 0,
                                         uint64_t offset = 0)
      : key(seed), stream(subsequence), counter(offset) {}

  C10_HOST_DEVICE uint32_t operator()(int rounds = 10) {
    uint32_t a = counter, b = counter >> 32, c = stream, d = stream >> 32;
    ++counter;
    for (int i = 0; i < rounds; ++i) {
      const uint64_t p = 0xD2511F53ull * a, q = 0xCD9E8D57ull * c;
      a = (q >> 32) ^ b ^ (key + 0x9E3779B9u * i);
      c = (p >> 32) ^ d ^ ((key >> 32) + 0xBB67AE85u * i);
      b = q;
      d = p;
    }
    return a;
  }

  uint64_t key, stream, counter;
};
using Philox4_32 = philox_engine;
} // namespace at
