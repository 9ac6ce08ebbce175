// Parses a file, and wins back what stock Clang would refuse or lose.

#include "Recovery/Recovery.h"

#include "AST/SystemCode.h"
#include "Recovery/InlinePtx.h"
#include "warplint/Support/SourceText.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace warplint {
namespace {

/// Has later parses see \p Text in place of as many bytes at \p Start.
bool overwrite(SourceLocation Start, StringRef Text,
               const SourceManager &Sources, Overlays &Texts) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Start);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry || Entry->getName().starts_with(BuiltinRoot))
    return false;
  SmallString<256> Path = Entry->getName();
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  std::string &Whole =
      Texts.try_emplace(std::string(Path), Sources.getBufferData(File))
          .first->second;
  // The parser's buffer has no byte order mark.
  const size_t Shift = Whole.size() - withoutByteOrderMark(Whole).size();
  Whole.replace(Offset + Shift, Text.size(), Text);
  return true;
}

/// nvcc ignores the constructor of a `__shared__` variable, where Clang gives
/// up on the variable and each use of it. So the next parse is to see an
/// ordinary variable at \p Name, which SharedRestorer then makes shared.
bool hideShared(SourceLocation Name, const SourceManager &Sources,
                Overlays &Texts) {
  constexpr StringRef Keyword = "__shared__";
  static_assert(Keyword.size() == LateSharedMacro.size());
  for (; Name.isValid();
       Name = Name.isMacroID()
                  ? Sources.getImmediateExpansionRange(Name).getBegin()
                  : SourceLocation()) {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
    const StringRef Buffer = Sources.getBufferData(File);
    const size_t At = Buffer.take_front(Offset).rfind(Keyword);
    if (At != StringRef::npos && !Buffer.slice(At, Offset).contains(';'))
      return overwrite(Sources.getComposedLoc(File, At), LateSharedMacro,
                       Sources, Texts);
  }
  return false;
}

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

/// nvcc needs no comma between the operands of inline PTX: `"r"(a) "l"(b)`.
bool separateOperands(SourceLocation Unexpected, const SourceManager &Sources,
                      Overlays &Texts) {
  static const llvm::Regex Gap(R"re(\)[[:space:]]*([ \t])"[=+]?[a-z]" *\()re");
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Unexpected);
  const StringRef Buffer = Sources.getBufferData(File);
  if (!Buffer.substr(Offset).starts_with("\""))
    return false;
  StringRef Rest = Buffer.slice(Buffer.take_front(Offset).rfind(')'),
                                Buffer.find(';', Offset));
  bool Changed = false;
  for (SmallVector<StringRef> Match; Gap.match(Rest, &Match);) {
    const char *Blank = Match[1].data();
    Changed |= overwrite(Sources.getComposedLoc(File, Blank - Buffer.data()),
                         ",", Sources, Texts);
    Rest = Rest.drop_front(Blank - Rest.data());
  }
  return Changed;
}

bool suggestsImplicitStd(const ParseError &Error) {
  const StringRef Message = Error.Message;
  return Message.contains("'std'") || Message.contains("'std::") ||
         Message.contains("operator new");
}

struct SharedRestorer : DynamicRecursiveASTVisitor {
  SharedRestorer() { ShouldVisitTemplateInstantiations = true; }

  bool VisitVarDecl(VarDecl *Variable) override {
    for (const auto *Note : Variable->specific_attrs<AnnotateAttr>())
      if (Note->getAnnotation() == LateSharedAnnotation) {
        restore(*Variable);
        break;
      }
    return true;
  }

  static void restore(VarDecl &Variable) {
    Variable.dropAttr<AnnotateAttr>();
    Variable.dropAttr<CUDADeviceAttr>();
    Variable.addAttr(CUDASharedAttr::CreateImplicit(Variable.getASTContext()));
    if (Variable.hasLocalStorage())
      Variable.setStorageClass(SC_Static);
    Variable.setInit(nullptr);
  }
};

} // namespace

Expected<RecoveredFile> parseAndRecover(const CompileRequest &Request,
                                        ParseOptions Options,
                                        const CompileEnvironment &Env) {
  // A remedy may bring the parser to code that needs another.
  constexpr unsigned MaxParses = 4;
  RecoveredFile Result;
  bool HidShared = false;
  OperandMasks Masks;
  for (unsigned Pass = 1;; ++Pass) {
    Result.File.reset();
    if (llvm::Error Failure =
            ParsedFile::parse(Request, Options, Env).moveInto(Result.File))
      return Failure;
    if (Pass == MaxParses || Request.Lang == Language::OpenCL)
      break;
    ASTContext &Context = Result.File->context();
    bool Again = false;
    for (const ParseError &Error : Result.File->log().Errors) {
      if (Error.Id == diag::err_cuda_device_kernel_launch_require_rdc)
        Again = Options.DeviceLaunches = true;
      if (Options.Toolkit.empty() && !Options.ImplicitStd &&
          suggestsImplicitStd(Error))
        Again = Options.ImplicitStd = true;
      if (Error.Id == diag::err_expected)
        Again |= separateOperands(Error.Loc, Context.getSourceManager(),
                                  Options.Texts);
      if (Error.Id == diag::err_shared_var_init &&
          hideShared(Error.Loc, Context.getSourceManager(), Options.Texts))
        Again = HidShared = true;
    }
    if (Pass == 1) {
      Result.Wanted =
          appendInstantiations(Context, Request, Options.Texts[Request.Path]);
      Again |= !Result.Wanted.empty();
    }
    if (!Options.SystemBodies && mayNeedSkippedBodies(Context))
      Again = Options.SystemBodies = true;
    Again |= Masks.apply(*Result.File, Options);
    if (!Again)
      break;
  }
  if (!Result.File->log().Errors.empty())
    instantiateBrokenLaunches(Result.File->sema());
  Masks.restoreErrors(*Result.File);
  escapePtxRegisters(*Result.File);
  if (HidShared) {
    // The variable may be in a system header.
    ASTContext &Context = Result.File->context();
    Context.setTraversalScope({Context.getTranslationUnitDecl()});
    SharedRestorer().TraverseAST(Context);
  }
  return Result;
}

} // namespace warplint
