// Clang's source locations, to the spans and text that outlive the AST.

#ifndef WARPLINT_FRONTEND_AST_SOURCESPANS_H
#define WARPLINT_FRONTEND_AST_SOURCESPANS_H

#include "warplint/Support/Span.h"

#include "clang/Basic/SourceLocation.h"

#include <map>
#include <optional>
#include <string>

namespace clang {
class ASTContext;
class LangOptions;
class SourceManager;
} // namespace clang

namespace warplint {

/// Lines are physical (`#line` is ignored), columns count bytes, and line 1
/// starts after a byte order mark. An invalid location gives an empty Span.
class SourceSpans {
public:
  explicit SourceSpans(clang::ASTContext &Context);

  /// The absolute path, with no `.` or `..`, of the file that holds
  /// at(Loc). Empty for built-in and command-line text.
  const std::string &fileName(clang::SourceLocation Loc) const;

  /// Whether \p Loc is expanded in a file that is not a system header.
  bool isUserFile(clang::SourceLocation Loc) const;

  /// The position that debug information gives \p Loc: where a macro's argument
  /// is written, and for a macro's body, where the macro is.
  Span at(clang::SourceLocation Loc) const;

  /// A range of tokens, or one token. Inside a macro this is the argument's
  /// spelling if the whole range lies in one argument, else the expansion.
  Span span(clang::SourceRange Tokens) const;

  /// As span(), but nothing unless the span holds just those tokens.
  std::optional<Span> exactSpan(clang::SourceRange Tokens) const;

  /// The text of span(Tokens) on one line, with no comments.
  std::string text(clang::SourceRange Tokens) const;

  const clang::ASTContext &context() const { return Context; }

private:
  clang::CharSourceRange exactRange(clang::SourceRange Tokens) const;
  clang::CharSourceRange fileRange(clang::SourceRange Tokens) const;
  Span between(clang::CharSourceRange Chars) const;

  const clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  const clang::LangOptions &Options;
  mutable std::map<clang::FileID, std::string> FileNames;
};

} // namespace warplint

#endif
