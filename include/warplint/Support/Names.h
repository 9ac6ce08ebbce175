// The spellings of enumerations in reports and on the command line.

#ifndef WARPLINT_SUPPORT_NAMES_H
#define WARPLINT_SUPPORT_NAMES_H

#include <cstddef>
#include <iterator>
#include <optional>
#include <string_view>

namespace warplint {

/// Specialise with a `static constexpr std::string_view List[]` that is in the
/// order of the enumerators.
template <typename Enum> struct Names;

template <typename Enum> constexpr std::string_view nameOf(Enum Value) {
  return Names<Enum>::List[static_cast<std::size_t>(Value)];
}

template <typename Enum>
constexpr std::optional<Enum> parseName(std::string_view Name) {
  for (std::size_t I = 0; I < std::size(Names<Enum>::List); ++I)
    if (Names<Enum>::List[I] == Name)
      return static_cast<Enum>(I);
  return std::nullopt;
}

} // namespace warplint

#endif
