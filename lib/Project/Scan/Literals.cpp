#include "Scan/Literals.h"

#include "Scan/Constants.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::scan {
namespace {

using llvm::StringRef;
using Glyphs = std::vector<Glyph>;

bool isNameCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

StringRef prefixOf(StringRef Literal) {
  return Literal.take_until([](char C) { return C == '"' || C == '\''; });
}

StringRef spellingOf(Tokens Some) {
  return Some.empty()
             ? ""
             : StringRef(Some.front().Text.begin(),
                         Some.back().Text.end() - Some.front().Text.begin());
}

Glyphs decode(StringRef Literal) {
  const StringRef Prefix = prefixOf(Literal);
  StringRef Rest = Literal.drop_front(Prefix.size());
  // C++ has a tag and parentheses in a raw string.
  const StringRef Tag = Rest.substr(1).split('(').first;
  const bool HasTag =
      Prefix.ends_with("R") && Rest.ends_with((")" + Tag + "\"").str());
  const size_t Quote =
      HasTag ? Tag.size() + 2
      : Rest.size() >= 6 && Rest.starts_with(std::string(3, Rest.front())) ? 3
                                                                           : 1;
  Rest = Rest.slice(Quote, Rest.size() - Quote);
  Glyphs Made;
  for (size_t I = 0; I < Rest.size(); ++I) {
    const char *At = Rest.data() + I;
    const size_t Kind = Rest[I] == '\\' && I + 1 < Rest.size() &&
                                !Prefix.contains_insensitive('r')
                            ? StringRef("ntr0\\\"'\n").find(Rest[I + 1])
                            : StringRef::npos;
    if (Kind == StringRef::npos)
      Made.push_back({Rest[I], At});
    else if (Rest[++I] != '\n')
      Made.push_back({"\n   \\\"'"[Kind], At});
  }
  return Made;
}

class Joiner {
public:
  Joiner(Tokens All, const Constants &Names, bool IsPython)
      : All(All), Names(Names), IsPython(IsPython) {
    const auto Mentions = [&](StringRef Word) {
      return llvm::any_of(All,
                          [&](const Token &Each) { return Each.Text == Word; });
    };
    HasTemplates = IsPython && Mentions("Template");
    HasFormat = IsPython && Mentions("format");
  }

  /// From the literal at \p Index, which then is that of the last.
  JoinedString join(size_t &Index) {
    const size_t First = Index;
    Made = {};
    for (bool GoesOn = true; GoesOn; GoesOn = passGlue(First, Index)) {
      const Glyphs Own = decode(All[Index].Text);
      if (IsPython && prefixOf(All[Index].Text).contains_insensitive('f'))
        fill(Own, {.Braces = true, .Evaluates = true});
      else
        llvm::append_range(Made.Glyphs, Own);
    }
    const Style How = styleOf(First, Index);
    fill(std::exchange(Made.Glyphs, {}), How);
    return std::move(Made);
  }

private:
  /// Which placeholders a string has.
  struct Style {
    bool Percents = false;
    bool Braces = false;
    /// `$name`, `${name}` and `{{ name }}`.
    bool Template = false;
    /// Its fields are expressions, and not keywords.
    bool Evaluates = false;
    std::vector<Tokens> Operands;
  };

  void put(const Constant &Value, StringRef Expression, const char *At) {
    std::string Text = Value.Text.value_or(
        "$" + Expression.trim().take_while(isNameCharacter).str());
    if (!Value.Text)
      Made.Unknowns.push_back(Expression.trim().str());
    for (const char C : Text)
      Made.Glyphs.push_back({C, At});
  }

  /// The bracket that is open at \p Index, within its statement.
  std::optional<size_t> openerAround(size_t Index) const {
    for (int Depth = 0; Index > 0;) {
      const Token &Before = All[--Index];
      if (Before.Text == ";" || Before.Is == Token::Newline)
        break;
      Depth += Before.closes() - Before.opens();
      if (Depth < 0)
        return Index;
    }
    return std::nullopt;
  }

  /// Moves \p Index to the next literal, if that continues the string.
  bool passGlue(size_t First, size_t &Index) {
    size_t End = Index + 1;
    for (; End < All.size() && All[End].Is != Token::String; ++End) {
      if (All[End].Text == "(" && End > Index + 1 &&
          All[End - 1].Text != "append")
        End = closerOf(All, End);
      constexpr size_t MostTokens = 40;
      if (End > Index + MostTokens)
        return false;
    }
    if (End >= All.size())
      return false;
    Tokens Gap = All.slice(Index + 1, End - Index - 1);
    const auto IsPlus = [](const Token &Each) {
      return Each.Text == "+" || Each.Text == "<<";
    };
    const auto Ends = [](const Token &Each) {
      return Each.Text == ";" || Each.Is == Token::Newline;
    };
    const char *At = All[Index].Text.end();
    if (Gap.size() >= 4 && IsPlus(Gap[0]) &&
        Gap[Gap[1].Text == "std" ? 3 : 1].Text == "endl") {
      Made.Glyphs.push_back({'\n', At});
      Gap = Gap.drop_front(Gap[1].Text == "std" ? 4 : 2);
    }
    // The lines of an array, and `text += "..."` after another.
    const std::optional<size_t> Opener = Gap.size() == 1 && Gap[0].Text == ","
                                             ? openerAround(First)
                                             : std::nullopt;
    const bool IsList =
        Opener && All[*Opener].Text != "(" && textAt(All, End + 1) != ":";
    const bool Appends = Gap.size() == 3 && Ends(Gap[0]) &&
                         (Gap[2].Text == "+=" || Gap[2].Text == "<<") &&
                         Gap[1].Text == ownerOf(First);
    if (IsList && IsPython)
      Made.Glyphs.push_back({'\n', At});
    if (!Gap.empty() && !IsList && !Appends &&
        !(Gap.size() == 1 && IsPlus(Gap[0]))) {
      const bool IsJoined =
          Gap.size() > 2 && IsPlus(Gap.front()) && IsPlus(Gap.back());
      if (IsJoined)
        Gap = Gap.drop_front().drop_back();
      // In C, a macro may stand between literals.
      const bool IsMacro =
          !IsPython && Gap[0].Is == Token::Word &&
          (Gap.size() == 1 ||
           (Gap[1].Text == "(" && closerOf(Gap, 1) == Gap.size() - 1));
      if ((!IsJoined && !IsMacro) || expressionAt(Gap, 0).size() != Gap.size())
        return false;
      put(Names.evaluate(Gap), spellingOf(Gap), Gap[0].Text.begin());
    }
    Index = End;
    return true;
  }

  /// The variable that the string at \p First is assigned or appended to.
  StringRef ownerOf(size_t First) const {
    if (textAt(All, First - 1) == "(" && textAt(All, First - 2) == "=")
      --First;
    return llvm::is_contained({"=", "+=", "<<"}, textAt(All, First - 1))
               ? textAt(All, First - 2)
               : "";
  }

  Style styleOf(size_t First, size_t Last) const {
    Style How;
    if (!IsPython) {
      const std::optional<size_t> Call = openerAround(First);
      How.Percents = Call && llvm::is_contained({"sprintf", "snprintf"},
                                                textAt(All, *Call - 1));
      if (How.Percents && textAt(All, Last + 1) == ",")
        How.Operands = itemsOf(All, Last + 1);
      return How;
    }
    // It may be filled in where its variable is used.
    const auto Fills = [&](size_t I) {
      return textAt(All, I + 1) == "%" ||
             (textAt(All, I + 1) == "." && textAt(All, I + 2) == "format");
    };
    if (textAt(All, Last + 1) == ")" && textAt(All, First - 1) == "(" &&
        Fills(Last + 1))
      ++Last;
    if (const StringRef Owner = ownerOf(First); !Owner.empty() && !Fills(Last))
      for (size_t I = Last; I < All.size() && !Fills(Last); ++I)
        if (All[I].Text == Owner && Fills(I))
          Last = I;
    const std::string Text = Made.text();
    How.Percents = Fills(Last) && textAt(All, Last + 1) == "%";
    How.Template = HasTemplates && !Fills(Last);
    How.Braces = Fills(Last) ? !How.Percents
                             : HasFormat && !HasTemplates &&
                                   StringRef(Text).contains("{{");
    const size_t Operand = Last + (How.Percents ? 2 : 3);
    if (Fills(Last))
      How.Operands = textAt(All, Operand) == "("
                         ? itemsOf(All, Operand)
                         : std::vector{expressionAt(All, Operand)};
    return How;
  }

  /// The length of the placeholder that \p Text begins with, and its field.
  static std::pair<size_t, StringRef> placeholderAt(StringRef Text,
                                                    const Style &How) {
    const auto Between = [&](StringRef Open,
                             StringRef Close) -> std::pair<size_t, StringRef> {
      const size_t End = Text.find(Close);
      if (End == StringRef::npos)
        return {};
      return {End + Close.size(), Text.slice(Open.size(), End)};
    };
    if (How.Percents && Text.starts_with("%")) {
      const auto [Length, Field] = Text.starts_with("%(")
                                       ? Between("%(", ")")
                                       : std::pair<size_t, StringRef>(1, "");
      return {std::min(Text.find_first_not_of("0123456789.lz", Length),
                       Text.size() - 1) +
                  1,
              Field};
    }
    if (How.Braces && Text.starts_with("{")) {
      const auto [Length, Field] = Between("{", "}");
      return {Length,
              Field.take_until([](char C) { return C == ':' || C == '!'; })};
    }
    if (How.Template && (Text.starts_with("${") || Text.starts_with("{{")))
      return Between("${", Text.front() == '$' ? "}" : "}}");
    if (const StringRef Name = Text.substr(1).take_while(isNameCharacter);
        How.Template && Text.starts_with("$") && !Name.empty())
      return {Name.size() + 1, Name};
    return {};
  }

  void fill(const Glyphs &Source, const Style &How) {
    const std::string Whole = JoinedString{Source}.text();
    size_t NextOperand = 0;
    for (size_t I = 0; I < Source.size();) {
      const StringRef Rest = StringRef(Whole).substr(I);
      const bool IsEscape =
          (How.Percents && Rest.starts_with("%%")) ||
          (How.Braces && (Rest.starts_with("{{") || Rest.starts_with("}}")));
      const auto [Length, Field] =
          IsEscape ? std::pair<size_t, StringRef>() : placeholderAt(Rest, How);
      if (Length == 0) {
        Made.Glyphs.push_back(Source[I]);
        I += IsEscape ? 2 : 1;
        continue;
      }
      size_t Position = NextOperand;
      if (Field.empty() ? ++NextOperand != 0
                        : !How.Evaluates && !Field.getAsInteger(10, Position)) {
        const Tokens Operand =
            Position < How.Operands.size() ? How.Operands[Position] : Tokens();
        put(Names.evaluate(Operand), spellingOf(Operand), Source[I].At);
      } else if (How.Evaluates) {
        const std::vector<Token> Expression = lexPython(Field.trim());
        put(Names.evaluate(expressionAt(Expression, 0)), Field, Source[I].At);
      } else {
        put(keywordOf(Field.trim(), How), Field, Source[I].At);
      }
      I += Length;
    }
  }

  Constant keywordOf(StringRef Name, const Style &How) const {
    for (const Tokens Operand : How.Operands)
      if (textAt(Operand, 0) == Name && textAt(Operand, 1) == "=")
        return Names.evaluate(Operand.drop_front(2));
    return Names.keyword(Name);
  }

  Tokens All;
  const Constants &Names;
  const bool IsPython;
  bool HasTemplates = false;
  bool HasFormat = false;
  JoinedString Made;
};

} // namespace

std::string JoinedString::text() const {
  std::string Text;
  for (const Glyph &Each : Glyphs)
    Text += Each.Is;
  return Text;
}

std::vector<JoinedString> joinStrings(Tokens All, Tokens Part,
                                      const Constants &Names, bool IsPython) {
  std::vector<JoinedString> Found;
  Joiner Reader(All, Names, IsPython);
  const auto IsBreak = [&](size_t I) {
    return I >= All.size() || All[I].Is == Token::Newline;
  };
  for (size_t I = Part.begin() - All.begin(); All.begin() + I < Part.end(); ++I)
    if (All[I].Is == Token::String &&
        !(IsPython && IsBreak(I - 1) && IsBreak(I + 1)))
      Found.push_back(Reader.join(I));
  return Found;
}

std::optional<std::string> plainTextOf(StringRef Literal) {
  if (prefixOf(Literal).contains_insensitive('f'))
    return std::nullopt;
  return JoinedString{decode(Literal)}.text();
}

} // namespace warplint::scan
