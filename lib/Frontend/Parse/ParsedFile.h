// One run of Clang's parser, which goes on past every error and keeps its AST.

#ifndef WARPLINT_FRONTEND_PARSE_PARSEDFILE_H
#define WARPLINT_FRONTEND_PARSE_PARSEDFILE_H

#include "Parse/ParseLog.h"
#include "Setup/Invocation.h"
#include "warplint/Frontend/CompileEnvironment.h"

namespace clang {
class ASTContext;
class CompilerInstance;
class FrontendAction;
class Sema;
} // namespace clang

namespace warplint {

class Preamble;

class ParsedFile {
public:
  /// Fails only if Clang could not start.
  static llvm::Expected<std::unique_ptr<ParsedFile>>
  parse(const CompileRequest &Request, const ParseOptions &Options,
        const CompileEnvironment &Env);
  /// The parse itself, of all that \p Head does not hold already.
  static llvm::Expected<std::unique_ptr<ParsedFile>>
  run(const CompileRequest &Request, const ParseOptions &Options,
      InputLog &Inputs, std::unique_ptr<clang::FrontendAction> Action,
      std::unique_ptr<Preamble> Head);
  ~ParsedFile();

  clang::CompilerInstance &compiler() const { return *Compiler; }
  clang::ASTContext &context() const;
  clang::Sema &sema() const;
  const ParseLog &log() const { return Log; }
  ParseLog &log() { return Log; }
  const std::vector<std::string> &command() const { return Command; }

  /// The `#include` that brought in the file that \p Loc is in.
  clang::SourceLocation includeOf(clang::SourceLocation Loc) const;

private:
  ParsedFile();

  std::vector<std::string> Command;
  ParseLog Log;
  std::unique_ptr<Preamble> Head;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Action;
};

} // namespace warplint

#endif
