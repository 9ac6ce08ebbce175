// nlohmann_json, with no exception and no failure on bytes that are not UTF-8.

#ifndef WARPLINT_SUPPORT_JSON_H
#define WARPLINT_SUPPORT_JSON_H

#include "llvm/Support/Error.h"

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace warplint {

using Json = nlohmann::json;
/// Keeps its keys in the order given, for what people read.
using OrderedJson = nlohmann::ordered_json;

/// The error says where the text went wrong.
llvm::Expected<Json> parseJson(std::string_view Text);

/// On one line if \p Indent is negative. Bytes that are not UTF-8 become
/// U+FFFD.
template <typename Tree = Json>
std::string printJson(const Tree &Value, int Indent = -1) {
  return Value.dump(Indent, ' ', /*ensure_ascii=*/false,
                    Tree::error_handler_t::replace);
}

/// A whole number is written with no fraction, for readers that mind.
OrderedJson jsonNumber(double Number);

/// The value at the end of a chain of keys, or null if one is missing.
const Json &lookUp(const Json &Root,
                   std::initializer_list<std::string_view> Keys);
/// The same, and nothing if it has another type.
std::optional<llvm::StringRef>
stringAt(const Json &Root, std::initializer_list<std::string_view> Keys);
std::optional<int64_t> integerAt(const Json &Root,
                                 std::initializer_list<std::string_view> Keys);

} // namespace warplint

template <> struct nlohmann::adl_serializer<llvm::StringRef> {
  // NOLINTNEXTLINE(readability-identifier-naming): the library's name.
  static void to_json(auto &Into, llvm::StringRef Text) { Into = Text.str(); }
};

#endif
