#include "warplint/Core/DirectiveSyntax.h"

#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;

constexpr StringRef Separators = " \t\r\n,;";

/// Through the `>` that closes the `<` at the start, or npos. A `>` in
/// parentheses is an operator.
size_t bracketedLength(StringRef Text) {
  int Angles = 0;
  int Parentheses = 0;
  for (size_t I = 0; I < Text.size() && Text.front() == '<'; ++I) {
    Parentheses += (Text[I] == '(') - (Text[I] == ')');
    if (Parentheses == 0)
      Angles += (Text[I] == '<') - (Text[I] == '>');
    if (Angles == 0)
      return I + 1;
  }
  return StringRef::npos;
}

size_t valueLength(StringRef Text) {
  if (Text.starts_with("<"))
    return bracketedLength(Text);
  for (StringRef Rest = Text;;) {
    Rest = Rest.substr(Rest.find_first_of(Separators));
    const size_t Length = Text.size() - Rest.size();
    // After a comma, a digit begins another item, and a letter another key.
    if (Rest = Rest.ltrim(); !Rest.consume_front(","))
      return Length;
    if (Rest = Rest.ltrim(); Rest.empty() || !llvm::isDigit(Rest.front()))
      return Length;
  }
}

} // namespace

std::vector<DirectiveField> splitDirective(StringRef Text) {
  const auto Take = [&](size_t Length) {
    const StringRef Taken = Text.take_front(Length);
    Text = Text.drop_front(Taken.size()).ltrim();
    return Taken;
  };
  std::vector<DirectiveField> Fields;
  while (!(Text = Text.ltrim(Separators)).empty() && !Text.starts_with("//") &&
         !Text.starts_with("--")) {
    Fields.push_back({Take(Text.find_first_of("= \t\r\n"))});
    if (Text.consume_front("=")) {
      Text = Text.ltrim();
      Fields.back().Value = Take(valueLength(Text));
    }
  }
  return Fields;
}

std::optional<StringRef> templateArgumentsIn(StringRef Value) {
  if (bracketedLength(Value) != Value.size())
    return std::nullopt;
  return Value.drop_front().drop_back();
}

} // namespace warplint
