#include "Recovery/Switches.h"

#include "AST/SourceSpans.h"
#include "AST/SourceWalk.h"
#include "Parse/ParsedFile.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace clang;

namespace warplint {
namespace {

using Words = std::vector<std::string>;

/// The flags that make the first alternative of a condition true. It knows
/// `X`, `defined(X)` and `X == 4`, joined by `&&`.
Words flagsFor(Words Condition, IdentifierTable &Names) {
  llvm::erase_if(Condition, [](StringRef Word) {
    return Word == "(" || Word == ")" || Word == "defined";
  });
  Words Flags;
  for (ArrayRef<std::string> Rest = ArrayRef(Condition).take_until(
           [](StringRef Word) { return Word == "||"; });
       !Rest.empty();) {
    const ArrayRef<std::string> Term =
        Rest.take_until([](StringRef Word) { return Word == "&&"; });
    Rest = Rest.drop_front(std::min(Term.size() + 1, Rest.size()));
    // The others are the compiler's or the device's to define.
    if (Term.empty() || !llvm::isAlpha(Term[0].front()) ||
        StringRef(Term[0]).starts_with("cl_") ||
        Names.get(Term[0]).hadMacroDefinition())
      continue;
    if (Term.size() == 1)
      Flags.push_back("-D" + Term[0]);
    else if (Term.size() == 3 && Term[1] == "==" &&
             llvm::isDigit(Term[2].front()))
      Flags.push_back("-D" + Term[0] + "=" + Term[2]);
  }
  return Flags;
}

class SwitchFinder {
public:
  explicit SwitchFinder(const ParsedFile &File)
      : Context(File.context()), Spans(Context) {
    for (const ParseError &Error : File.log().Errors) {
      Missing.insert(Error.Missing);
      if (Error.Id == diag::err_pp_hash_error)
        Errors.insert(Error.Loc);
    }
  }

  void read(SourceRange Whole) {
    forEachRawToken(Context, Whole, [&](const Token &Next) {
      if (Next.isAtStartOfLine())
        finishLine();
      if (Line.size() == 1)
        Second = Next.getLocation();
      Line.push_back(Lexer::getSpelling(Next, Context.getSourceManager(),
                                        Context.getLangOpts()));
    });
    finishLine();
    Open.clear();
  }

  std::vector<Switch> Found;

private:
  struct Conditional {
    Words Own;
    /// Those of its first branch that has any.
    Words First;
  };

  void finishLine() {
    const Words Done = std::exchange(Line, {});
    if (Done.size() < 2)
      return;
    const StringRef Keyword = Done[0] == "#" ? StringRef(Done[1]) : "";
    if (Keyword.starts_with("if"))
      Open.emplace_back();
    if (Open.empty())
      return;
    Conditional &Inner = Open.back();
    if (Keyword == "endif") {
      Open.pop_back();
    } else if (Keyword.starts_with("if") || Keyword.starts_with("el")) {
      const Words Flags =
          flagsFor({Done.begin() + 2, Done.end()}, Context.Idents);
      Inner.Own = Keyword.ends_with("ndef") ? Words() : Flags;
      if (Inner.First.empty() && !Keyword.ends_with("ndef"))
        Inner.First = Flags;
    } else if (Keyword == "error" && Errors.contains(Second)) {
      add(Inner.First, "");
    } else if (Keyword == "define" && Done.size() > 2 &&
               Missing.contains(Done[2])) {
      addOpen(Done[2]);
    } else if (Done[0] == "typedef" && Done.back() == ";" &&
               Missing.contains(Done[Done.size() - 2])) {
      addOpen(Done[Done.size() - 2]);
    }
  }

  void addOpen(const std::string &Defined) {
    Words Flags;
    for (const Conditional &Each : Open)
      llvm::append_range(Flags, Each.Own);
    add(Flags, Defined);
  }

  void add(const Words &Flags, const std::string &Defined) {
    if (!Flags.empty() && llvm::none_of(Found, [&](const Switch &Earlier) {
          return Earlier.Flags == Flags;
        }))
      Found.push_back({Flags, Defined, Spans.span(Second)});
  }

  ASTContext &Context;
  const SourceSpans Spans;
  std::set<std::string> Missing;
  std::set<SourceLocation> Errors;
  std::vector<Conditional> Open;
  Words Line;
  SourceLocation Second;
};

} // namespace

std::vector<Switch> findSwitches(const ParsedFile &File) {
  // A header that is missing would more likely have chosen.
  if (!File.log().MissingMacroHeader.empty())
    return {};
  SourceManager &Sources = File.context().getSourceManager();
  SwitchFinder Finder(File);
  for (const auto &[Path, IsUsers] : File.log().Files)
    if (const OptionalFileEntryRef Entry =
            IsUsers ? Sources.getFileManager().getOptionalFileRef(Path)
                    : std::nullopt)
      if (const FileID Id = Sources.translateFile(*Entry); Id.isValid())
        Finder.read(
            {Sources.getLocForStartOfFile(Id), Sources.getLocForEndOfFile(Id)});
  return std::move(Finder.Found);
}

} // namespace warplint
