// What every part of the stand-in for PyTorch needs: the standard library, and
// the macros for attributes and checks. lib/Frontend/Setup/StandIns.cpp says
// which parts each of PyTorch's header names brings.
//
// Host functions are only declared, so that nothing they return looks constant.
// Names in the global namespace come only with the headers that have them in
// PyTorch, since extensions often define their own.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

// PyTorch includes these too. They would double the time of a parse, so with
// the built-in headers they come only once a file has missed one.
#if defined(__WARPLINT_IMPLICIT_STD__) ||                                      \
    defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__)
#include <atomic>
#include <chrono>
#include <complex>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <sstream>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#endif

namespace warplint_torch {
/// A parameter that takes any argument, a braced list too.
struct Any {
  Any();
  template <class T> Any(const T &) {}
  /// An array of variable length, from which nothing is deduced.
  Any(const void *);
  Any(std::initializer_list<Any>);
};
} // namespace warplint_torch

/// The parameters of a function whose arguments cannot matter to a launch.
#define WARPLINT_ANY ::warplint_torch::Any = {}
#define WARPLINT_ANYTHING                                                      \
  WARPLINT_ANY, WARPLINT_ANY, WARPLINT_ANY, WARPLINT_ANY, WARPLINT_ANY,        \
      WARPLINT_ANY

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define TORCH_VERSION_PATCH 0
#define TORCH_VERSION "2.10.0"
#define TORCH_VERSION_2_10_0 0x020a000000000000ULL
#define TORCH_ABI_VERSION TORCH_VERSION_2_10_0
#ifdef TORCH_TARGET_VERSION
#define TORCH_FEATURE_VERSION TORCH_TARGET_VERSION
#else
#define TORCH_FEATURE_VERSION TORCH_ABI_VERSION
#endif

#define C10_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HIDDEN
#define C10_CUDA_API
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_UNUSED __attribute__((unused))
#define C10_NODISCARD
#define C10_NOINLINE __attribute__((noinline))
#define C10_ALWAYS_INLINE __attribute__((always_inline)) inline
#define C10_RESTRICT __restrict__
#define C10_LIKELY(...) (__VA_ARGS__)
#define C10_UNLIKELY(...) (__VA_ARGS__)
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_CLANG_DIAGNOSTIC_PUSH()
#define C10_CLANG_DIAGNOSTIC_POP()
#define C10_CLANG_DIAGNOSTIC_IGNORE(warning)
#define C10_CLANG_HAS_WARNING(warning) 0
#define C10_MACRO_EXPAND(...) __VA_ARGS__
#define WARPLINT_PASTE(a, b) a##b
#define WARPLINT_QUOTE(...) #__VA_ARGS__
#define C10_CONCATENATE(a, b) WARPLINT_PASTE(a, b)
#define C10_STRINGIZE(...) WARPLINT_QUOTE(__VA_ARGS__)
#define C10_UID __COUNTER__
#define C10_ANONYMOUS_VARIABLE(stem) C10_CONCATENATE(stem, __COUNTER__)

#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define GPU_LAMBDA __host__ __device__
#ifdef __WARPLINT_WARP_SIZE__
#define C10_WARP_SIZE __WARPLINT_WARP_SIZE__
#else
#define C10_WARP_SIZE 32
#endif

// PyTorch lowers a bound that the architecture cannot meet.
#if __CUDA_ARCH__ == 750
#define WARPLINT_THREADS_PER_SM 1024
#elif __CUDA_ARCH__ == 860 || __CUDA_ARCH__ == 870 || __CUDA_ARCH__ == 890 ||  \
    __CUDA_ARCH__ >= 1100
#define WARPLINT_THREADS_PER_SM 1536
#else
#define WARPLINT_THREADS_PER_SM 2048
#endif
#define C10_MAX_THREADS_PER_BLOCK(threads) ((threads) <= 1024 ? (threads) : 256)
#define C10_MIN_BLOCKS_PER_SM(threads, blocks)                                 \
  ((threads) * (blocks) <= WARPLINT_THREADS_PER_SM                             \
       ? (blocks)                                                              \
       : (WARPLINT_THREADS_PER_SM + (threads) - 1) / (threads))
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads)                                           \
  __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks)                                   \
  __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads),                        \
                    C10_MIN_BLOCKS_PER_SM(threads, blocks))

// A check keeps its condition, which may rule a launch out, and drops its
// message. As in PyTorch, those that are an `if` need no semicolon.
#define WARPLINT_CHECK(condition, ...)                                         \
  if (!(condition)) {                                                          \
    __builtin_trap();                                                          \
  }
#define WARPLINT_STATEMENT(...)                                                \
  do {                                                                         \
    __VA_ARGS__;                                                               \
  } while (false)
#define TORCH_CHECK WARPLINT_CHECK
#define TORCH_CHECK_INDEX WARPLINT_CHECK
#define TORCH_CHECK_VALUE WARPLINT_CHECK
#define TORCH_CHECK_TYPE WARPLINT_CHECK
#define TORCH_CHECK_ARG WARPLINT_CHECK
#define TORCH_CHECK_LINALG WARPLINT_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED WARPLINT_CHECK
#define TORCH_CHECK_WITH(error, ...) WARPLINT_CHECK(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT WARPLINT_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...)                                  \
  while (false) {                                                              \
  }
#define STD_TORCH_CHECK WARPLINT_CHECK
#define TORCH_ERROR_CODE_CHECK(call) WARPLINT_CHECK((call) == 0)
#define AOTI_TORCH_ERROR_CODE_CHECK TORCH_ERROR_CODE_CHECK
#define AT_ASSERT(...) WARPLINT_STATEMENT(WARPLINT_CHECK(__VA_ARGS__))
#define AT_ASSERTM AT_ASSERT
#define AT_CHECK WARPLINT_CHECK
#define AT_ERROR(...) __builtin_trap()
#define C10_THROW_ERROR(...) __builtin_trap()
#define TORCH_WARN(...)                                                        \
  {                                                                            \
  }
#define TORCH_WARN_ONCE(...)                                                   \
  {                                                                            \
  }
#define TORCH_WARN_DEPRECATION(...)                                            \
  {                                                                            \
  }
#define AT_WARN(...)                                                           \
  {                                                                            \
  }
#define RECORD_FUNCTION(...)
#define C10_LOG_API_USAGE_ONCE(...)

#define C10_CUDA_CHECK(...) WARPLINT_STATEMENT((void)(__VA_ARGS__))
#define C10_CUDA_CHECK_WARN C10_CUDA_CHECK
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK
#define C10_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define C10_CUDA_ERROR_HANDLED(...) __VA_ARGS__
#define C10_CUDA_KERNEL_LAUNCH_CHECK() WARPLINT_STATEMENT()
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK(call, ...) C10_CUDA_CHECK(call)
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK

#define CUDA_KERNEL_ASSERT(...) WARPLINT_CHECK((__VA_ARGS__))
#define CUDA_KERNEL_ASSERT_MSG WARPLINT_CHECK
#define CUDA_KERNEL_ASSERT_PRINTF WARPLINT_CHECK
#define CUDA_KERNEL_ASSERT_VERBOSE WARPLINT_CHECK

namespace c10 {}
namespace at {
using namespace c10;
}
namespace torch {
using namespace at;
/// All of it is in c10 too.
namespace headeronly {
using namespace c10;
}
} // namespace torch
