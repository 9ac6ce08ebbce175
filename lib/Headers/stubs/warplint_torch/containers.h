// c10's containers and small helpers, for host code.
#pragma once
#include "macros.h"

namespace c10 {

using std::make_optional, std::nullopt, std::nullopt_t, std::optional,
    std::string_view;

template <class T> struct ArrayRef {
  using value_type = T;
  ArrayRef();
  ArrayRef(const T &only);
  ArrayRef(const T *first, size_t count);
  ArrayRef(std::initializer_list<T>);
  ArrayRef(const std::vector<T> &);
  template <size_t N> ArrayRef(const std::array<T, N> &);
  template <size_t N> ArrayRef(const T (&)[N]);

  const T &operator[](size_t) const, &at(size_t) const, &front() const,
      &back() const;
  const T *data() const, *begin() const, *end() const;
  size_t size() const;
  bool empty() const, equals(ArrayRef) const;
  ArrayRef slice(size_t first, size_t count = 0) const;
  std::vector<T> vec() const;
  friend bool operator==(ArrayRef a, ArrayRef b) { return a.equals(b); }
  friend bool operator!=(ArrayRef a, ArrayRef b) { return !a.equals(b); }
};
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
template <class T> using OptionalArrayRef = optional<ArrayRef<T>>;
template <class T> using HeaderOnlyArrayRef = ArrayRef<T>;
using IntArrayRef = ArrayRef<int64_t>;
using IntHeaderOnlyArrayRef = IntArrayRef;
using IntList = IntArrayRef;
using OptionalIntArrayRef = OptionalArrayRef<int64_t>;
using SymIntArrayRef = IntArrayRef;

template <class T, unsigned N = 0> struct SmallVector : std::vector<T> {
  using std::vector<T>::vector;
  SmallVector(ArrayRef<T>);
};
using DimVector = SmallVector<int64_t, 5>;

template <class T> struct List : std::vector<T> {
  using std::vector<T>::vector;
  List(ArrayRef<T>);
  T get(size_t) const;
  std::vector<T> vec() const;
};

/// Kernels loop over these too.
template <class T> struct integer_range {
  struct iterator {
    T value;
    constexpr T operator*() const { return value; }
    constexpr void operator++() { ++value; }
    constexpr bool operator!=(iterator end) const { return value < end.value; }
  };
  T first, last;
  constexpr iterator begin() const { return {first}; }
  constexpr iterator end() const { return {last}; }
};
template <class T> constexpr integer_range<T> irange(T last) {
  return {T(), last};
}
template <class First, class T>
constexpr integer_range<T> irange(First first, T last) {
  return {T(first), last};
}

struct intrusive_ptr_target {};
template <class T> struct intrusive_ptr {
  intrusive_ptr(std::nullptr_t = nullptr);
  template <class Derived> intrusive_ptr(const intrusive_ptr<Derived> &);
  T *get() const, *operator-> () const, &operator*() const;
  explicit operator bool() const;
  void reset();
};
template <class T> using MaybeOwned = intrusive_ptr<const T>;
template <class T, class... Arguments>
intrusive_ptr<T> make_intrusive(Arguments &&...arguments) {
  // The constructor may launch a kernel.
  new T(std::forward<Arguments>(arguments)...);
  return {};
}

struct Error : std::exception {
  Error(WARPLINT_ANYTHING);
};
template <class... Parts> std::string str(const Parts &...);
int64_t multiply_integers(WARPLINT_ANY, WARPLINT_ANY),
    sum_integers(WARPLINT_ANY, WARPLINT_ANY),
    maybe_wrap_dim(int64_t, int64_t, bool = true);

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA,
                     kHIP = DeviceType::HIP, kXPU = DeviceType::XPU,
                     kMPS = DeviceType::MPS, kMeta = DeviceType::Meta,
                     kPrivateUse1 = DeviceType::PrivateUse1;
using DeviceIndex = int8_t;

struct Device {
  using Type = DeviceType;
  Device(DeviceType, int index = -1);
  Device(const std::string &);
  DeviceType type() const;
  DeviceIndex index() const;
  bool is_cuda() const, is_cpu() const, is_meta() const, has_index() const;
  bool operator==(const Device &) const, operator!=(const Device &) const;
  std::string str() const;
};
std::ostream &operator<<(std::ostream &, const Device &);

enum class Layout : int8_t { Strided, Sparse, SparseCsr };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
                 kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t {
  Contiguous,
  Preserve,
  ChannelsLast,
  ChannelsLast3d
};
} // namespace c10
