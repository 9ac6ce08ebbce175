// Decides what each error means for each kernel and for the file, and says so.

#include "Recovery/KernelStatusClassifier.h"

#include "AST/LibraryKernels.h"
#include "AST/Reach.h"
#include "AST/SourceSpans.h"
#include "Recovery/BrokenHeads.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Core/RuleNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

using namespace clang;

namespace warplint {
namespace {

/// Later errors mostly follow from the first.
constexpr size_t MaxErrorsPerKernel = 3;
constexpr size_t MaxNotes = 5;

bool isMissingHeader(const ParseError &Error) {
  return Error.Id == diag::err_pp_file_not_found;
}

bool isPreprocessorError(const ParseError &Error) {
  return Error.Id >= diag::DIAG_START_LEX &&
         Error.Id < diag::DIAG_START_PARSE && !isMissingHeader(Error);
}

bool isSyntaxError(const ParseError &Error) {
  return Error.Id == diag::err_expected ||
         Error.Id == diag::err_expected_after ||
         (Error.Id >= diag::DIAG_START_PARSE &&
          Error.Id < diag::DIAG_START_AST);
}

/// Whether \p Error is an undeclared name with no lower-case letter in it.
bool isMissingMacro(const ParseError &Error) {
  return !isMissingHeader(Error) && !Error.Missing.empty() &&
         llvm::none_of(Error.Missing, llvm::isLower);
}

/// Reasons are saved and compared, so they name no folder.
std::string shortPlace(const Span &Where) {
  return fmt::format("{}:{}", llvm::sys::path::filename(Where.File).str(),
                     Where.Line);
}

std::string counted(size_t Count, const char *Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

/// Whether only the initial value of \p D is uncertain, so that code that uses
/// it can still be emitted.
bool canLoseInitializer(const Decl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->isFileVarDecl() && !Variable->isInvalidDecl() &&
         !Variable->isConstexpr() &&
         !Variable->mightBeUsableInConstantExpressions(D.getASTContext()) &&
         !Variable->getType()->isDependentType() &&
         !Variable->getType()->isIncompleteType();
}

} // namespace

KernelStatusClassifier::KernelStatusClassifier(const CompileRequest &Request,
                                               const RecoveredFile &Parsed,
                                               const SourceSpans &Spans,
                                               Reach &Graph, CompiledUnit &Unit)
    : Request(Request), Parsed(Parsed), Log(Parsed.File->log()), Spans(Spans),
      Graph(Graph), Unit(Unit), Index(Parsed.File->context(), Log),
      Uses(Parsed.File->sema(), Log) {}

const WantedInstance *
KernelStatusClassifier::wantedAt(SourceLocation Loc) const {
  const SourceManager &Sources = Parsed.File->context().getSourceManager();
  if (Loc.isInvalid() ||
      !Sources.isWrittenInMainFile(Sources.getExpansionLoc(Loc)))
    return nullptr;
  for (const WantedInstance &Wanted : Parsed.Wanted)
    if (Wanted.Line == Spans.at(Loc).Line)
      return &Wanted;
  return nullptr;
}

/// The innermost place in the user's files that leads to \p Error.
Span KernelStatusClassifier::placeOf(const ParseError &Error) const {
  const SourceManager &Sources = Parsed.File->context().getSourceManager();
  std::vector<SourceLocation> Candidates = {Error.Loc};
  llvm::append_range(Candidates, llvm::reverse(Error.Requests));
  if (Error.Loc.isValid())
    for (SourceLocation Loc = Sources.getExpansionLoc(Error.Loc); Loc.isValid();
         Loc = Parsed.File->includeOf(Loc))
      Candidates.push_back(Loc);
  for (const SourceLocation Loc : Candidates) {
    if (const WantedInstance *Wanted = wantedAt(Loc))
      return Wanted->Where;
    if (Spans.isUserFile(Loc))
      return Spans.span(Loc);
  }
  return Span::at(Request.Path, 1, 1);
}

std::string KernelStatusClassifier::describe(const ParseError &Error) const {
  return fmt::format("{} ({})", Error.Message, shortPlace(placeOf(Error)));
}

/// The missing headers that may be behind \p Error, to end a reason with.
std::string
KernelStatusClassifier::missingHeadersBefore(const ParseError &Error) const {
  constexpr size_t MaxHeaders = 3;
  SmallVector<std::string> Headers;
  for (const ParseError &Other : Log.Errors)
    if (const std::string Name = "'" + Other.Missing + "'";
        isMissingHeader(Other) && &Other < &Error &&
        Headers.size() < MaxHeaders && !llvm::is_contained(Headers, Name))
      Headers.push_back(Name);
  return Headers.empty() ? "" : "; not found: " + llvm::join(Headers, ", ");
}

void KernelStatusClassifier::explainMissing(const ParseError &Error,
                                            Finding &Problem) const {
  for (const ParseError &Other : Log.Errors)
    if (isMissingHeader(Other) && &Other < &Error &&
        Problem.Notes.size() < MaxNotes) {
      Problem.Notes.push_back(
          {fmt::format("'{}' was not found, which may be the cause",
                       Other.Missing),
           placeOf(Other)});
    }
  if (!Problem.Notes.empty())
    Problem.Fixes.push_back({"name the header's folder with -I, or the build "
                             "folder with its compile_commands.json with -p"});
}

void KernelStatusClassifier::hintAtMacros() {
  if (MissingMacros.empty())
    return;
  const auto List = [&](StringRef Before, StringRef After, StringRef Between) {
    return (Before +
            llvm::join(MissingMacros, (After + Between + Before).str()) + After)
        .str();
  };
  Unit.Problems[FirstMissingMacro].Fixes.push_back(
      {fmt::format("if the {} defines {}, pass {}, or add to .warplint.yaml: "
                   "overrides: [{{paths: [\"**/{}\"], flags: [{}]}}]",
                   Request.Lang == Language::OpenCL ? "host program" : "build",
                   List("`", "`", ", "), List("-D", "=VALUE", " "),
                   llvm::sys::path::filename(Request.Path).str(),
                   List("\"-D", "=VALUE\"", ", "))});
}

void KernelStatusClassifier::report(const ParseError &Error) {
  Finding Problem{.Rule = rules::CompileError,
                  .Level = Severity::Error,
                  .Where = placeOf(Error),
                  .Message = Error.Message};
  if (llvm::any_of(Unit.Problems, [&](const Finding &Known) {
        return Known.Message == Problem.Message && Known.Where == Problem.Where;
      }))
    return;
  // One error stands for all the macros that are missing.
  if (isMissingMacro(Error)) {
    if (llvm::is_contained(MissingMacros, Error.Missing))
      return;
    MissingMacros.push_back(Error.Missing);
    if (MissingMacros.size() > 1)
      return Unit.Problems[FirstMissingMacro].Notes.push_back(
          {Problem.Message, Problem.Where});
    FirstMissingMacro = Unit.Problems.size();
  }
  explainMissing(Error, Problem);
  if (Error.Loc.isValid() && !Spans.isUserFile(Error.Loc))
    Problem.Notes.push_back(
        {"the error is at " + shortPlace(Spans.at(Error.Loc))});
  if (!Error.Requests.empty() && Spans.isUserFile(Error.Requests.front())) {
    const WantedInstance *Wanted = wantedAt(Error.Requests.front());
    const Span Asked =
        Wanted ? Wanted->Where : Spans.span(Error.Requests.front());
    if (Asked != Problem.Where)
      Problem.Notes.push_back({"in the instantiation asked for here", Asked});
  }
  Unit.Problems.push_back(std::move(Problem));
}

bool KernelStatusClassifier::isOptional(const KernelDecl &Kernel) const {
  const auto File = Log.Files.find(Kernel.Where.File);
  return Request.IsTentative || (File != Log.Files.end() && !File->second);
}

void KernelStatusClassifier::fail(KernelDecl &Kernel, const ParseError &Error) {
  Kernel.State = isOptional(Kernel) ? Status::Skipped : Status::Failed;
  Kernel.IsBroken = true;
  Kernel.Reason = (isOptional(Kernel) ? "it " : "") +
                  ("does not compile: " + describe(Error));
  if (isOptional(Kernel))
    Kernel.Reason += missingHeadersBefore(Error);
  else
    report(Error);
}

void KernelStatusClassifier::blame(KernelDecl &Kernel,
                                   ArrayRef<const ParseError *> Errors) {
  fail(Kernel, *Errors.front());
  Blamed.insert(Errors.begin(), Errors.end());
  for (const auto [Index, Error] : llvm::enumerate(Errors))
    // The user should learn of every macro to define at once.
    if (!isOptional(Kernel) &&
        (Index < MaxErrorsPerKernel || isMissingMacro(*Error)))
      report(*Error);
}

bool KernelStatusClassifier::isSpareLauncher(const FunctionDecl &Template) {
  return Spans.fileName(Template.getLocation()) != Request.Path &&
         isLauncherTemplate(Template) && !Uses.errorStopping(Template);
}

void KernelStatusClassifier::classify(FunctionDecl &Kernel,
                                      KernelDecl &Result) {
  if (Kernel.isTemplated()) {
    if (const auto Errors = Index.errorsIn(Kernel); !Errors.empty())
      return blame(Result, Errors);
    Result.State = Status::Skipped;
    if (const ParseError *Cause = Uses.errorStopping(Kernel)) {
      Result.Reason = "the code that instantiates this template does not "
                      "compile: " +
                      describe(*Cause) + missingHeadersBefore(*Cause);
      return;
    }
    Result.Reason = fmt::format("nothing {}instantiates this template; write "
                                "`{}` above it, with values "
                                "for the names",
                                Log.Errors.empty() ? "" : "that compiles ",
                                instantiatingComment(Kernel));
    return;
  }
  if (Log.Errors.empty())
    return;

  const std::vector<Decl *> Needed = Graph.from(Kernel);
  SmallVector<const ParseError *> Errors;
  SourceLocation Hole;
  for (Decl *D : Needed) {
    if (canLoseInitializer(*D))
      continue;
    Errors.append(Index.errorsIn(*D));
    if (Hole.isInvalid())
      Hole = Graph.holeIn(*D);
  }
  if (Errors.empty() && Hole.isInvalid())
    return markIfUncertain(Kernel, Needed, Result);
  for (const Decl *D : Needed)
    if (canLoseInitializer(*D))
      Errors.append(Index.errorsIn(*D));
  if (Errors.empty())
    Errors.push_back(Index.causeOf(Hole));
  llvm::sort(Errors);
  Errors.erase(llvm::unique(Errors), Errors.end());
  blame(Result, Errors);
}

/// Looks for what may have changed a kernel that does compile.
void KernelStatusClassifier::markIfUncertain(FunctionDecl &Kernel,
                                             ArrayRef<Decl *> Needed,
                                             KernelDecl &Result) {
  if (const TypedefNameDecl *Alias = Index.brokenTypeBehind(Kernel))
    Result.Reason = fmt::format(
        "`int` among its template arguments may stand for `{}`, which does not "
        "compile: {}",
        Alias->getNameAsString(), describe(*Index.causeOf(Alias->getEndLoc())));
  for (Decl *D : Needed) {
    if (const UncertainConditional *Found = Index.uncertainConditionalIn(*D))
      Result.Reason = fmt::format("it depends on an #if on `{}` ({}), which "
                                  "the missing '{}' may define",
                                  Found->Macro,
                                  shortPlace(Spans.at(Found->Where.getBegin())),
                                  Found->Header);
    const auto Errors = Index.errorsIn(*D);
    if (Errors.empty() && Graph.holeIn(*D).isInvalid())
      continue;
    auto &Variable = cast<VarDecl>(*D);
    Result.Reason =
        fmt::format("the initial value of `{}` does not compile: {}",
                    Variable.getNameAsString(),
                    describe(Errors.empty() ? *Index.causeOf(Graph.holeIn(*D))
                                            : *Errors.front()));
    // It becomes a mere declaration, so its contents are unknown and not zero.
    Variable.setInit(nullptr);
    Variable.setStorageClass(SC_Extern);
  }
  if (!Result.Reason.empty())
    Result.State = Status::Partial;
}

void KernelStatusClassifier::addFailedInstances() {
  for (const WantedInstance &Wanted : Parsed.Wanted) {
    SmallVector<const ParseError *> Errors;
    for (const ParseError &Error : Log.Errors)
      if (!Blamed.contains(&Error) &&
          llvm::any_of(Error.Places, [&](SourceLocation Place) {
            return wantedAt(Place) == &Wanted;
          }))
        Errors.push_back(&Error);
    const auto Template = llvm::find_if(Unit.Kernels, [&](const KernelDecl &K) {
      return K.Where == Wanted.Kernel;
    });
    if (Errors.empty() || Template == Unit.Kernels.end())
      continue;
    KernelDecl Failed{.Name = Template->Name,
                      .Signature =
                          Template->Name + "<" + Wanted.Arguments + ">",
                      .Where = Wanted.Kernel,
                      .Lang = Request.Lang};
    blame(Failed, Errors);
    if (Template->State == Status::Skipped)
      *Template = std::move(Failed);
    else
      Unit.Kernels.insert(Template, std::move(Failed));
  }
}

void KernelStatusClassifier::addLostKernels() {
  std::vector<std::pair<KernelTokens, SmallVector<const ParseError *>>> All;
  for (const KernelTokens &Tokens : Index.lostKernels())
    All.push_back({Tokens, {Index.causeOf(Tokens.End)}});
  const ASTContext &Context = Parsed.File->context();
  const SourceManager &Sources = Context.getSourceManager();
  for (const ParseError &Error : Log.Errors) {
    if (Blamed.contains(&Error) || !Spans.isUserFile(Error.Loc))
      continue;
    const std::optional<KernelTokens> Tokens = kernelBehind(
        Error, Log, Context, !isHeaderName(Spans.fileName(Error.Loc)));
    if (!Tokens || llvm::any_of(Log.Kernels, [&](const KernelTokens &Known) {
          return Known.NameLoc == Tokens->NameLoc;
        }))
      continue;
    if (llvm::any_of(All, [&](const auto &Known) {
          return Tokens->NameLoc == Error.Loc &&
                 Known.first.Name == Tokens->Name;
        }))
      continue;
    All.push_back({*Tokens, {}});
    for (const ParseError &Inside : Log.Errors)
      if (Inside.Loc.isValid() &&
          Sources.isPointWithin(Sources.getExpansionLoc(Inside.Loc),
                                Sources.getExpansionLoc(Error.Loc),
                                Sources.getExpansionLoc(Tokens->End))) {
        All.back().second.push_back(&Inside);
        Blamed.insert(&Inside);
      }
  }

  for (const auto &[Tokens, Errors] : All) {
    const std::string Name = Tokens.Name.empty() ? "(unnamed)" : Tokens.Name;
    KernelDecl Lost{.Name = Name,
                    .Signature = Name,
                    .Where = Spans.span(Tokens.NameLoc),
                    .Lang = Request.Lang};
    blame(Lost, Errors);
    const auto Later = llvm::find_if(Unit.Kernels, [&](const KernelDecl &K) {
      return K.Where.File == Lost.Where.File && Lost.Where < K.Where;
    });
    Unit.Kernels.insert(Later, std::move(Lost));
  }
}

/// Text may have gone unread, so that not even its tokens were counted.
void KernelStatusClassifier::checkPreprocessing() {
  for (const ParseError &Error : Log.Errors) {
    if (!isPreprocessorError(Error) || Blamed.contains(&Error) ||
        Spans.fileName(Error.Loc).starts_with(BuiltinRoot))
      continue;
    if (llvm::is_contained<std::initializer_list<unsigned>>(
            {diag::err_unterminated_block_comment,
             diag::err_unterminated_raw_string,
             diag::err_pp_unterminated_conditional,
             diag::err_unterm_macro_invoc},
            Error.Id)) {
      Blamed.insert(&Error);
      if (!Request.IsTentative)
        report(Error);
      worsen(Request.IsTentative ? Status::Partial : Status::Failed,
             "the rest of the file was lost: " + describe(Error));
    } else if (Spans.isUserFile(Error.Loc) ||
               Spans.fileName(Error.Loc).empty()) {
      worsen(Status::Partial,
             "an error in preprocessing may have changed a kernel: " +
                 describe(Error));
    }
  }
  for (const UncertainConditional &Found : Log.UncertainConditionals)
    if (Found.HidesKernel)
      worsen(Status::Partial,
             fmt::format("an #if on `{}` ({}) hides a kernel, and the missing "
                         "'{}' may define it",
                         Found.Macro,
                         shortPlace(Spans.at(Found.Where.getBegin())),
                         Found.Header));
}

void KernelStatusClassifier::noteHostErrors() {
  // Missing headers come first, as the likely cause of the others.
  std::vector<const ParseError *> Rest;
  size_t NumHeaders = 0;
  for (const ParseError &Error : Log.Errors)
    if (!Blamed.contains(&Error))
      Rest.insert(isMissingHeader(Error) ? Rest.begin() + NumHeaders++
                                         : Rest.end(),
                  &Error);
  if (Rest.empty())
    return;
  const size_t NumErrors = Rest.size() - NumHeaders;

  std::string What = NumHeaders ? counted(NumHeaders, "missing header") : "";
  if (NumErrors)
    What += (NumHeaders ? " and " : "") + counted(NumErrors, "error");
  Finding Problem{.Rule = rules::HostCode,
                  .Level = Severity::Note,
                  .Where = placeOf(*Rest.front()),
                  .Message = fmt::format("went on past {} outside the kernels; "
                                         "the first: {}",
                                         What, Rest.front()->Message)};
  for (const ParseError *Error :
       ArrayRef(Rest).drop_front().take_front(MaxNotes))
    Problem.Notes.push_back({describe(*Error)});
  if (NumErrors && Request.Lang != Language::OpenCL)
    Problem.Notes.push_back(
        {"launches in code that does not compile may have been missed"});
  Unit.Problems.push_back(std::move(Problem));
}

void KernelStatusClassifier::worsen(Status State, const std::string &Why) {
  if (State <= Unit.State)
    return;
  Unit.State = State;
  Unit.Error = Why;
}

void KernelStatusClassifier::finish() {
  addFailedInstances();
  addLostKernels();
  const size_t NumFailed =
      llvm::count_if(Unit.Kernels, [](const KernelDecl &K) {
        return K.State == Status::Failed;
      });
  for (const KernelDecl &Kernel : Unit.Kernels)
    if (Kernel.State == Status::Failed)
      worsen(Status::Failed,
             fmt::format("kernel `{}` {}{}", Kernel.Name, Kernel.Reason,
                         NumFailed > 1 ? fmt::format("; {} kernels fail in all",
                                                     NumFailed)
                                       : ""));
    else if (Kernel.State == Status::Skipped && Kernel.IsBroken)
      worsen(Status::Partial,
             fmt::format("kernel `{}`: {}", Kernel.Name, Kernel.Reason));
    else if (Kernel.State == Status::Partial)
      worsen(Status::Partial,
             fmt::format("kernel `{}` may differ from the real "
                         "one: {}",
                         Kernel.Name, Kernel.Reason));
  checkPreprocessing();
  if (const SourceLocation Stray = Index.strayDeviceCode(); Stray.isValid())
    worsen(Status::Partial,
           fmt::format("the device code at {} is in no kernel that could be "
                       "read: {}",
                       shortPlace(Spans.at(Stray)),
                       describe(*Index.causeOf(Stray))));
  // Syntax errors that no missing header explains say that this may not be a
  // program in the language at all.
  if (Unit.Kernels.empty() && llvm::any_of(Log.Errors, isSyntaxError) &&
      llvm::none_of(Log.Errors, isMissingHeader))
    worsen(Status::Partial,
           "no kernel was found, and the file does not compile: " +
               describe(Log.Errors.front()));
  hintAtMacros();
  noteHostErrors();
}

} // namespace warplint
