// pybind11, as far as bindings use it. They are compiled, since one may be all
// that instantiates a launcher.
#pragma once
#ifndef PYBIND11_VERSION_MAJOR
#include "macros.h"

#define PYBIND11_VERSION_MAJOR 2

namespace pybind11 {
using ssize_t = std::ptrdiff_t;

/// Every Python value but an array has this one type.
struct object {
  object();
  template <class... Parts> object(const Parts &...) {}
  template <class T> T cast() const;
  object &attr(WARPLINT_ANY) const, &doc() const,
      &operator[](::warplint_torch::Any) const;
  template <class... Arguments> object operator()(const Arguments &...) const;
  object *begin() const, *end() const;
  void *ptr() const, append(WARPLINT_ANY) const;
  size_t size() const;
  bool is_none() const, contains(WARPLINT_ANY) const;
  explicit operator std::string() const;
};
using handle = object;
using none = object;
using bool_ = object;
using int_ = object;
using float_ = object;
using str = object;
using bytes = object;
using tuple = object;
using list = object;
using dict = object;
using function = object;
using capsule = object;
using args = object;
using kwargs = object;

template <class T> T cast(const object &);
template <class T> object cast(const T &, WARPLINT_ANY);
template <class T> bool isinstance(const object &);
template <class... Items> tuple make_tuple(const Items &...);
bool hasattr(const object &, const char *);
size_t len(const object &);

struct buffer_info {
  void *ptr;
  ssize_t itemsize, size, ndim;
  std::vector<ssize_t> shape, strides;
};
struct array : object {
  enum { c_style = 1, f_style = 2, forcecast = 16 };
  array(WARPLINT_ANYTHING);
  buffer_info request(bool writable = false) const;
  ssize_t ndim() const, shape(ssize_t) const, strides(ssize_t) const,
      nbytes() const;
};
using buffer = array;
template <class T, int Flags = array::forcecast> struct array_t : array {
  using array::array;
  const T *data(ssize_t = 0) const;
  T *mutable_data(ssize_t = 0);
};

struct arg {
  explicit arg(const char * = nullptr);
  arg &operator=(::warplint_torch::Any), &noconvert(bool = true),
      &none(bool = true);
};
namespace literals {
arg operator""_a(const char *, size_t);
}
enum class return_value_policy {
  automatic,
  take_ownership,
  copy,
  move,
  reference,
  reference_internal
};
struct kw_only {};
struct module_local {};
struct gil_scoped_release {};
struct gil_scoped_acquire {};
template <class... Guards> struct call_guard {};
template <size_t, size_t> struct keep_alive {};
template <class... Parameters> object init(WARPLINT_ANY);
template <class From, class To> void implicitly_convertible();

template <class... Parameters> struct Overload {
  template <class Result> object operator()(Result (*)(Parameters...)) const;
  template <class Result, class Class>
  object operator()(Result (Class::*)(Parameters...)) const;
};
template <class... Parameters> constexpr Overload<Parameters...> overload_cast;

/// A module, a class or an enumeration that is being bound.
template <class... Bound> struct class_ : object {
  using object::object;
#define WARPLINT_BINDS(name)                                                   \
  template <class... Parts> class_ &name(const Parts &...) { return *this; }
  WARPLINT_BINDS(def)
  WARPLINT_BINDS(def_static)
  WARPLINT_BINDS(def_submodule)
  WARPLINT_BINDS(def_readonly)
  WARPLINT_BINDS(def_readwrite)
  WARPLINT_BINDS(def_property)
  WARPLINT_BINDS(def_property_readonly)
  WARPLINT_BINDS(value)
  WARPLINT_BINDS(export_values)
#undef WARPLINT_BINDS
  static class_ import(const char *);
};
template <class T> using enum_ = class_<T>;
using module_ = class_<>;
using module = module_;
} // namespace pybind11

#define PYBIND11_MODULE(name, variable, ...)                                   \
  void C10_ANONYMOUS_VARIABLE(warplint_bind)(::pybind11::module_ & variable)
#endif
