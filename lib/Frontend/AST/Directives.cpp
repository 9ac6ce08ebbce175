// The `// warplint: ...` comments above a kernel.

#include "AST/Directives.h"

#include "AST/SourceSpans.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
namespace {

constexpr llvm::StringLiteral Blanks = " \t\r";

/// Where the line that \p Text ends in begins.
size_t lastLineStart(StringRef Text) { return Text.rfind('\n') + 1; }

/// Where the comment begins that ends \p Text and has its lines to itself.
std::optional<size_t> lastCommentStart(StringRef Text) {
  const StringRef Line = Text.substr(lastLineStart(Text)).trim(Blanks);
  if (Line.starts_with("//"))
    return Line.data() - Text.data();
  if (!Line.ends_with("*/"))
    return std::nullopt;
  const size_t Start = Text.rfind("/*");
  if (Start == StringRef::npos)
    return std::nullopt;
  const StringRef Before =
      Text.slice(lastLineStart(Text.take_front(Start)), Start).trim(Blanks);
  return Before.empty() || Before.ends_with("*/") ? std::optional(Start)
                                                  : std::nullopt;
}

/// `extern "C"` and attributes may have lines of their own above the range that
/// Clang gives a declaration.
bool beginsDeclaration(StringRef Line) {
  Line = Line.trim(Blanks);
  return (Line.starts_with("extern \"C\"") || Line.starts_with("__") ||
          Line.starts_with("[[")) &&
         Line.find_first_of(";{}") == StringRef::npos;
}

/// Where the block of comments begins that lies directly above \p Offset.
size_t blockStart(StringRef Buffer, size_t Offset) {
  StringRef Above = Buffer.take_front(lastLineStart(Buffer.take_front(Offset)));
  size_t Start = Above.size();
  while (!(Above = Above.rtrim(Blanks)).empty()) {
    Above.consume_back("\n");
    if (const std::optional<size_t> Comment = lastCommentStart(Above))
      Start = *Comment;
    else if (beginsDeclaration(Above.substr(lastLineStart(Above))))
      Start = lastLineStart(Above);
    else
      break;
    Above = Above.take_front(Start);
  }
  return Start;
}

/// The lines of the comments in \p Text, without their markers.
SmallVector<StringRef> commentLines(StringRef Text) {
  SmallVector<StringRef> Lines;
  while (!Text.empty()) {
    StringRef Comment;
    if (Text.consume_front("//"))
      std::tie(Comment, Text) = Text.split('\n');
    else if (Text.consume_front("/*"))
      std::tie(Comment, Text) = Text.split("*/");
    else
      Text = Text.drop_front();
    Comment.split(Lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  }
  return Lines;
}

} // namespace

std::vector<Directive> directivesAbove(const FunctionDecl &Kernel,
                                       const SourceSpans &Spans) {
  const SourceManager &Sources = Kernel.getASTContext().getSourceManager();
  const Decl *Whole = Kernel.getDescribedFunctionTemplate();
  if (!Whole)
    Whole = &Kernel;
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Whole->getBeginLoc());
  const auto [NameFile, Name] =
      Sources.getDecomposedExpansionLoc(Kernel.getLocation());
  const StringRef Buffer = Sources.getBufferData(File);
  StringRef Text =
      Buffer.slice(blockStart(Buffer, Begin), NameFile == File ? Name : Begin);
  // What precedes on the same line may be another kernel, with its own
  // comments.
  if (Buffer.slice(lastLineStart(Buffer.take_front(Begin)), Begin)
          .contains('}'))
    Text = {};

  std::vector<Directive> Found;
  for (StringRef Line : commentLines(Text)) {
    Line = Line.ltrim(" \t/*!");
    if (!Line.consume_front("warplint:"))
      continue;
    Line = Line.trim(Blanks);
    Span Where =
        Spans.at(Sources.getComposedLoc(File, Line.data() - Buffer.data()));
    Where.EndColumn += Line.size();
    Found.push_back({Where, Line.str()});
  }
  return Found;
}

} // namespace warplint
