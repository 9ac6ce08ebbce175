// Colours need only a rough idea of tokens: a wrong guess costs a colour, never
// a character.

#include "Html/Code.h"

#include "Html/Templates.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <fmt/format.h>

namespace warplint::html {
namespace {

using llvm::StringRef;

constexpr char Plain = ' ';
constexpr char Comment = 'c';
constexpr char Literal = 'l';
constexpr char Keyword = 'k';
constexpr char Builtin = 'b';

bool isWordByte(char C) { return llvm::isAlnum(C) || C == '_'; }

char kindOfWord(StringRef Word) {
  static const llvm::StringSet<> Keywords(
      llvm::from_range,
      llvm::split(
          "auto bool break case char class const constexpr continue default do "
          "double else enum extern false float for global goto half if inline "
          "int "
          "kernel local long nullptr reinterpret_cast return short signed "
          "size_t "
          "sizeof static static_cast struct switch template true typedef "
          "typename "
          "uint union unsigned using void volatile while",
          ' '));
  static const llvm::StringSet<> Builtins(
      llvm::from_range,
      llvm::split(
          "barrier blockDim blockIdx get_global_id get_group_id get_local_id "
          "get_local_size gridDim threadIdx warpSize",
          ' '));
  if (Word.starts_with("__") || Builtins.contains(Word))
    return Builtin;
  return Word.starts_with("#") || Keywords.contains(Word) ? Keyword : Plain;
}

/// The kind and the length of the token that \p Rest starts with.
std::pair<char, size_t> lexToken(StringRef Rest, bool &InComment) {
  if (InComment || Rest.starts_with("/*")) {
    const size_t End = Rest.find("*/", InComment ? 0 : 2);
    InComment = End == StringRef::npos;
    return {Comment, InComment ? Rest.size() : End + 2};
  }
  if (Rest.starts_with("//"))
    return {Comment, Rest.size()};
  const char First = Rest.front();
  size_t End = 1;
  if (First == '"' || First == '\'') {
    while (End < Rest.size() && Rest[End] != First)
      End += Rest[End] == '\\' ? 2 : 1;
    return {Literal, std::min(End + 1, Rest.size())};
  }
  if (!isWordByte(First) && First != '#')
    return {Plain, 1};
  const bool IsNumber = llvm::isDigit(First);
  while (End < Rest.size() &&
         (isWordByte(Rest[End]) ||
          (IsNumber && (Rest[End] == '.' || Rest[End] == '\''))))
    ++End;
  return {IsNumber ? Literal : kindOfWord(Rest.take_front(End)), End};
}

std::string drawInsertion(StringRef Text) {
  std::vector<std::string> Lines;
  for (const StringRef Line : llvm::split(Text, '\n'))
    Lines.push_back(escape(Line.rtrim('\r')));
  return Text.empty() ? "" : "<ins>" + llvm::join(Lines, "<br>") + "</ins>";
}

} // namespace

const std::vector<std::string> &CodeDrawer::kindsOf(const std::string &File) {
  const auto [Entry, IsNew] = Kinds.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  bool InComment = false;
  for (const StringRef Line : Sources.of(File)) {
    std::string &Out = Entry->second.emplace_back();
    while (Out.size() < Line.size()) {
      const auto [Kind, Length] =
          lexToken(Line.drop_front(Out.size()), InComment);
      Out.append(Length, Kind);
    }
  }
  return Entry->second;
}

bool CodeDrawer::has(const std::string &File, unsigned Line) {
  return Sources.has(Span::at(File, Line, 1));
}

std::string CodeDrawer::draw(const std::string &File, unsigned Line,
                             llvm::ArrayRef<Underline> Underlines,
                             llvm::ArrayRef<Edit> Edits) {
  constexpr size_t MostBytes = 600;
  if (!has(File, Line))
    return "";
  const std::string &Text = Sources.of(File)[Line - 1];
  const std::string &Kind = kindsOf(File)[Line - 1];
  const size_t Indent = Text.find_first_not_of(" \t");

  std::string Markup;
  std::string Run;
  std::string RunClass;
  auto EndRun = [&] {
    if (!Run.empty())
      Markup += RunClass.empty() ? escape(Run)
                                 : fmt::format("<i class=\"{}\">{}</i>",
                                               RunClass, escape(Run));
    Run.clear();
  };
  std::vector<Glyph> Glyphs = toGlyphs(StringRef(Text).take_front(MostBytes));
  // An insertion may follow the last character.
  Glyphs.push_back(
      {std::min(Text.size(), MostBytes), Text.size() > MostBytes ? "…" : ""});
  Span Here = Span::at(File, Line, 1);
  for (const Glyph &Next : Glyphs) {
    Here.Column = Next.ByteOffset + 1;
    auto Covers = [&](const Span &Range) {
      const std::pair At(Line, Here.Column);
      return std::pair(Range.Line, Range.Column) <= At &&
             At < std::pair(Range.EndLine, Range.EndColumn) &&
             Range.File == File;
    };
    std::string Class = StringRef(Kind).substr(Next.ByteOffset, 1).trim().str();
    std::optional<Severity> Level;
    for (const Underline &Each : Underlines)
      if (Next.ByteOffset >= Indent && Covers(Each.Where))
        Level = std::max(Level, std::optional(Each.Level));
    if (Level)
      Class += fmt::format(" mark {}", nameOf(*Level));
    for (const Edit &Change : Edits) {
      if (Covers(Change.Where))
        Class = "gone";
      if (Change.Where.Line == Line && Change.Where.Column == Here.Column &&
          Change.Where.File == File) {
        EndRun();
        Markup += drawInsertion(Change.Text);
      }
    }
    if (Class != RunClass)
      EndRun();
    RunClass = std::move(Class);
    Run += Next.Text;
  }
  EndRun();
  return Markup;
}

std::pair<unsigned, unsigned> CodeDrawer::extentOf(const Span &Name) {
  constexpr unsigned MostLines = 1500;
  constexpr unsigned MostLinesAbove = 4;
  const std::vector<std::string> &Lines = Sources.of(Name.File);
  if (!Sources.has(Name))
    return {Name.Line, Name.Line};

  // `template <...>` and attributes often have lines of their own.
  unsigned First = Name.Line;
  for (; First > 1 && Name.Line - First < MostLinesAbove; --First) {
    const StringRef Above = StringRef(Lines[First - 2]).trim();
    if (Above.empty() || Above.find_first_of("#/;{}") != StringRef::npos)
      break;
  }

  const std::vector<std::string> &Kind = kindsOf(Name.File);
  const unsigned End = std::min<size_t>(Lines.size(), Name.Line + MostLines);
  unsigned Depth = 0;
  for (unsigned Line = Name.Line; Line <= End; ++Line) {
    const std::string &Text = Lines[Line - 1];
    for (size_t I = Line == Name.Line ? Name.Column : 0; I < Text.size(); ++I) {
      if (Kind[Line - 1][I] != Plain)
        continue;
      if (Text[I] == '{')
        ++Depth;
      else if (Depth == 0 && (Text[I] == ';' || Text[I] == '}'))
        return {Name.Line, Name.Line};
      else if (Text[I] == '}' && --Depth == 0)
        return {First, Line};
    }
  }
  return {Name.Line, Name.Line};
}

} // namespace warplint::html
