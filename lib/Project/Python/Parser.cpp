// Recursive descent that never fails. An item of a list or a statement that
// does not end where it should becomes Opaque, and the parse goes on after it.

#include "Python/Parser.h"

#include "Python/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint::python {
namespace {

using llvm::StringRef;

constexpr unsigned MaxDepth = 200;

enum Precedence : uint8_t {
  Lowest,
  Or,
  And,
  Negation,
  Comparison,
  Sum,
  Product
};

Precedence precedenceOf(StringRef Operator) {
  return llvm::StringSwitch<Precedence>(Operator)
      .Case("or", Or)
      .Case("and", And)
      .Cases({"==", "!=", "<", ">", "<=", ">=", "in", "is", "not"}, Comparison)
      .Cases({"+", "-", "|"}, Sum)
      .Cases({"*", "/", "%"}, Product)
      .Default(Lowest);
}

template <typename... Nodes>
Node make(Node::Kind Kind, StringRef Text, Nodes... Parts) {
  Node Made{Kind, Text.str()};
  (Made.Parts.push_back(std::move(Parts)), ...);
  return Made;
}

class Parser {
public:
  Parser(llvm::ArrayRef<Token> Tokens, unsigned Depth)
      : Rest(Tokens), Depth(Depth) {}

  /// Up to the Dedent that ends them, which is consumed.
  Node statements() {
    Node Block{Node::Block};
    while (Rest.front().Is != Token::End && !accept(Token::Dedent))
      Block.Parts.push_back(statement());
    return Block;
  }

private:
  /// The next word or punctuation, if that is what comes.
  StringRef peek() const {
    return Rest.front().Is <= Token::Punctuation ? StringRef(Rest.front().Text)
                                                 : "";
  }

  bool accept(StringRef Text) {
    if (peek() != Text)
      return false;
    Rest.consume_front();
    return true;
  }

  bool accept(Token::Kind Kind) {
    if (Rest.front().Is != Kind)
      return false;
    Rest.consume_front();
    return true;
  }

  StringRef word() {
    return Rest.front().Is == Token::Word ? StringRef(Rest.consume_front().Text)
                                          : "";
  }

  bool atCloser() const { return llvm::is_contained({")", "]", "}"}, peek()); }
  bool atLineEnd() const { return Rest.front().Is >= Token::Newline; }

  /// Goes on to \p Stop, or the end of the line or the enclosing bracket.
  /// Returns whether anything lay between.
  bool skipTo(StringRef Stop) {
    const size_t Before = Rest.size();
    for (unsigned Open = 0;
         !atLineEnd() && (Open || (peek() != Stop && !atCloser()));
         Rest.consume_front()) {
      Open += llvm::is_contained({"(", "[", "{"}, peek());
      Open -= atCloser();
    }
    return Rest.size() != Before;
  }

  /// \p Parsed, if it reaches \p Stop.
  Node upTo(StringRef Stop, Node Parsed) {
    return skipTo(Stop) ? Node() : std::move(Parsed);
  }

  Node indented() {
    if (Depth < MaxDepth)
      return statements();
    for (unsigned Open = 1; Open; Rest.consume_front()) {
      Open += Rest.front().Is == Token::Indent;
      Open -= Rest.front().Is == Token::Dedent;
    }
    return {};
  }

  /// From the rest of a compound statement's head to the end of its body.
  Node suite() {
    skipTo(":");
    accept(":");
    if (!accept(Token::Newline))
      return simpleStatements();
    return accept(Token::Indent) ? indented() : Node();
  }

  Node statement() {
    const llvm::SaveAndRestore Nested(Depth, Depth + 1);
    // The body of a statement that we do not know, such as `match`.
    if (accept(Token::Indent)) {
      indented();
      return {};
    }
    if (accept("if"))
      return ifStatement();
    if (accept("for")) {
      Node Variable = expressions(Comparison);
      accept("in");
      Node Range = upTo(":", expressions());
      return make(Node::For, "", std::move(Variable), std::move(Range),
                  suite());
    }
    if (accept("while"))
      return make(Node::For, "", Node(), Node(), suite());
    if (accept("def")) {
      const StringRef Name = word();
      Node Parameters = accept("(") ? items(Node::Function) : Node();
      Parameters.Is = Node::List;
      return make(Node::Function, Name, std::move(Parameters), suite());
    }
    if (accept("with") || accept("finally"))
      return suite();
    if (accept("try"))
      return tryStatement();
    return simpleStatements();
  }

  Node ifStatement() {
    const llvm::SaveAndRestore Nested(Depth, Depth + 1);
    Node Condition = upTo(":", expression());
    Node Then = suite();
    Node Else = Depth < MaxDepth && accept("elif") ? ifStatement()
                : accept("else")                   ? suite()
                                                   : Node();
    return make(Node::If, "", std::move(Condition), std::move(Then),
                std::move(Else));
  }

  /// Nothing is taken to throw.
  Node tryStatement() {
    Node Block = make(Node::Block, "", suite());
    while (accept("except"))
      suite();
    if (accept("else"))
      Block.Parts.push_back(suite());
    return Block;
  }

  Node simpleStatements() {
    Node Block{Node::Block};
    do
      Block.Parts.push_back(simpleStatement());
    while (accept(";"));
    accept(Token::Newline);
    return Block;
  }

  Node simpleStatement() {
    for (const auto &[Keyword, Kind] : {std::pair("raise", Node::Raise),
                                        {"break", Node::Break},
                                        {"continue", Node::Continue}})
      if (accept(Keyword)) {
        skipTo(";");
        return {Kind};
      }
    if (accept("return"))
      return make(Node::Return, "", upTo(";", expressions()));
    Node First = expressions();
    // A type annotation.
    if (First.Is == Node::Name && accept(":"))
      expression();
    if (const StringRef Operator = peek();
        Operator.size() == 2 && Operator.ends_with("=") && accept(Operator))
      return make(Node::Update, Operator.take_front(), std::move(First),
                  upTo(";", expressions()));
    if (peek() != "=")
      return upTo(";", std::move(First));
    Node Assignment = make(Node::Assign, "", std::move(First));
    while (accept("="))
      Assignment.Parts.push_back(expressions());
    if (skipTo(";"))
      Assignment.Parts.back() = {};
    return Assignment;
  }

  /// One, or a tuple with no parentheses.
  Node expressions(Precedence Above = Lowest) {
    const auto Next = [&] { return Above ? binary(Above) : expression(); };
    Node First = Next();
    if (peek() != ",")
      return First;
    Node Tuple = make(Node::List, "", std::move(First));
    while (accept(",") && !atLineEnd())
      Tuple.Parts.push_back(Next());
    return Tuple;
  }

  Node expression() {
    const llvm::SaveAndRestore Nested(Depth, Depth + 1);
    Node Then = binary(Lowest);
    if (Depth >= MaxDepth || !accept("if"))
      return Then;
    Node Condition = binary(Lowest);
    return accept("else") ? make(Node::If, "", std::move(Condition),
                                 std::move(Then), expression())
                          : Node();
  }

  Node binary(Precedence Above) {
    const llvm::SaveAndRestore Nested(Depth, Depth + 1);
    if (Depth >= MaxDepth)
      return {};
    Node Left =
        accept("not") ? make(Node::Not, "", binary(Negation)) : postfix();
    for (; precedenceOf(peek()) > Above && Depth < MaxDepth; ++Depth) {
      StringRef Operator = Rest.consume_front().Text;
      const bool IsNegated = Operator == "not" || Operator == "!=" ||
                             (Operator == "is" && accept("not"));
      if (Operator == "not" && accept("in"))
        Operator = "in";
      if (Operator == "is" || Operator == "!=")
        Operator = "==";
      Left = make(Node::Binary, Operator, std::move(Left),
                  binary(precedenceOf(Operator)));
      if (IsNegated)
        Left = make(Node::Not, "", std::move(Left));
    }
    return Left;
  }

  Node postfix() {
    const llvm::SaveAndRestore Nested(Depth);
    Node Operand = atom();
    for (; Depth < MaxDepth; ++Depth) {
      if (accept(".")) {
        Operand = make(Node::Attribute, word(), std::move(Operand));
      } else if (accept("(")) {
        Node Call = items(Node::Call);
        Call.Parts.insert(Call.Parts.begin(), std::move(Operand));
        Operand = std::move(Call);
      } else if (accept("[")) {
        Operand =
            make(Node::Subscript, "", std::move(Operand), parenthesised());
      } else {
        break;
      }
    }
    return Operand;
  }

  Node atom() {
    if (const StringRef Word = word(); !Word.empty())
      return make(llvm::isDigit(Word.front()) ? Node::Number : Node::Name,
                  Word);
    if (accept("("))
      return parenthesised();
    if (accept("["))
      return items(Node::List);
    if (accept("{")) {
      Node Braced = items(Node::Dict);
      if (!Braced.Parts.empty() && Braced.Parts.front().Is != Node::Pair &&
          Braced.Parts.front().Text != "**")
        Braced.Is = Node::List;
      return Braced;
    }
    Node Joined{Node::Format};
    while (Rest.front().Is == Token::String ||
           Rest.front().Is == Token::FormatString)
      addPieces(Rest.consume_front(), Joined);
    return Joined.Parts.empty() ? Node() : std::move(Joined);
  }

  void addPieces(const Token &Literal, Node &Joined) const {
    StringRef Text = Literal.Text;
    while (Literal.Is == Token::FormatString && Text.contains('{')) {
      const auto [Before, After] = Text.split('{');
      StringRef Field;
      std::tie(Field, Text) = After.split('}');
      Joined.Parts.push_back(make(Node::String, Before));
      Node &Piece = Joined.Parts.emplace_back();
      if (const std::optional<std::vector<Token>> Tokens =
              expectedToOptional(tokenize(Field.trim()))) {
        Parser Inner(*Tokens, Depth);
        Piece = Inner.upTo(";", Inner.expression());
      }
    }
    Joined.Parts.push_back(make(Node::String, Text));
  }

  Node parenthesised() {
    const Token *First = Rest.data();
    Node Tuple = items(Node::List);
    const Token &Last = *std::max(First, Rest.data() - 2);
    const bool IsGrouping = Tuple.Parts.size() == 1 &&
                            Tuple.Parts.front().Is != Node::Star &&
                            (Last.Is != Token::Punctuation || Last.Text != ",");
    return IsGrouping ? std::move(Tuple.Parts.front()) : std::move(Tuple);
  }

  /// After an opening bracket, up to and with the one that closes it.
  Node items(Node::Kind Kind) {
    Node Container{Kind};
    while (!atCloser() && !atLineEnd()) {
      Container.Parts.push_back(upTo(",", item(Kind)));
      accept(",");
    }
    accept(Token::Punctuation);
    return Container;
  }

  Node item(Node::Kind In) {
    if (const StringRef Stars = peek(); accept("*") || accept("**"))
      return make(Node::Star, Stars, expression());
    Node First = expression();
    if (In == Node::Dict && accept(":"))
      return make(Node::Pair, "", std::move(First), expression());
    // A parameter's annotation.
    if (In == Node::Function && accept(":"))
      expression();
    if (First.Is == Node::Name && accept("="))
      return make(Node::Pair, "", make(Node::String, First.Text), expression());
    if (!accept("for"))
      return First;
    Node Variable = expressions(Comparison);
    accept("in");
    Node Range = binary(Lowest);
    Node Filter = accept("if") ? binary(Lowest) : make(Node::Name, "True");
    Node Items = make(Node::Comprehension, "", std::move(First),
                      std::move(Variable), std::move(Range), std::move(Filter));
    return In == Node::List ? make(Node::Star, "*", std::move(Items))
                            : std::move(Items);
  }

  llvm::ArrayRef<Token> Rest;
  unsigned Depth;
};

} // namespace

llvm::Expected<Node> parse(StringRef Text) {
  llvm::Expected<std::vector<Token>> Tokens = tokenize(Text);
  if (!Tokens)
    return Tokens.takeError();
  return Parser(*Tokens, 0).statements();
}

} // namespace warplint::python
