// What the front end puts in place of an object that a constant expression
// names only to reach a static member. It has every type, and no value.
#pragma once

template <class T> extern __attribute__((device)) T __warplint_unknown_object;

struct __warplint_unknown {
  template <class T> constexpr operator T &() const {
    return __warplint_unknown_object<T>;
  }
};
