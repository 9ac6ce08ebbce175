// Plain values to bytes and back, for cache keys and entries. A struct is taken
// apart by the compiler, so a field that is added to it is never left out. The
// bytes mean something only to the build that wrote them.

#ifndef WARPLINT_SUPPORT_ENCODING_H
#define WARPLINT_SUPPORT_ENCODING_H

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace warplint {
namespace encoding {

struct Anything {
  template <typename T> operator T() const;
};

template <typename T, typename... Known> consteval size_t countFields() {
  if constexpr (requires { T{Known{}..., Anything{}}; })
    return countFields<T, Known..., Anything>();
  else
    return sizeof...(Known);
}

template <typename T, typename Visitor>
void forEachField(T &Value, Visitor &Visit) {
  constexpr size_t Count = countFields<std::remove_const_t<T>>();
  static_assert(Count <= 32, "add a case for a struct of this many fields");
  const auto Each = [&](auto &...Fields) { (Visit(Fields), ...); };
#define WARPLINT_FIELDS(Number, ...)                                           \
  if constexpr (Count == (Number)) {                                           \
    auto &[__VA_ARGS__] = Value;                                               \
    Each(__VA_ARGS__);                                                         \
  }
#define WARPLINT_EIGHT(X) X##1, X##2, X##3, X##4, X##5, X##6, X##7, X##8
#define WARPLINT_EIGHT_MORE(Number, ...)                                       \
  WARPLINT_FIELDS((Number) + 1, __VA_ARGS__ A)                                 \
  WARPLINT_FIELDS((Number) + 2, __VA_ARGS__ A, B)                              \
  WARPLINT_FIELDS((Number) + 3, __VA_ARGS__ A, B, C)                           \
  WARPLINT_FIELDS((Number) + 4, __VA_ARGS__ A, B, C, D)                        \
  WARPLINT_FIELDS((Number) + 5, __VA_ARGS__ A, B, C, D, E)                     \
  WARPLINT_FIELDS((Number) + 6, __VA_ARGS__ A, B, C, D, E, F)                  \
  WARPLINT_FIELDS((Number) + 7, __VA_ARGS__ A, B, C, D, E, F, G)               \
  WARPLINT_FIELDS((Number) + 8, __VA_ARGS__ A, B, C, D, E, F, G, H)
  WARPLINT_EIGHT_MORE(0, )
  WARPLINT_EIGHT_MORE(8, WARPLINT_EIGHT(P), )
  WARPLINT_EIGHT_MORE(16, WARPLINT_EIGHT(P), WARPLINT_EIGHT(Q), )
  WARPLINT_EIGHT_MORE(24, WARPLINT_EIGHT(P), WARPLINT_EIGHT(Q),
                      WARPLINT_EIGHT(R), )
#undef WARPLINT_EIGHT_MORE
#undef WARPLINT_EIGHT
#undef WARPLINT_FIELDS
}

template <typename T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <typename T>
concept Pair = requires { typename T::second_type; };
template <typename T>
concept Container = requires(T Value) { Value.begin() != Value.end(); };

struct NoOtherTypes {};

/// \p Others is called as `Others(*this, Value)` for a pointer, or for a class
/// that is neither a plain struct nor a container.
template <typename Hook> struct Encoder {
  template <typename T> void operator()(const T &Value) {
    if constexpr (Number<T>) {
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
    } else if constexpr (std::is_same_v<T, std::string> ||
                         std::is_same_v<T, std::string_view>) {
      (*this)(Value.size());
      Bytes += Value;
    } else if constexpr (Optional<T>) {
      (*this)(Value.has_value());
      if (Value)
        (*this)(*Value);
    } else if constexpr (Pair<T>) {
      (*this)(Value.first);
      (*this)(Value.second);
    } else if constexpr (Container<T>) {
      (*this)(static_cast<size_t>(Value.size()));
      for (const auto &Element : Value)
        (*this)(Element);
    } else if constexpr (std::is_aggregate_v<T>) {
      forEachField(Value, *this);
    } else {
      Others(*this, Value);
    }
  }

  Hook Others;
  std::string Bytes;
};

template <typename Hook> struct Decoder {
  template <typename T> void operator()(T &Value) {
    if constexpr (Number<T>) {
      if (const std::string_view Raw = take(sizeof(T)); !Failed)
        std::memcpy(&Value, Raw.data(), Raw.size());
    } else if constexpr (std::is_same_v<T, std::string> ||
                         std::is_same_v<T, std::string_view>) {
      Value = take(next<size_t>());
    } else if constexpr (Optional<T>) {
      Value.reset();
      if (next<uint8_t>())
        Value = next<typename T::value_type>();
    } else if constexpr (Pair<T>) {
      (*this)(Value.first);
      (*this)(Value.second);
    } else if constexpr (Container<T> && !requires { Value.clear(); }) {
      Failed |= next<size_t>() != Value.size();
      for (auto &Element : Value)
        (*this)(Element);
    } else if constexpr (Container<T>) {
      readElements(Value);
    } else if constexpr (std::is_aggregate_v<T>) {
      forEachField(Value, *this);
    } else {
      Others(*this, Value);
    }
  }

  template <typename T> T next() {
    T Value{};
    (*this)(Value);
    return Value;
  }

  template <typename T> void readElements(T &Value) {
    Value.clear();
    for (auto Left = next<size_t>(); Left > 0 && !Failed; --Left)
      if constexpr (requires { typename T::mapped_type; })
        Value.insert(
            next<std::pair<typename T::key_type, typename T::mapped_type>>());
      else
        Value.insert(Value.end(), next<typename T::value_type>());
  }

  std::string_view take(size_t NumBytes) {
    Failed |= NumBytes > Rest.size();
    const std::string_view Taken = Rest.substr(0, Failed ? 0 : NumBytes);
    Rest.remove_prefix(Taken.size());
    return Taken;
  }

  Hook Others;
  std::string_view Rest;
  bool Failed = false;
};

} // namespace encoding

/// Calls \p Visit on each \p Wanted in \p Value, however deep.
template <typename Wanted, typename T, typename Visitor>
void forEachOfType(T &Value, const Visitor &Visit) {
  using Plain = std::remove_const_t<T>;
  const auto Enter = [&](auto &Part) { forEachOfType<Wanted>(Part, Visit); };
  if constexpr (std::is_same_v<Plain, Wanted>) {
    Visit(Value);
  } else if constexpr (encoding::Optional<Plain>) {
    if (Value)
      Enter(*Value);
  } else if constexpr (encoding::Pair<Plain>) {
    Enter(Value.first);
    Enter(Value.second);
  } else if constexpr (std::is_convertible_v<T, std::string_view> ||
                       encoding::Number<Plain>) {
    return;
  } else if constexpr (encoding::Container<Plain>) {
    for (auto &Element : Value)
      Enter(Element);
  } else {
    encoding::forEachField(Value, Enter);
  }
}

/// Values that differ give bytes that differ.
template <typename T, typename Hook = encoding::NoOtherTypes>
std::string encode(const T &Value, Hook Others = {}) {
  encoding::Encoder<Hook> Out{Others};
  Out(Value);
  return std::move(Out.Bytes);
}

/// Nothing if \p Bytes are too few or too many for a T. A string_view points
/// into them.
template <typename T, typename Hook = encoding::NoOtherTypes>
std::optional<T> decode(std::string_view Bytes, Hook Others = {}) {
  encoding::Decoder<Hook> In{Others, Bytes};
  std::optional<T> Value(In.template next<T>());
  if (In.Failed || !In.Rest.empty())
    Value.reset();
  return Value;
}

} // namespace warplint

#endif
