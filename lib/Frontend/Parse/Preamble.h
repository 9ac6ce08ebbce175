// One precompiled preamble, in use by one parse.

#ifndef WARPLINT_FRONTEND_PARSE_PREAMBLE_H
#define WARPLINT_FRONTEND_PARSE_PREAMBLE_H

#include "Parse/ParseLog.h"
#include "Parse/Prefix.h"
#include "Setup/Invocation.h"
#include "warplint/Cache/Store.h"
#include "warplint/Frontend/CompileEnvironment.h"

namespace clang {
class CompilerInstance;
class SourceManager;
} // namespace clang

namespace warplint {

/// What a parse of a prefix leaves besides Clang's precompiled header.
struct PreambleState {
  /// The instances of the user's templates, as they came into being. Clang
  /// lists them in the order in which they are loaded, so these load first.
  std::vector<clang::Decl *> Instances;
  std::vector<clang::Decl *> UserDeclarations;
  /// Functions with an error that counts only if device code calls them. Clang
  /// does not save such errors.
  std::vector<const clang::Decl *> HostOnlyFunctions;
  std::vector<clang::SourceLocation> UserFileStarts;
  ParseLog Log;
};

struct BuiltPreamble {
  std::string Bytes;
  /// It can be used, and its parse met no error.
  bool IsClean = false;
  /// Every identifier that the parse met, each between two line feeds.
  std::string Names;
};

/// Nothing if the parse could not start, or cannot be repeated.
std::optional<BuiltPreamble> precompile(const CompileRequest &Request,
                                        const ParseOptions &Options);

class Preamble {
public:
  /// The longest that fits, of `Env.Headers`, which is told of those missing;
  /// or else a prelude.
  static std::unique_ptr<Preamble> find(const CompileRequest &Request,
                                        const ParseOptions &Options,
                                        const CompileEnvironment &Env);

  /// Returns \p Files with the preamble's own on top.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  mount(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) const;

  void configure(clang::CompilerInvocation &Invocation) const;

  /// Between loading and parsing, makes \p Log what it was at the prefix's end.
  bool restore(clang::CompilerInstance &Compiler, ParseLog &Log);

  /// Whether the finished parse, which logs to \p Log, has missed an error.
  bool hidesError(clang::CompilerInstance &Compiler, const ParseLog &Log) const;

  llvm::ArrayRef<clang::Decl *> userDeclarations() const {
    return State.UserDeclarations;
  }

  /// Turns a place in the prefix into that place in the main file.
  clang::SourceLocation toMainFile(clang::SourceLocation Loc,
                                   const clang::SourceManager &Sources) const;

private:
  static std::unique_ptr<Preamble> findStored(const CompileRequest &Request,
                                              const ParseOptions &Options,
                                              const CompileEnvironment &Env,
                                              bool HasPrelude);

  Prefix Source;
  std::unique_ptr<llvm::MemoryBuffer> Stored;
  /// The user's macros and forced includes are yet to have their effect.
  bool IsPrelude = false;
  llvm::StringRef Pch;
  std::string EncodedState;
  PreambleState State;
  clang::FileID PrefixFile;
};

} // namespace warplint

#endif
