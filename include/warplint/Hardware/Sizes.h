// The sizes that every target shares.

#ifndef WARPLINT_HARDWARE_SIZES_H
#define WARPLINT_HARDWARE_SIZES_H

namespace warplint {

/// A register, and a bank of shared memory.
inline constexpr unsigned WordBytes = 4;
/// The unit in which NVIDIA's caches fetch global memory.
inline constexpr int SectorBytes = 32;
/// The most that one lane moves in one access.
inline constexpr unsigned WidestAccessBytes = 16;
/// What `cudaMalloc` and `hipMalloc` promise.
inline constexpr int AllocationAlignment = 256;

} // namespace warplint

#endif
