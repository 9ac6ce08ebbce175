// Parses a file, and wins back what stock Clang would refuse or lose.

#include "Recovery/Recovery.h"

#include "AST/LibraryKernels.h"
#include "AST/SystemCode.h"
#include "Parse/Prefix.h"
#include "Recovery/Dialect.h"
#include "Recovery/Overwrite.h"
#include "Recovery/StdHeaders.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {
namespace {

/// Clang drops a launch, shape and all, if one operand does not parse. It keeps
/// one whose operand calls an undeclared function, so the next parse sees that.
class OperandMasks {
public:
  /// Whether there was a new operand to mask.
  bool apply(const ParsedFile &File, ParseOptions &Options) {
    const SourceManager &Sources = File.context().getSourceManager();
    const size_t NumBefore = Hidden.size();
    for (const SourceRange Operand : File.log().LaunchOperands) {
      const CharSourceRange Chars =
          Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Operand),
                                   Sources, File.context().getLangOpts());
      const auto Cause =
          llvm::find_if(File.log().Errors, [&](const ParseError &Error) {
            return Error.Loc.isValid() && Error.Requests.empty() &&
                   Sources.isPointWithin(Error.Loc, Operand.getBegin(),
                                         Operand.getEnd());
          });
      if (Chars.isInvalid() || Cause == File.log().Errors.end() ||
          Hidden.contains(placeOf(Chars.getBegin(), Sources)))
        continue;
      std::string Mask =
          Lexer::getSourceText(Chars, Sources, File.context().getLangOpts())
              .str();
      for (char &C : Mask)
        C = StringRef("\r\n\\").contains(C) ? C : ' ';
      Mask.front() = '$';
      if (overwrite(Chars.getBegin(), Mask, Sources, Options.Texts))
        Hidden[placeOf(Chars.getBegin(), Sources)] = {Cause->Message,
                                                      Cause->Missing};
    }
    if (NumBefore == 0 && !Hidden.empty())
      Options.Flags.Kept.emplace_back("-D$=__warplint_masked()");
    return Hidden.size() > NumBefore;
  }

  /// Has the error at each mask say what the operand's did.
  void restoreErrors(ParsedFile &File) const {
    const SourceManager &Sources = File.context().getSourceManager();
    for (ParseError &Error : File.log().Errors)
      if (Error.Missing == "__warplint_masked")
        if (const auto Found = Hidden.find(placeOf(Error.Loc, Sources));
            Found != Hidden.end())
          std::tie(Error.Message, Error.Missing) = Found->second;
  }

private:
  using Place = std::pair<std::string, unsigned>;

  static Place placeOf(SourceLocation Loc, const SourceManager &Sources) {
    Loc = Sources.getFileLoc(Loc);
    return {Sources.getFilename(Loc).str(), Sources.getFileOffset(Loc)};
  }

  /// Message and Missing of the errors that are masked.
  std::map<Place, std::pair<std::string, std::string>> Hidden;
};

/// Settles the standard: C++20 if \p File then has fewer errors.
bool tryCxx20(const CompileRequest &Request, ParseOptions &Options,
              const CompileEnvironment &Env,
              std::unique_ptr<ParsedFile> &File) {
  Options.Flags.HasStandard = true;
  ParseOptions Newer = Options;
  Newer.Flags.Kept.emplace_back("-std=gnu++20");
  auto Other = llvm::expectedToOptional(ParsedFile::parse(Request, Newer, Env));
  if (!Other || (*Other)->log().Errors.size() >= File->log().Errors.size())
    return false;
  File = std::move(*Other);
  Options = std::move(Newer);
  return true;
}

} // namespace

Expected<RecoveredFile> parseAndRecover(const CompileRequest &Request,
                                        ParseOptions Options,
                                        const CompileEnvironment &Env) {
  // A remedy may bring the parser to code that needs another.
  constexpr unsigned MaxParses = 5;
  RecoveredFile Result;
  Dialect Nvcc;
  OperandMasks Masks;
  if (Request.Lang != Language::OpenCL && !Options.Flags.HasStandard &&
      llvm::any_of(leadingIncludes(Options.Texts[Request.Path]),
                   [](StringRef Name) {
                     return llvm::is_contained(
                         {"concepts", "numbers", "ranges", "span"}, Name);
                   })) {
    Result.NeededCxx20 = Options.Flags.HasStandard = true;
    Options.Flags.Kept.emplace_back("-std=gnu++20");
  }
  Options.Std = foreseeStdHeaders(Request, Options, Env.Inputs);
  for (unsigned Pass = 1;; ++Pass) {
    do {
      Result.File.reset();
      if (llvm::Error Failure =
              ParsedFile::parse(Request, Options, Env).moveInto(Result.File))
        return Failure;
    } while (reviseStdHeaders(*Result.File, Options));
    if (Request.Lang != Language::OpenCL && !Options.Flags.HasStandard &&
        suggestsCxx20(*Result.File))
      Result.NeededCxx20 = tryCxx20(Request, Options, Env, Result.File);
    if (Pass == MaxParses || Request.Lang == Language::OpenCL)
      break;
    ASTContext &Context = Result.File->context();
    bool Again = Nvcc.adapt(*Result.File, Options);
    for (const ParseError &Error : Result.File->log().Errors)
      if (Error.Id == diag::err_cuda_device_kernel_launch_require_rdc)
        Again = Options.DeviceLaunches = true;
    if (Pass == 1) {
      Result.Wanted =
          appendInstantiations(Context, Request, Options.Texts[Request.Path]);
      Again |= !Result.Wanted.empty();
    }
    if (!Options.SystemBodies &&
        (mayNeedSkippedBodies(Context) || givesCodeToLibrary(Context)))
      Again = Options.SystemBodies = true;
    Again |= Masks.apply(*Result.File, Options);
    if (!Again)
      break;
  }
  Nvcc.finish(*Result.File);
  if (!Result.File->log().Errors.empty())
    instantiateBrokenLaunches(Result.File->sema());
  Masks.restoreErrors(*Result.File);
  return Result;
}

} // namespace warplint
