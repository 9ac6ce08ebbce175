// What the front end inserts into source that nvcc accepts and Clang does not.
#pragma once

// Stands for an object that a constant expression names only to reach a static
// member. It has every type, and no value.
template <class T> extern __attribute__((device)) T __warplint_unknown_object;

struct __warplint_unknown {
  template <class T> constexpr operator T &() const {
    return __warplint_unknown_object<T>;
  }
};

// `__warplint_bits() = p` needs no closing bracket.
struct __warplint_bits {
  __attribute__((host, device, always_inline, nodebug)) unsigned long
  operator=(const volatile void *__p) const {
    return (unsigned long)__p;
  }
};

// For a `reinterpret_cast` of a pointer to a smaller integer.
template <class T, class From>
__attribute__((host, device, always_inline, nodebug)) inline T
__warplint_lower(From __p) {
  return (T)(unsigned long)__p;
}
