#include "warplint/Core/Signature.h"

#include "llvm/ADT/StringRef.h"

namespace warplint {

std::string_view withoutParameters(std::string_view Signature) {
  llvm::StringRef Text = Signature;
  Text.consume_front("void ");
  if (!Text.ends_with(")"))
    return Text;
  unsigned Depth = 0;
  for (size_t At = Text.size(); At-- > 0;) {
    Depth += Text[At] == ')';
    if (Text[At] == '(' && --Depth == 0)
      return Text.take_front(At);
  }
  return Text;
}

} // namespace warplint
