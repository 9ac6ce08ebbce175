#include "warplint/Core/Signature.h"

namespace warplint {

std::string_view withoutParameters(std::string_view Signature) {
  constexpr std::string_view Void = "void ";
  if (Signature.starts_with(Void))
    Signature.remove_prefix(Void.size());
  if (!Signature.ends_with(')'))
    return Signature;
  unsigned Depth = 0;
  for (size_t At = Signature.size(); At-- > 0;) {
    Depth += Signature[At] == ')';
    if (Signature[At] == '(' && --Depth == 0)
      return Signature.substr(0, At);
  }
  return Signature;
}

} // namespace warplint
