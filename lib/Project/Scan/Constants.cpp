#include "Scan/Constants.h"

#include "Scan/Literals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint::scan {
namespace {

using llvm::StringRef;

constexpr unsigned MaxDepth = 64;

Constant number(std::optional<int64_t> Value) {
  return Value ? Constant{Value, std::to_string(*Value)} : Constant();
}

unsigned precedenceOf(StringRef Operator) {
  return llvm::StringSwitch<unsigned>(Operator)
      .Case("<<", 1)
      .Cases({"+", "-"}, 2)
      .Cases({"*", "/", "//", "%"}, 3)
      .Case("**", 4)
      .Default(0);
}

Constant apply(StringRef Operator, const Constant &Left,
               const Constant &Right) {
  if (!Left.Number || !Right.Number || *Left.Number < 0 || *Right.Number < 0)
    return {};
  const int64_t A = *Left.Number;
  const int64_t B = *Right.Number;
  if (Operator == "**" || Operator == "<<") {
    std::optional<int64_t> Product = Operator == "<<" ? A : 1;
    for (int64_t I = 0; I < B && Product; ++I)
      Product =
          I < 64 ? llvm::checkedMul<int64_t>(*Product, Operator == "<<" ? 2 : A)
                 : std::nullopt;
    return number(Product);
  }
  if (Operator == "+" || Operator == "-" || Operator == "*")
    return number(Operator == "*"
                      ? llvm::checkedMul(A, B)
                      : llvm::checkedAdd(A, Operator == "+" ? B : -B));
  // Only where C and Python agree.
  if (B == 0 || (Operator == "/" && A % B != 0))
    return {};
  return number(Operator == "%" ? A % B : A / B);
}

/// The calls that give their argument, as a number or as text.
bool isConversion(StringRef Name) {
  return llvm::is_contained({"int", "str", "repr", "to_string", "int32",
                             "uint32", "int64", "uint64", "intc", "uintp",
                             "intp"},
                            Name) ||
         (Name.upper() == Name && Name.contains("STR"));
}

} // namespace

class Constants::Evaluator {
public:
  Evaluator(const Constants &Names, Tokens Rest) : Names(Names), Rest(Rest) {}

  Constant whole() {
    Constant Result = binary(0);
    return Rest.empty() ? Result : Constant();
  }

private:
  Constant binary(unsigned Above) {
    Constant Left = operand();
    while (!Rest.empty()) {
      // Python's lexer gives these one character at a time.
      const bool IsDoubled = textAt(Rest, 1) == Rest[0].Text &&
                             llvm::is_contained({"/", "<"}, Rest[0].Text);
      const StringRef Operator = !IsDoubled            ? Rest[0].Text
                                 : Rest[0].Text == "/" ? "//"
                                                       : "<<";
      if (precedenceOf(Operator) <= Above)
        break;
      Rest = Rest.drop_front(IsDoubled ? 2 : 1);
      Left = apply(Operator, Left, binary(precedenceOf(Operator)));
    }
    return Left;
  }

  /// With the brackets that the next token opens.
  std::vector<Constant> items() {
    std::vector<Constant> Values;
    for (const Tokens Item : itemsOf(Rest, 0))
      Values.push_back(Names.evaluate(Item));
    Rest = Rest.drop_front(std::min(closerOf(Rest, 0) + 1, Rest.size()));
    return Values;
  }

  Constant operand() {
    if (Rest.empty())
      return {};
    if (Rest[0].opens()) {
      const bool Groups =
          Rest[0].Text == "(" && textAt(Rest, closerOf(Rest, 0) - 1) != ",";
      std::vector<Constant> Values = items();
      return Groups && Values.size() == 1 ? Values.front()
                                          : Constant{.Items = Values};
    }
    const Token First = Rest.consume_front();
    if (First.Is == Token::String)
      return {.Text = plainTextOf(First.Text)};
    if (First.Is == Token::Word)
      return named(First.Text.str());
    if (First.Is != Token::Number)
      return {};
    std::string Digits = First.Text.rtrim("uUlL").str();
    std::erase(Digits, '_');
    int64_t Value = 0;
    if (textAt(Rest, 0) == "." && Rest.size() == 2 &&
        Rest[1].Is == Token::Number)
      return {.Text = Digits + "." + std::exchange(Rest, {})[1].Text.str()};
    return StringRef(Digits).getAsInteger(0, Value) ? Constant{.Text = Digits}
                                                    : number(Value);
  }

  Constant named(std::string Name) {
    StringRef Last = Name;
    for (; Rest.size() > 1 && (Rest[0].Text == "." || Rest[0].Text == "::");
         Rest = Rest.drop_front(2)) {
      Last = Rest[1].Text;
      Name += "." + Last.str();
    }
    if (textAt(Rest, 0) == "(") {
      const std::vector<Constant> Arguments = items();
      return Arguments.size() == 1 && isConversion(Last) ? Arguments.front()
                                                         : Constant();
    }
    const auto [Entry, IsNew] = Names.Known.try_emplace(Name);
    Constant &Value = Entry->second;
    if (IsNew)
      Value = Names.valueOf(Names.Variables.lookup(Name));
    if (textAt(Rest, 0) != "[")
      return Value;
    const std::vector<Constant> Index = items();
    const uint64_t At =
        Index.size() == 1 ? Index.front().Number.value_or(-1) : -1;
    return At < Value.Items.size() ? Value.Items[At] : Constant();
  }

  const Constants &Names;
  Tokens Rest;
};

Constants::Constants(Tokens All, bool IsPython) {
  if (!IsPython) {
    readCxx(All);
    return;
  }
  while (!All.empty()) {
    const Tokens Statement = All.take_until([](const Token &Each) {
      return Each.Is == Token::Newline || Each.Text == ";";
    });
    readPythonStatement(Statement);
    All = All.drop_front(std::min(Statement.size() + 1, All.size()));
  }
}

void Constants::readPythonStatement(Tokens Statement) {
  const auto NameAt = [&](size_t I) {
    return (textAt(Statement, I - 1) == "."
                ? textAt(Statement, I - 2) + "." + Statement[I].Text
                : Statement[I].Text)
        .str();
  };
  const bool Declares =
      llvm::is_contained({"def", "global", "nonlocal"}, textAt(Statement, 0));
  std::vector<std::string> Targets;
  bool InTargets = false;
  int Nesting = 0;
  for (size_t I = 0; I < Statement.size(); ++I) {
    const StringRef Text = Statement[I].Text;
    const StringRef Next = textAt(Statement, I + 1);
    Nesting += Statement[I].opens() - Statement[I].closes();
    InTargets = Text == "for" || Text == "lambda" ||
                (InTargets && Text != "in" && Text != ":");
    if (Statement[I].Is == Token::String && Next == ":" && Nesting > 0)
      Keywords[plainTextOf(Text).value_or("")].push_back(
          expressionAt(Statement, I + 2));
    if (Text == "=" && Nesting == 0) {
      // `a = 1` and `a, b = 1, 2`.
      const std::vector<Tokens> Values = itemsOf(Statement, I);
      const bool IsPlain =
          llvm::none_of(Statement.take_front(I),
                        [](const Token &Each) {
                          return Each.opens() || Each.Text == "=";
                        }) &&
          llvm::none_of(Values,
                        [](Tokens Value) { return textAt(Value, 1) == "="; });
      for (const auto [Index, Name] : llvm::enumerate(Targets))
        Variables[Name].push_back(IsPlain && Values.size() == Targets.size()
                                      ? Values[Index]
                                      : Tokens());
      Targets.clear();
    }
    if (Statement[I].Is != Token::Word)
      continue;
    const bool IsUpdated = Next.size() == 2 && Next.ends_with("=") &&
                           !StringRef("=!<>").contains(Next.front());
    const bool IsParameter =
        Declares && llvm::is_contained({"(", ",", "*", "global", "nonlocal"},
                                       textAt(Statement, I - 1));
    if (IsParameter || InTargets || IsUpdated ||
        textAt(Statement, I - 1) == "as" ||
        (Next == textAt(Statement, I + 2).take_front() &&
         StringRef("/<>").contains(Next) &&
         textAt(Statement, I + 2).ends_with("=")))
      Variables[NameAt(I)].emplace_back();
    else if (Next == "=" && Nesting > 0)
      Keywords[Text].push_back(expressionAt(Statement, I + 2));
    else if (llvm::is_contained({"=", ",", ")", "["}, Next) ||
             (Next == ":" && I == 0))
      Targets.push_back(NameAt(I));
  }
}

/// Only macros and constants count, and any other variable hides them.
void Constants::readCxx(Tokens All) {
  for (size_t I = 1; I < All.size(); ++I) {
    const StringRef Before = All[I - 1].Text;
    if (All[I].Is != Token::Word || All[I - 1].Is != Token::Word ||
        Before == "return")
      continue;
    const Tokens Declaration = All.take_front(I).take_back(3);
    if (Before == "define" && All[I].InDirective)
      Variables[All[I].Text].push_back(expressionAt(All, I + 1));
    else if (textAt(All, I + 1) == "=" &&
             llvm::any_of(Declaration, [](const Token &Each) {
               return Each.Text.starts_with("const");
             }))
      Variables[All[I].Text].push_back(expressionAt(All, I + 2));
    else if (!All[I].InDirective &&
             llvm::is_contained({"=", ",", ")", ";"}, textAt(All, I + 1)))
      Variables[All[I].Text].emplace_back();
  }
}

Constant Constants::evaluate(Tokens Expression) const {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  return Depth > MaxDepth ? Constant() : Evaluator(*this, Expression).whole();
}

Constant Constants::valueOf(llvm::ArrayRef<Tokens> Definitions) const {
  const auto Values = llvm::to_vector(llvm::map_range(
      Definitions, [&](Tokens Each) { return evaluate(Each); }));
  return !Values.empty() && llvm::all_equal(Values) ? Values.front()
                                                    : Constant();
}

Constant Constants::keyword(StringRef Name) const {
  return valueOf(Keywords.contains(Name) ? Keywords.at(Name)
                                         : Variables.lookup(Name));
}

const Tokens *Constants::definitionOf(StringRef Name) const {
  const auto Found = Variables.find(Name);
  return Found != Variables.end() && Found->second.size() == 1
             ? &Found->second.front()
             : nullptr;
}

} // namespace warplint::scan
