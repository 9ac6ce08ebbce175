#include "Scan/Tokens.h"

#include "Python/Lexer.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::scan {

std::vector<Token> lexCxx(const std::string &Text) {
  clang::LangOptions Dialect;
  Dialect.CPlusPlus = Dialect.CPlusPlus11 = Dialect.CPlusPlus14 =
      Dialect.LineComment = Dialect.RawStringLiterals = Dialect.DollarIdents =
          Dialect.CUDA = true;
  clang::Lexer Lex({}, Dialect, Text.data(), Text.data(),
                   Text.data() + Text.size());
  std::vector<Token> All;
  bool InDirective = false;
  clang::Token Next;
  for (Lex.LexFromRawLexer(Next); Next.isNot(clang::tok::eof);
       Lex.LexFromRawLexer(Next)) {
    llvm::StringRef Spelling(Lex.getBufferLocation() - Next.getLength(),
                             Next.getLength());
    // A token takes in the line splice before it.
    while (Spelling.consume_front("\\\n"))
      continue;
    if (Next.isAtStartOfLine() &&
        std::exchange(InDirective, Next.is(clang::tok::hash)))
      All.push_back(
          {Token::Newline, Spelling.take_front(0), /*InDirective=*/true});
    const Token::Kind Kind =
        Next.is(clang::tok::raw_identifier)           ? Token::Word
        : Next.is(clang::tok::numeric_constant)       ? Token::Number
        : clang::tok::isStringLiteral(Next.getKind()) ? Token::String
                                                      : Token::Punctuation;
    All.push_back({Kind, Spelling, InDirective});
  }
  return All;
}

std::vector<Token> lexPython(llvm::StringRef Text) {
  std::vector<Token> All;
  for (const python::Token &Each :
       expectedToOptional(python::tokenize(Text))
           .value_or(std::vector<python::Token>())) {
    if (Each.Is == python::Token::Word)
      All.push_back(
          {llvm::isDigit(Each.Text.front()) ? Token::Number : Token::Word,
           Each.Spelling});
    else if (Each.Is <= python::Token::FormatString)
      All.push_back({Each.Is == python::Token::Punctuation ? Token::Punctuation
                                                           : Token::String,
                     Each.Spelling});
    else if (Each.Is == python::Token::Newline)
      All.emplace_back();
  }
  return All;
}

size_t closerOf(Tokens All, size_t Open) {
  for (int Depth = 0; Open < All.size(); ++Open) {
    Depth += All[Open].opens() - All[Open].closes();
    if (Depth <= 0)
      break;
  }
  return Open;
}

Tokens expressionAt(Tokens All, size_t Start) {
  size_t End = Start = std::min(Start, All.size());
  for (; End < All.size(); ++End) {
    if (All[End].opens())
      End = closerOf(All, End);
    else if (All[End].closes() || All[End].Is == Token::Newline ||
             All[End].Text == "," || All[End].Text == ";")
      break;
  }
  return All.slice(Start, std::min(End, All.size()) - Start);
}

std::vector<Tokens> itemsOf(Tokens All, size_t Open) {
  std::vector<Tokens> Items;
  do {
    const Tokens Next = expressionAt(All, Open + 1);
    if (!Next.empty())
      Items.push_back(Next);
    Open += Next.size() + 1;
  } while (textAt(All, Open) == ",");
  return Items;
}

} // namespace warplint::scan
