#include "warplint/Support/Json.h"

#include <cmath>

namespace warplint {

llvm::Expected<Json> parseJson(std::string_view Text) {
  // Only the exception tells where the text went wrong.
  try {
    return Json::parse(Text);
  } catch (const Json::exception &Failure) {
    const llvm::StringRef Why =
        llvm::StringRef(Failure.what()).split("] ").second;
    return llvm::createStringError("not valid JSON: " +
                                   Why.split("; last read").first);
  }
}

OrderedJson jsonNumber(double Number) {
  constexpr double LargestExact = 0x1p53;
  if (Number == std::trunc(Number) && std::abs(Number) <= LargestExact)
    return static_cast<int64_t>(Number);
  return Number;
}

const Json &lookUp(const Json &Root,
                   std::initializer_list<std::string_view> Keys) {
  static const Json Missing;
  const Json *At = &Root;
  for (const std::string_view Key : Keys) {
    const auto Found = At->find(std::string(Key));
    if (Found == At->end())
      return Missing;
    At = &*Found;
  }
  return *At;
}

std::optional<llvm::StringRef>
stringAt(const Json &Root, std::initializer_list<std::string_view> Keys) {
  if (const auto *Text = lookUp(Root, Keys).get_ptr<const std::string *>())
    return *Text;
  return std::nullopt;
}

std::optional<int64_t> integerAt(const Json &Root,
                                 std::initializer_list<std::string_view> Keys) {
  const Json &Value = lookUp(Root, Keys);
  return Value.is_number_integer() ? std::optional(Value.get<int64_t>())
                                   : std::nullopt;
}

} // namespace warplint
