#include "Recovery/StdHeaders.h"

#include "Parse/Prefix.h"
#include "Parse/Preludes.h"
#include "warplint/Cache/Inputs.h"
#include "warplint/Frontend/BuiltinHeaders.h"
#include "warplint/Support/Paths.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

bool bringsStrings(StringRef Name) {
  return Name.starts_with("thrust/") ||
         is_contained({"complex", "fstream", "iomanip", "iostream", "ostream",
                       "random", "sstream", "stdexcept", "string"},
                      Name);
}

/// Looks at the first few of the user's headers, the nearest first.
bool includesStrings(const CompileRequest &Request, const ParseOptions &Options,
                     InputLog &Inputs) {
  constexpr size_t MostFiles = 16;
  std::vector<StringRef> Folders = {""};
  for (ArrayRef<std::string> Rest = Options.Flags.Kept; Rest.size() > 1;)
    if (is_contained({"-I", "-isystem", "-iquote"},
                     StringRef(Rest.consume_front())))
      Folders.emplace_back(Rest.front());
  std::vector<std::string> Paths = {Request.Path};
  for (size_t Next = 0; Next < Paths.size(); ++Next) {
    const std::string Path = Paths[Next];
    const std::string Text =
        expectedToOptional(readSource(Path, Options.Texts, Inputs))
            .value_or("");
    const std::vector<StringRef> Names = leadingIncludes(Text);
    if (any_of(Names, bringsStrings))
      return true;
    Folders.front() = sys::path::parent_path(Path);
    for (const StringRef Name : Names) {
      if (Paths.size() == MostFiles || !Name.contains('.') ||
          isBuiltinOrToolkitHeader(Name))
        continue;
      const auto Home = find_if(Folders, [&](StringRef Folder) {
        return Inputs.ask(Question::Type, absolutePath(Name, Folder)) == "file";
      });
      if (Home != Folders.end() &&
          !is_contained(Paths, absolutePath(Name, *Home)))
        Paths.push_back(absolutePath(Name, *Home));
    }
  }
  return false;
}

bool showsTooLittle(const ParseError &Error) {
  const StringRef Message = Error.Message;
  return Message.contains("'std'") || Message.contains("'std::") ||
         Message.contains("operator new");
}

/// A name of the user's may clash with one of a header that they never include.
bool showsTooMuch(const ParseError &Error,
                  const clang::SourceManager &Sources) {
  const StringRef Message = Error.Message;
  return Message.contains("ambiguous") || Message.contains("redefinition") ||
         Message.contains("conflict") ||
         (Error.Loc.isValid() &&
          Sources.getFilename(Sources.getSpellingLoc(Error.Loc))
              .starts_with(SystemRoot));
}

} // namespace

StdHeaders foreseeStdHeaders(const CompileRequest &Request,
                             const ParseOptions &Options, InputLog &Inputs) {
  if (Request.Lang == Language::OpenCL || !Options.Toolkit.empty())
    return StdHeaders::None;
  // It pays only if it is precompiled.
  if (findPrelude(Request,
                  {.Flags = Options.Flags,
                   .Std = StdHeaders::Common,
                   .SystemBodies = Options.SystemBodies},
                  Inputs) &&
      includesStrings(Request, Options, Inputs))
    return StdHeaders::Common;
  return StringRef(Options.Texts.at(Request.Path)).contains("std::")
             ? StdHeaders::Implicit
             : StdHeaders::None;
}

bool reviseStdHeaders(const ParsedFile &File, ParseOptions &Options) {
  const bool IsWrong =
      File.context().getLangOpts().CUDA && Options.Toolkit.empty() &&
      Options.Std != StdHeaders::Implicit &&
      any_of(File.log().Errors, [&](const ParseError &Error) {
        return Options.Std == StdHeaders::None
                   ? showsTooLittle(Error)
                   : showsTooMuch(Error, File.context().getSourceManager());
      });
  if (IsWrong)
    Options.Std = StdHeaders::Implicit;
  return IsWrong;
}

} // namespace warplint
