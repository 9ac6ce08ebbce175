#include "Prepare/Ptx/Parser.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace warplint::ptx {
namespace {

/// Drops comments, and undoes LLVM's escapes.
std::string normalise(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    if (Text.starts_with("//")) {
      Text = Text.drop_until([](char C) { return C == '\n'; });
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
    } else if (Text.consume_front("${")) {
      // `${1:r}` is an operand, and `${:uid}` part of a name.
      const StringRef Number = Text.take_while(isDigit);
      Result += Number.empty() ? "_" : "$" + Number.str();
      Text = Text.split('}').second;
    } else if (Text.consume_front("$$")) {
      Result += '_';
    } else if (Text.consume_front("$(")) {
      Result += '{';
    } else if (Text.consume_front("$)")) {
      Result += '}';
    } else if (Text.consume_front("$|")) {
      Result += '|';
    } else {
      Result += isSpace(Text.front()) ? ' ' : Text.front();
      Text = Text.drop_front();
    }
  }
  return Result;
}

bool isInName(char C) { return isAlnum(C) || StringRef("_$%.").contains(C); }

StringRef take(StringRef &Text, function_ref<bool(char)> Belongs) {
  const StringRef Taken = Text.take_while(Belongs);
  Text = Text.drop_front(Taken.size()).ltrim();
  return Taken;
}

/// Reads one of C's integer expressions, in which names may be added.
class TermParser {
public:
  explicit TermParser(StringRef Text) : Text(Text.trim()) {}

  Term run() {
    Term Result = binary(0);
    Result.IsOpaque |= !Text.empty();
    return Result;
  }

private:
  Term primary() {
    constexpr unsigned MostPrimaries = 64;
    if (Text.empty() || ++NumPrimaries > MostPrimaries)
      return {.IsOpaque = true};
    if (isInName(Text.front()))
      return word(take(Text, isInName));
    const char Sign = Text.front();
    Text = Text.drop_front().ltrim();
    Term Result = Sign == '(' ? binary(0) : primary();
    if (Sign == '(') {
      Text.consume_front(")");
      Text = Text.ltrim();
    } else if (Sign == '!' && !Result.Names.empty()) {
      Result.IsNegated = !Result.IsNegated;
    } else if (Sign != '+') {
      Result.IsOpaque |=
          !Result.Names.empty() || !StringRef("-~!").contains(Sign);
      const auto Bits = static_cast<uint64_t>(Result.Constant);
      Result.Constant = static_cast<int64_t>(Sign == '-'   ? -Bits
                                             : Sign == '~' ? ~Bits
                                             : Bits == 0   ? 1
                                                           : 0);
    }
    return Result;
  }

  static Term word(StringRef Word) {
    if (Word == "WARP_SZ")
      return {.Constant = 32};
    if (!isDigit(Word.front()))
      return {.Names = {Word.str()}};
    const bool IsFloat = Word.consume_front_insensitive("0f") ||
                         Word.consume_front_insensitive("0d");
    uint64_t Bits = 0;
    const bool Failed = Word.rtrim('U').getAsInteger(IsFloat ? 16 : 0, Bits);
    return {.Constant = static_cast<int64_t>(Bits), .IsOpaque = Failed};
  }

  Term binary(size_t Level) {
    static constexpr StringLiteral Levels[] = {"|",  "^",  "&",
                                               "<>", "+-", "*/%"};
    if (Level == std::size(Levels))
      return primary();
    Term Left = binary(Level + 1);
    while (!Text.empty() && Levels[Level].contains(Text.front())) {
      const char Op = Text.front();
      const bool IsAngle = Op == '<' || Op == '>';
      if (IsAngle && !Text.drop_front().starts_with(Op))
        break;
      Text = Text.drop_front(IsAngle ? 2 : 1).ltrim();
      combine(Left, Op, binary(Level + 1));
    }
    return Left;
  }

  static void combine(Term &Left, char Op, const Term &Right) {
    append_range(Left.Names, Right.Names);
    const std::optional<uint64_t> Folded =
        fold(Op, Left.Constant, Right.Constant);
    const bool IsSum =
        Op == '+' || Left.Names.empty() || (Op == '-' && Right.Names.empty());
    Left.IsOpaque |= Right.IsOpaque || !IsSum || !Folded;
    Left.Constant = static_cast<int64_t>(Folded.value_or(0));
  }

  static std::optional<uint64_t> fold(char Op, int64_t A, int64_t B) {
    const auto X = static_cast<uint64_t>(A);
    const auto Y = static_cast<uint64_t>(B);
    switch (Op) {
    case '+':
      return X + Y;
    case '-':
      return X - Y;
    case '*':
      return X * Y;
    case '&':
      return X & Y;
    case '|':
      return X | Y;
    case '^':
      return X ^ Y;
    case '<':
      return X << (Y % 64);
    case '>':
      return A >> (Y % 64);
    default:
      if (B <= 0)
        return std::nullopt;
      return Op == '/' ? A / B : A % B;
    }
  }

  StringRef Text;
  unsigned NumPrimaries = 0;
};

Operand parseOperand(StringRef Text) {
  Operand Result{.IsAddress = Text.ltrim().starts_with("[")};
  SmallVector<StringRef> Parts;
  SplitString(Text, Parts, "{}[],");
  for (StringRef Part : Parts) {
    Part = Part.trim();
    // Between names, `|` joins two destinations.
    if (const auto [First, Second] = Part.split('|');
        !Second.empty() && !isDigit(Part.front()) && isInName(Part.front())) {
      Result.Parts.push_back(TermParser(First).run());
      Part = Second;
    }
    if (!Part.empty())
      Result.Parts.push_back(TermParser(Part).run());
  }
  return Result;
}

class Parser {
public:
  explicit Parser(StringRef Text) : Text(Text) {}

  Code run() {
    while (!(Text = Text.ltrim(" ;")).empty()) {
      if (Text.consume_front("{")) {
        Scopes.push_back({.Parent = Current});
        Current = Scopes.size() - 1;
      } else if (Text.consume_front("}")) {
        Scopes[Current].IsClosed = Current != 0;
        Current = Scopes[Current].Parent;
      } else if (!parseLabel()) {
        parseStatement();
      }
    }
    for (auto [Each, Home] : zip_equal(Result.Statements, StatementScopes))
      resolve(Each, Home);
    for (auto [Each, Home] : zip_equal(Result.Registers, RegisterScopes)) {
      Each.Outlives = !Scopes[Home].IsClosed;
      resolve(Each.Name, Home);
    }
    return std::move(Result);
  }

private:
  struct Scope {
    size_t Parent = 0;
    bool IsClosed = false;
    StringSet<> Names;
  };

  void add(Statement Made) {
    Result.Statements.push_back(std::move(Made));
    StatementScopes.push_back(Current);
  }

  bool parseLabel() {
    StringRef Rest = Text;
    const StringRef Name = take(Rest, isInName);
    if (Name.empty() || !Rest.consume_front(":") || Rest.starts_with(":"))
      return false;
    Text = Rest;
    Scopes[Current].Names.insert(Name);
    add({.Label = Name.str()});
    return true;
  }

  /// Up to the end of the statement, or to a comma if \p ToComma.
  StringRef takeBalanced(bool ToComma) {
    int Depth = 0;
    return take(Text, [&](char C) {
      Depth +=
          (StringRef("{[(").contains(C) ? 1 : 0) -
          (StringRef("}])").contains(C) && (Depth > 0 || C == '}') ? 1 : 0);
      return Depth >= 0 && C != ';' && (C != ',' || Depth > 0 || !ToComma);
    });
  }

  void parseOpcode(std::vector<std::string> &Words) {
    do {
      const bool IsDirective = Text.consume_front(".") && Words.empty();
      char Last = 0;
      // An operand may be a word or its qualifier, as in `cta_group::%1`.
      const StringRef Word = take(Text, [&](char C) {
        const char Before = std::exchange(Last, C);
        return isAlnum(C) || C == '_' || C == ':' ||
               (C == '$' && (Before == ':' || Before == 0));
      });
      Words.push_back((IsDirective ? "." : "") + Word.str());
    } while (Text.starts_with("."));
  }

  void parseStatement() {
    Statement Made;
    if (Text.consume_front("@")) {
      Text = Text.ltrim();
      const bool IsNegated =
          !take(Text, [](char C) { return C == '!'; }).empty();
      Made.Guard = TermParser(take(Text, isInName)).run();
      Made.Guard->IsNegated = IsNegated;
    }
    parseOpcode(Made.Opcode);
    if (Made.Opcode[0] == ".reg")
      return declare(Made, takeBalanced(/*ToComma=*/false));
    do {
      if (Operand Next = parseOperand(takeBalanced(/*ToComma=*/true));
          !Next.Parts.empty())
        Made.Operands.push_back(std::move(Next));
    } while (Text.consume_front(","));
    add(std::move(Made));
  }

  /// \p Names is like "a, b, r<4>".
  void declare(const Statement &Directive, StringRef Names) {
    constexpr unsigned MostNumbered = 1024;
    const unsigned Bits = bitsOfType(Directive.Opcode.back());
    if (Directive.Opcode.size() != 2 || Bits == 0)
      return;
    auto Add = [&](const Twine &Name) {
      Scopes[Current].Names.insert(Name.str());
      Result.Registers.push_back({Name.str(), Bits});
      RegisterScopes.push_back(Current);
    };
    for (const StringRef Each : split(Names, ',')) {
      const auto [Name, Range] = Each.split('<');
      unsigned Count = 0;
      if (Range.trim(" >").getAsInteger(10, Count))
        Add(Name.trim());
      for (unsigned Index = 0; Index < std::min(Count, MostNumbered); ++Index)
        Add(Name.trim() + Twine(Index));
    }
  }

  void resolve(std::string &Name, size_t Home) const {
    while (Home != 0 && !Scopes[Home].Names.contains(Name))
      Home = Scopes[Home].Parent;
    if (Scopes[Home].IsClosed)
      Name += "#" + std::to_string(Home);
  }

  void resolve(Statement &Each, size_t Home) const {
    auto Resolve = [&](Term &Part) {
      for (std::string &Name : Part.Names)
        resolve(Name, Home);
    };
    if (!Each.Label.empty())
      resolve(Each.Label, Home);
    if (Each.Guard)
      Resolve(*Each.Guard);
    for (Operand &Parts : Each.Operands)
      for_each(Parts.Parts, Resolve);
  }

  StringRef Text;
  Code Result;
  std::vector<Scope> Scopes = std::vector<Scope>(1);
  size_t Current = 0;
  std::vector<size_t> StatementScopes;
  std::vector<size_t> RegisterScopes;
};

} // namespace

bool Statement::has(StringRef Word) const {
  return any_of(Opcode, [&](StringRef Own) {
    return Own.consume_front(Word) && (Own.empty() || Own.starts_with("::"));
  });
}

std::string Statement::spelling() const { return join(Opcode, "."); }

Code parse(StringRef Text) {
  const std::string Plain = normalise(Text);
  return Parser(Plain).run();
}

unsigned bitsOfType(StringRef Word) {
  const unsigned Count = Word.consume_back("x2")   ? 2
                         : Word.consume_back("x4") ? 4
                                                   : 1;
  return Count * StringSwitch<unsigned>(Word)
                     .Cases({"pred", "b1"}, 1)
                     .Cases({"s4", "u4", "e2m1"}, 4)
                     .Cases({"b8", "s8", "u8"}, 8)
                     .Cases({"e4m3", "e5m2", "e2m3", "e3m2", "ue8m0"}, 8)
                     .Cases({"b16", "s16", "u16", "f16", "bf16"}, 16)
                     .Cases({"b32", "s32", "u32", "f32", "tf32"}, 32)
                     .Cases({"b64", "s64", "u64", "f64"}, 64)
                     .Case("b128", 128)
                     .Default(0);
}

} // namespace warplint::ptx
