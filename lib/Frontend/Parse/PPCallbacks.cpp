// Listens to the preprocessor for what a broken parse might lose unnoticed.

#include "Parse/PPCallbacks.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace warplint {
namespace {

/// How the names begin of well-known headers that configure no one's kernels.
constexpr llvm::StringLiteral HostHeaders[] = {
    "aten/",    "benchmark/", "boost/",   "c10/",     "catch2/",    "cblas",
    "conio.h",  "cublas",     "cudnn",    "cufft",    "cufile",     "cupti",
    "curand.h", "cusolver",   "cusparse", "cutensor", "d3d",        "direct.h",
    "egl/",     "fmt/",       "gflags/",  "gl/",      "glad/",      "gles",
    "glfw/",    "glog/",      "glut/",    "gmock/",   "gtest/",     "hdf5",
    "hipblas",  "io.h",       "mkl",      "mpi.h",    "nccl",       "npp",
    "numpy/",   "nvjpeg",     "nvml",     "nvrtc",    "nvtoolsext", "nvtx",
    "omp.h",    "opencv",     "opengl/",  "png.h",    "pybind11/",  "python.h",
    "rocblas",  "sdl",        "spdlog/",  "torch/",   "vulkan/",    "windows.h",
    "x11/",     "zlib.h"};

bool isHostHeader(StringRef Name) {
  return llvm::any_of(HostHeaders, [&](StringRef Start) {
    return Name.starts_with_insensitive(Start);
  });
}

/// Whether a compiler or a command line defines \p Macro, and no header would.
bool isCompilersMacro(StringRef Macro) {
  return Macro.starts_with("_") || Macro == "NDEBUG" || Macro == "WIN32" ||
         Macro == "WIN64" || Macro == "defined" || Macro == "true" ||
         Macro == "false";
}

class HeaderWatcher : public PPCallbacks {
public:
  HeaderWatcher(Preprocessor &PP, ParseLog &Log)
      : PP(PP), Sources(PP.getSourceManager()), Log(Log) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange NameRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      return;
    Log.Errors.push_back({.Id = diag::err_pp_file_not_found,
                          .Loc = NameRange.getBegin(),
                          .Message = ("'" + Name + "' file not found").str(),
                          .Missing = Name.str(),
                          .Places = {NameRange.getBegin()}});
    if (MissingMacroHeader.empty() && !isHostHeader(Name) &&
        !Sources.isInSystemHeader(NameRange.getBegin()))
      MissingMacroHeader = Name;
  }

  void If(SourceLocation Loc, SourceRange Condition,
          ConditionValueKind) override {
    Open.push_back({Loc, uncertainMacroIn(Condition)});
  }
  void Ifdef(SourceLocation Loc, const Token &Name,
             const MacroDefinition &) override {
    Open.push_back({Loc, uncertainMacroIn(Name.getLocation())});
  }
  void Ifndef(SourceLocation Loc, const Token &Name,
              const MacroDefinition &) override {
    Open.push_back({Loc, uncertainMacroIn(Name.getLocation())});
  }
  void Elif(SourceLocation, SourceRange Condition, ConditionValueKind Value,
            SourceLocation) override {
    if (!Open.empty() && Open.back().Macro.empty() && Value != CVK_NotEvaluated)
      Open.back().Macro = uncertainMacroIn(Condition);
  }

  void Endif(SourceLocation Loc, SourceLocation) override {
    if (Open.empty())
      return;
    Closed = Open.pop_back_val();
    if (!Closed.Macro.empty())
      Log.UncertainConditionals.push_back(
          {{Closed.Begin, Loc}, Closed.Macro, MissingMacroHeader});
    ClosedAt = Loc;
  }

  /// Comes after the `#else` or `#endif` that ends the range.
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const bool HasEnded =
        ClosedAt.isValid() &&
        Sources.isPointWithin(ClosedAt, Range.getBegin(), Range.getEnd());
    const std::string &Macro =
        HasEnded || Open.empty() ? Closed.Macro : Open.back().Macro;
    if (Macro.empty())
      return;
    bool AfterDefine = false;
    for (StringRef Word : wordsIn(CharSourceRange::getCharRange(Range))) {
      if (Word == "__global__" || Word == "__kernel")
        Log.UncertainConditionals.push_back(
            {Range, Macro, MissingMacroHeader, /*HidesKernel=*/true});
      if (std::exchange(AfterDefine, Word == "define"))
        UncertainMacros.try_emplace(Word.str(), Macro);
    }
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (Open.empty())
      return;
    const StringRef Defined = Name.getIdentifierInfo()->getName();
    // An include guard.
    if (Open.back().Macro == Defined && Macro->getMacroInfo()->tokens_empty())
      Open.back().Macro.clear();
    for (const Conditional &Enclosing : Open)
      if (!Enclosing.Macro.empty())
        UncertainMacros.try_emplace(Defined.str(), Enclosing.Macro);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (UncertainMacros.empty())
      return;
    const auto Found =
        UncertainMacros.find(Name.getIdentifierInfo()->getName());
    if (Found != UncertainMacros.end())
      Log.UncertainConditionals.push_back(
          {Sources.getExpansionLoc(Name.getLocation()), Found->second,
           MissingMacroHeader});
  }

private:
  struct Conditional {
    SourceLocation Begin;
    /// The macro that makes it uncertain, if one does.
    std::string Macro;
  };

  /// The identifiers and numbers in \p Range.
  SmallVector<StringRef> wordsIn(CharSourceRange Range) const {
    const auto InWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    StringRef Text = Lexer::getSourceText(Sources.getExpansionRange(Range),
                                          Sources, PP.getLangOpts());
    SmallVector<StringRef> Words;
    while (!(Text = Text.drop_until(InWord)).empty()) {
      Words.push_back(Text.take_while(InWord));
      Text = Text.drop_while(InWord);
    }
    return Words;
  }

  std::string uncertainMacroIn(SourceRange Condition) const {
    if (MissingMacroHeader.empty() ||
        Sources.isInSystemHeader(Condition.getBegin()))
      return {};
    for (StringRef Word : wordsIn(CharSourceRange::getTokenRange(Condition))) {
      if (const auto Found = UncertainMacros.find(Word);
          Found != UncertainMacros.end())
        return Found->second;
      if (!llvm::isDigit(Word.front()) && !isCompilersMacro(Word) &&
          !PP.isMacroDefined(Word))
        return Word.str();
    }
    return {};
  }

  Preprocessor &PP;
  const SourceManager &Sources;
  ParseLog &Log;
  std::string &MissingMacroHeader = Log.MissingMacroHeader;
  SmallVector<Conditional> Open;
  Conditional Closed;
  SourceLocation ClosedAt;
  decltype(ParseLog::UncertainMacros) &UncertainMacros = Log.UncertainMacros;
};

/// Recognises `KEYWORD ... name ( ... ) {` with no help from the parser.
class KernelWatcher {
public:
  KernelWatcher(Preprocessor &PP, ParseLog &Log) : PP(PP), Log(Log) {}

  void operator()(const Token &Next) {
    if (isKernelKeyword(Next) && isUsers(Next)) {
      finish(/*HasBody=*/true);
      Pending = KernelTokens{Next.getLocation(), Next.getLocation(), ""};
      Depth = PP.getLangOpts().CUDA ? 2 : 0; // In `__attribute__((global))`.
      NumAngles = 0;
      Word.reset();
    } else if (Pending) {
      advance(Next);
    }
    if (Next.is(tok::identifier) && isThreadId(Next) && isUsers(Next))
      Log.ThreadIdUses.push_back(Next.getLocation());
  }

private:
  bool isUsers(const Token &Next) const {
    const SourceManager &Sources = PP.getSourceManager();
    return !Sources.isInSystemHeader(
        Sources.getExpansionLoc(Next.getLocation()));
  }

  static bool isThreadId(const Token &Name) {
    const IdentifierInfo &Info = *Name.getIdentifierInfo();
    return Info.isStr("threadIdx") || Info.isStr("blockIdx") ||
           Info.isStr("get_global_id") || Info.isStr("get_local_id");
  }

  bool isKernelKeyword(const Token &Next) const {
    return Next.is(tok::kw___kernel) ||
           (Next.is(tok::identifier) && Next.getLocation().isMacroID() &&
            Next.getIdentifierInfo()->isStr("global") &&
            PP.getSourceManager().isInSystemMacro(Next.getLocation()));
  }

  void advance(const Token &Next) {
    Pending->End = Next.getLocation();
    if (Next.is(tok::l_paren) && Depth++ == 0 && Word) {
      Pending->Name = Word->getIdentifierInfo()->getName();
      Pending->NameLoc = Word->getLocation();
    } else if (Next.is(tok::r_paren) && Depth > 0) {
      --Depth;
    } else if (Next.isOneOf(tok::l_brace, tok::eof)) {
      return finish(/*HasBody=*/true);
    } else if (Next.is(tok::semi)) {
      return finish(/*HasBody=*/Depth > 0);
    }
    // The name is the last word before the parameters, template arguments
    // aside.
    if (Depth == 0 && Next.is(tok::less))
      ++NumAngles;
    else if (Depth == 0 && NumAngles > 0 && Next.is(tok::greater))
      --NumAngles;
    else if (NumAngles == 0)
      Word = Next.is(tok::identifier) ? std::optional(Next) : std::nullopt;
  }

  void finish(bool HasBody) {
    if (Pending) {
      Pending->HasBody = HasBody;
      Log.Kernels.push_back(*Pending);
    }
    Pending.reset();
  }

  Preprocessor &PP;
  ParseLog &Log;
  std::optional<KernelTokens> Pending;
  std::optional<Token> Word;
  unsigned Depth = 0;
  unsigned NumAngles = 0;
};

/// Splits `<<< a, b >>> ( c, d )` at its commas.
class LaunchWatcher {
public:
  explicit LaunchWatcher(ParseLog &Log) : Log(Log) {}

  void operator()(const Token &Next) {
    if (Next.is(tok::lesslessless)) {
      Place = InShape;
      Depth = 0;
      Operand = {};
    } else if (Place == BeforeArguments) {
      Place = Next.is(tok::l_paren) ? InArguments : Outside;
    } else if (Place != Outside) {
      advance(Next);
    }
  }

private:
  void advance(const Token &Next) {
    const bool Closes = Next.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    const bool EndsShape =
        Place == InShape && Next.is(tok::greatergreatergreater);
    if (Depth == 0 &&
        (Closes || EndsShape || Next.isOneOf(tok::comma, tok::semi))) {
      if (Operand.isValid())
        Log.LaunchOperands.push_back(std::exchange(Operand, {}));
      if (Next.isNot(tok::comma))
        Place = EndsShape ? BeforeArguments : Outside;
      return;
    }
    Depth += Next.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) - Closes;
    Operand = {Operand.isValid() ? Operand.getBegin() : Next.getLocation(),
               Next.getLocation()};
  }

  ParseLog &Log;
  enum { Outside, InShape, BeforeArguments, InArguments } Place = Outside;
  int Depth = 0;
  SourceRange Operand;
};

/// The tokens that belong before the one at \p Loc, or before a macro or a
/// macro's parameter whose expansion it begins.
StringRef insertionAt(SourceLocation Loc, const TokenInsertions &Insertions,
                      const SourceManager &Sources) {
  do {
    const SourceLocation Spelled = Sources.getSpellingLoc(Loc);
    const auto Found = Insertions.find(
        {Sources.getFilename(Spelled).str(), Sources.getFileOffset(Spelled)});
    if (Found != Insertions.end())
      return Found->second;
  } while (Loc.isMacroID() &&
           Sources.isAtStartOfImmediateMacroExpansion(Loc, &Loc));
  return {};
}

/// Turns \p Next, which the parser is about to get, into the first of the
/// tokens that belong before it, and has the others and itself follow.
void insertBefore(Token &Next, const TokenInsertions &Insertions,
                  Preprocessor &PP) {
  const SourceLocation Loc = Next.getLocation();
  if (Next.isAnnotation() || Loc.isInvalid())
    return;
  const SourceManager &Sources = PP.getSourceManager();
  const StringRef Text = insertionAt(Loc, Insertions, Sources);
  if (Text.empty())
    return;
  Lexer Raw(Sources.getSpellingLoc(Loc), PP.getLangOpts(), Text.begin(),
            Text.begin(), Text.end());
  SmallVector<Token> Tokens;
  for (bool Done = false; !Done;) {
    Token &Inserted = Tokens.emplace_back();
    Done = Raw.LexFromRawLexer(Inserted);
    // The parser tells tokens apart by their locations, so each gets a new one.
    const size_t Length = Inserted.getLength();
    PP.CreateString({Raw.getBufferLocation() - Length, Length}, Inserted, Loc,
                    Loc);
    if (Inserted.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Inserted);
  }
  Tokens.push_back(Next);
  if (PP.IsPreviousCachedToken(Next))
    PP.ReplacePreviousCachedToken(Tokens.front());
  Next = Tokens.front();
  // The watcher is not shown a token that is marked as injected again.
  PP.EnterTokenStream(
      ArrayRef(Tokens).drop_front().copy(PP.getPreprocessorAllocator()),
      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

} // namespace

void addHeaderCallbacks(Preprocessor &PP, ParseLog &Log) {
  PP.SetSuppressIncludeNotFoundError(true);
  PP.addPPCallbacks(std::make_unique<HeaderWatcher>(PP, Log));
}

void addTokenCallbacks(Preprocessor &PP, const TokenInsertions &Insertions,
                       ParseLog &Log) {
  PP.setTokenWatcher(
      [&PP, Insertions, Kernels = KernelWatcher(PP, Log),
       Launches = LaunchWatcher(Log)](const Token &Next) mutable {
        Kernels(Next);
        Launches(Next);
        if (!Insertions.empty())
          insertBefore(const_cast<Token &>(Next), Insertions, PP);
      });
}

} // namespace warplint
