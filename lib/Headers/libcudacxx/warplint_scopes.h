// What the stand-ins for libcu++'s concurrency headers share.
#pragma once
#include <warplint/async_copy.h>
#include <warplint_std.h>

namespace cuda {
enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread = 10
};

template <size_t _Alignment> struct aligned_size_t {
  static constexpr size_t align = _Alignment;
  size_t value;
  __WL_HD explicit constexpr aligned_size_t(size_t __n) : value(__n) {}
  __WL_HD constexpr operator size_t() const { return value; }
};
} // namespace cuda
