#include "Scan/Embedded.h"

#include "Scan/Constants.h"
#include "Scan/Literals.h"
#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint::scan {
namespace {

using llvm::StringRef;
using Line = llvm::ArrayRef<Glyph>;

/// Writes strings at the places that spell them. A value that is longer than
/// its placeholder moves the rest of its token, or of its line, to the right.
class Layout {
public:
  Layout(const SourceText &File, const char *Start, EmbeddedProgram &Into)
      : File(File), Start(Start), Into(Into) {}

  void add(const JoinedString &String) {
    std::vector<Line> Lines;
    for (Line Rest = String.Glyphs; !Rest.empty();) {
      const Line Whole =
          Rest.take_until([](const Glyph &Each) { return Each.Is == '\n'; });
      Rest = Rest.drop_front(std::min(Whole.size() + 1, Rest.size()));
      if (const Line Code = Whole.drop_while(
              [](const Glyph &Each) { return llvm::isSpace(Each.Is); });
          !Code.empty())
        Lines.push_back(Code);
    }
    for (const auto [Index, Each] : llvm::enumerate(Lines)) {
      const bool IsShared =
          (Column != 0 && placeOf(Each.front()).Line == Row) ||
          (Index + 1 < Lines.size() &&
           placeOf(Lines[Index + 1].front()).Line == placeOf(Each.back()).Line);
      const std::string Text = JoinedString{Each.vec()}.text();
      if (!IsShared)
        write(Each);
      else if (!hoist(Text))
        write(Each.take_front(StringRef(Text).find("//")));
    }
  }

private:
  Span placeOf(const Glyph &Each) const {
    const size_t Offset = Each.At - Start;
    return File.spanOf("", {Offset, Offset});
  }

  /// Turns a directive into a flag.
  bool hoist(StringRef Text) {
    if (!Text.consume_front("#"))
      return false;
    const auto [Keyword, Rest] = llvm::getToken(Text.split("//").first);
    const StringRef Macro = Rest.trim();
    const size_t NameEnd = llvm::getToken(Macro).first.contains('(')
                               ? Macro.find(')') + 1
                               : Macro.find_first_of(" \t");
    if (Keyword == "define")
      Into.Flags.push_back(("-D" + Macro.take_front(NameEnd) + "=" +
                            Macro.substr(NameEnd).trim())
                               .str());
    else if (Keyword == "include")
      Into.Flags.insert(Into.Flags.end(),
                        {"-include", Macro.trim("<>\"").str()});
    return Keyword == "define" || Keyword == "include" || Keyword == "pragma";
  }

  void write(Line Glyphs) {
    const bool IsDirective = !Glyphs.empty() && Glyphs.front().Is == '#';
    const auto Parts = [&](char C) {
      return llvm::isSpace(C) ||
             (!IsDirective && StringRef("()[]{},;").contains(C));
    };
    char Last = ' ';
    for (const Glyph &Each : Glyphs) {
      const Span Where = placeOf(Each);
      for (; Row < Where.Line; ++Row, Column = 0)
        Into.Text += &Each == Glyphs.begin() ? "\n" : "\\\n";
      const size_t Least =
          Column + (&Each == Glyphs.begin() && Column != 0 ? 1 : 0);
      const size_t Padding =
          (Parts(Last) || Parts(Each.Is)) && Last != '\'' && Each.Is != '\''
              ? std::max<size_t>(Where.Column - 1, Least) - Column
              : 0;
      // A backslash that ends a line of the string must still end it.
      if (llvm::isSpace(Each.Is) && Last == '\\')
        continue;
      Into.Text.append(Padding, ' ') += Each.Is;
      Column += Padding + 1;
      Last = Each.Is;
    }
  }

  const SourceText &File;
  const char *Start;
  EmbeddedProgram &Into;
  unsigned Row = 1;
  size_t Column = 0;
};

/// A string that looks like device code.
struct Piece {
  JoinedString String;
  std::vector<KernelHead> Kernels;
  Names Defined;
  Names Words;
};

std::optional<Piece> readPiece(JoinedString String) {
  const std::string Text = String.text();
  if (StringRef(Text).find_first_of("{#;") == StringRef::npos)
    return std::nullopt;
  const std::vector<Token> Code = lexCxx(Text);
  Piece Made{std::move(String), findKernelHeads(Code),
             outlineCxx(Code).Defined};
  for (const Token &Each : Code)
    if (Each.Is == Token::Word)
      Made.Words.emplace(Each.Text);
  if (Made.Kernels.empty() && !StringRef(Text).contains("#define") &&
      llvm::none_of(Made.Words, [](StringRef Word) {
        return llvm::is_contained({"typedef", "struct", "return", "void",
                                   "__device__", "__constant", "constant"},
                                  Word);
      }))
    return std::nullopt;
  return Made;
}

/// \p Main, after the earlier pieces with no kernel that define what it uses.
std::vector<const Piece *> withHelpers(const Piece &Main,
                                       llvm::ArrayRef<Piece> Earlier) {
  std::vector<const Piece *> Chosen = {&Main};
  Names Defined = Main.Defined;
  Names Used = Main.Words;
  for (const Piece &Each : llvm::reverse(Earlier))
    if (Each.Kernels.empty() &&
        llvm::any_of(Each.Defined, [&](const std::string &Name) {
          return Used.contains(Name) && !Defined.contains(Name);
        })) {
      Chosen.insert(Chosen.begin(), &Each);
      Defined.insert(Each.Defined.begin(), Each.Defined.end());
      Used.insert(Each.Words.begin(), Each.Words.end());
    }
  return Chosen;
}

/// As closerOf(), for a macro's arguments, whose braces need not match.
size_t endOfArguments(Tokens All, size_t At) {
  for (int Depth = 0; At < All.size(); ++At) {
    Depth += (All[At].Text == "(") - (All[At].Text == ")");
    if (Depth == 0)
      break;
  }
  return At;
}

/// Joins `M(...) + "text" + M(...)`, from its first call at \p At. Leaves \p At
/// on its last token.
JoinedString joinStringified(Tokens All, size_t &At) {
  const StringRef Macro = All[At].Text;
  JoinedString Made;
  for (;; At += 2) {
    if (All[At].Is == Token::String) {
      const std::string Text = plainTextOf(All[At].Text).value_or("");
      const char *Place = All[At].Text.begin();
      if (Text.starts_with('#'))
        Made.Glyphs.push_back({'\n', Place});
      for (const char Each : Text)
        Made.Glyphs.push_back({Each, ++Place});
      if (Text.starts_with('#'))
        Made.Glyphs.push_back({'\n', Place});
    } else {
      const char *Place = All[At + 1].Text.end();
      At = endOfArguments(All, At + 1);
      for (; Place < All[At].Text.begin(); ++Place)
        Made.Glyphs.push_back({*Place, Place});
    }
    if (textAt(All, At + 1) != "+" || At + 2 == All.size() ||
        (All[At + 2].Is != Token::String &&
         (All[At + 2].Text != Macro || textAt(All, At + 3) != "(" ||
          endOfArguments(All, At + 3) == All.size())))
      return Made;
  }
}

std::vector<JoinedString> stringifiedKernels(Tokens All) {
  std::vector<JoinedString> Found;
  size_t At = 0;
  for (const KernelHead &Head : findKernelHeads(All)) {
    const auto Brackets =
        Head.At < At ? std::nullopt : stringifierAround(All, Head);
    if (!Brackets)
      continue;
    // The kernel may be in a later part of a sum.
    for (const size_t Own = Brackets->first - 1; At <= Own; ++At) {
      if (All[At].Text != All[Own].Text || textAt(All, At + 1) != "(" ||
          endOfArguments(All, At + 1) == All.size())
        continue;
      JoinedString Whole = joinStringified(All, At);
      if (At > Own)
        Found.push_back(std::move(Whole));
    }
  }
  return Found;
}

} // namespace

std::optional<std::pair<size_t, size_t>>
stringifierAround(Tokens All, const KernelHead &Head) {
  if (All[Head.At].InDirective)
    return std::nullopt;
  for (size_t I = Head.At, Depth = 0; I-- > 1;) {
    Depth += All[I].Text == ")";
    if (All[I].Text != "(" || Depth-- != 0)
      continue;
    const size_t Closer = endOfArguments(All, I);
    const StringRef Macro = All[I - 1].Text;
    // It says so by its name or its definition, or is used as strings are.
    bool Stringifies =
        Macro.contains("STR") || Macro.contains_insensitive("stringi") ||
        llvm::is_contained({"=", "+", "return"}, textAt(All, I - 2));
    for (size_t J = 1; J < I && !Stringifies; ++J)
      if (All[J].Text == Macro && All[J - 1].Text == "define")
        Stringifies = textAt(All, closerOf(All, J + 1) + 1) == "#";
    if (!Stringifies || Closer == All.size())
      break;
    return std::pair(I, Closer);
  }
  return std::nullopt;
}

std::vector<EmbeddedProgram> findEmbeddedPrograms(StringRef Text, Tokens All,
                                                  bool IsPython) {
  const Constants Names(All, IsPython);
  std::vector<JoinedString> Strings = joinStrings(All, All, Names, IsPython);
  std::erase_if(Strings,
                [](const JoinedString &Each) { return Each.Glyphs.empty(); });
  for (JoinedString &Whole :
       IsPython ? std::vector<JoinedString>() : stringifiedKernels(All)) {
    std::erase_if(Strings, [&](const JoinedString &Part) {
      return Part.Glyphs.front().At >= Whole.Glyphs.front().At &&
             Part.Glyphs.front().At <= Whole.Glyphs.back().At;
    });
    Strings.push_back(std::move(Whole));
  }
  llvm::sort(Strings, [](const JoinedString &A, const JoinedString &B) {
    return A.Glyphs.front().At < B.Glyphs.front().At;
  });
  std::vector<Piece> Pieces;
  std::multimap<std::string, std::string> Instances;
  for (JoinedString &Each : Strings) {
    const std::string Whole = Each.text();
    if (auto [Name, Arguments] = StringRef(Whole).split('<');
        Each.Unknowns.empty() && Arguments.consume_back(">"))
      Instances.emplace(Name.ltrim('&'), Arguments);
    if (std::optional<Piece> Code = readPiece(std::move(Each)))
      Pieces.push_back(std::move(*Code));
  }

  const SourceText File(Text.str());
  const auto Mentions = [&](StringRef Start) {
    return llvm::any_of(All, [&](const Token &Each) {
      return Each.Is == Token::Word && Each.Text.starts_with(Start);
    });
  };
  std::vector<EmbeddedProgram> Programs;
  for (const auto [Index, Main] : llvm::enumerate(Pieces)) {
    if (Main.Kernels.empty())
      continue;
    const size_t Offset = Main.String.Glyphs.front().At - Text.data();
    EmbeddedProgram &Made = Programs.emplace_back(
        EmbeddedProgram{.Lang = Main.Kernels.front().Lang,
                        .Instantiations = Instances,
                        .Line = File.spanOf("", {Offset, Offset}).Line});
    for (const KernelHead &Head : Main.Kernels)
      Made.Kernels.insert(Head.Name);
    // What these two put before the source.
    if (Made.Lang == Language::Cuda && Mentions("hiprtc")) {
      Made.Lang = Language::Hip;
      Made.Flags = {"-include", "hip/hip_runtime.h"};
    } else if (Made.Lang == Language::Cuda && Mentions("load_inline")) {
      Made.Flags = {"-include", "torch/types.h", "-include", "cuda.h"};
    }
    Layout Page(File, Text.begin(), Made);
    for (const Piece *Each :
         withHelpers(Main, llvm::ArrayRef(Pieces).take_front(Index))) {
      Page.add(Each->String);
      llvm::append_range(Made.Unknowns, Each->String.Unknowns);
    }
    Made.Text += '\n';
    for (const Piece &Later : llvm::drop_begin(Pieces, Index + 1))
      if (!Later.Words.contains("return") && !Later.Words.contains("void") &&
          llvm::any_of(Later.Defined, [&](const std::string &Name) {
            return Main.Words.contains(Name) && !Main.Defined.contains(Name);
          }))
        Made.Prelude += Later.String.text() + "\n";
  }
  return Programs;
}

} // namespace warplint::scan
