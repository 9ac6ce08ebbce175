// Python's text to tokens.

#include "Python/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::python {
namespace {

using llvm::Error;
using llvm::StringRef;

bool isWordCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
}

bool isQuote(char C) { return C == '"' || C == '\''; }

class Lexer {
public:
  explicit Lexer(StringRef Text) : Whole(Text), Rest(Text) {}

  llvm::Expected<std::vector<Token>> run() {
    while (!Rest.empty())
      if (Error Problem = readLine())
        return Problem;
    Tokens.insert(Tokens.end(), Indents.size() - 1, {Token::Dedent});
    Tokens.emplace_back();
    return std::move(Tokens);
  }

private:
  Error fail(StringRef From, const llvm::Twine &What) const {
    return llvm::createStringError(
        What + " on line " +
        llvm::Twine(Whole.drop_back(From.size()).count('\n') + 1));
  }

  /// A logical line, which goes on inside brackets.
  Error readLine() {
    const size_t Column = Rest.size() - Rest.ltrim(" \t\f").size();
    bool IsBlank = true;
    while (true) {
      Rest = Rest.ltrim(Open.empty() ? " \t\f" : " \t\f\n");
      if (Rest.empty() || Rest.consume_front("\n"))
        break;
      if (Rest.consume_front("\\\n"))
        continue;
      if (Rest.starts_with("#")) {
        Rest = Rest.substr(Rest.find('\n'));
        continue;
      }
      if (std::exchange(IsBlank, false))
        if (Error Problem = indentTo(Column))
          return Problem;
      if (Error Problem = readToken())
        return Problem;
    }
    if (!Open.empty())
      return fail(Open.back(), "a bracket that is never closed");
    if (!IsBlank)
      Tokens.push_back({Token::Newline});
    return Error::success();
  }

  Error indentTo(size_t Column) {
    if (Column > Indents.back()) {
      Indents.push_back(Column);
      Tokens.push_back({Token::Indent});
    }
    for (; Column < Indents.back(); Indents.pop_back())
      Tokens.push_back({Token::Dedent});
    return Column == Indents.back() ? Error::success()
                                    : fail(Rest, "wrong indentation");
  }

  Error readToken() {
    const StringRef Word = Rest.take_while(isWordCharacter);
    if (Word.size() <= 2 && Word.size() < Rest.size() &&
        isQuote(Rest[Word.size()]) &&
        Word.find_first_not_of("rRbBfFuU") == StringRef::npos)
      return readString(Word);
    if (!Word.empty()) {
      take(Token::Word, Word.size());
      return Error::success();
    }
    constexpr StringRef Openers = "([{";
    if (Openers.contains(Rest.front())) {
      Open.push_back(Rest);
    } else if (const size_t Kind = StringRef(")]}").find(Rest.front());
               Kind != StringRef::npos) {
      if (Open.empty() || Open.back().front() != Openers[Kind])
        return fail(Rest, "a bracket that closes nothing");
      Open.pop_back();
    }
    const bool IsPair = Rest.starts_with("**") || Rest.starts_with("->") ||
                        (StringRef("=!<>+-*/%&|^:").contains(Rest.front()) &&
                         Rest.substr(1).starts_with("="));
    take(Token::Punctuation, IsPair ? 2 : 1);
    return Error::success();
  }

  Error readString(StringRef Prefix) {
    const StringRef Start = Rest = Rest.drop_front(Prefix.size());
    const StringRef Quote =
        Rest.take_front(Rest.starts_with(std::string(3, Rest.front())) ? 3 : 1);
    std::string Value;
    for (Rest = Rest.drop_front(Quote.size()); !Rest.consume_front(Quote);
         Rest = Rest.drop_front()) {
      if (Rest.empty() || (Quote.size() == 1 && Rest.front() == '\n'))
        return fail(Start, "a string that is never closed");
      if (Rest.size() > 1 && Rest.consume_front("\\")) {
        // No flag holds a control character, so those escapes stay as written.
        if (Prefix.contains_insensitive('r') ||
            !StringRef("\\\"'\n").contains(Rest.front()))
          Value += '\\';
        else if (Rest.front() == '\n')
          continue;
      }
      Value += Rest.front();
    }
    Tokens.push_back(
        {Prefix.contains_insensitive('f') ? Token::FormatString : Token::String,
         std::move(Value),
         StringRef(Prefix.begin(), Rest.begin() - Prefix.begin())});
    return Error::success();
  }

  void take(Token::Kind Kind, size_t Length) {
    Tokens.push_back(
        {Kind, Rest.take_front(Length).str(), Rest.take_front(Length)});
    Rest = Rest.drop_front(Length);
  }

  StringRef Whole;
  StringRef Rest;
  std::vector<Token> Tokens;
  std::vector<size_t> Indents = {0};
  /// The text from each bracket that is still open.
  std::vector<StringRef> Open;
};

} // namespace

llvm::Expected<std::vector<Token>> tokenize(StringRef Text) {
  return Lexer(Text).run();
}

} // namespace warplint::python
