// One run of Clang's parser, which goes on past every error and keeps its AST.

#include "Parse/ParsedFile.h"

#include "AST/SourceSpans.h"
#include "AST/SystemCode.h"
#include "Parse/PPCallbacks.h"
#include "Parse/PragmaMacros.h"
#include "Parse/Preamble.h"
#include "warplint/Frontend/Preambles.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {
namespace {

std::string undeclaredName(const Diagnostic &Info) {
  if (!llvm::is_contained<std::initializer_list<unsigned>>(
          {diag::err_undeclared_var_use, diag::err_unknown_typename},
          Info.getID()))
    return {};
  if (Info.getArgKind(0) == DiagnosticsEngine::ak_identifierinfo)
    return Info.getArgIdentifier(0)->getName().str();
  if (Info.getArgKind(0) == DiagnosticsEngine::ak_declarationname)
    return DeclarationName::getFromOpaqueInteger(Info.getRawArg(0))
        .getAsString();
  return {};
}

class ErrorRecorder : public DiagnosticConsumer {
public:
  ErrorRecorder(const CompilerInstance &Compiler, ParseLog &Log)
      : Compiler(Compiler), Log(Log) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A missing `}` is reported at the end of the file, far from its function.
    if (Info.getID() == diag::note_matching && !Log.Errors.empty())
      Log.Errors.back().Places.push_back(Info.getLocation());
    if (Info.getID() == diag::note_previous_declaration && !Log.Errors.empty())
      Log.Errors.back().Previous = Info.getLocation();
    if (Level < DiagnosticsEngine::Error)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    ParseError Error{.Id = Info.getID(),
                     .Loc = Info.getLocation(),
                     .Message = std::string(Message),
                     .Missing = undeclaredName(Info)};
    if (Info.getNumRanges() != 0)
      Error.Operand = Info.getRange(0).getBegin();
    if (Compiler.hasSema())
      blame(Compiler.getSema(), Error);
    else
      Error.Places.push_back(Error.Loc);
    Log.Errors.push_back(std::move(Error));
  }

private:
  /// An error in `f<double>` lies in the text of `f`, but spares `f<float>`.
  static void blame(const Sema &S, ParseError &Error) {
    const auto &Stack = S.CodeSynthesisContexts;
    if (Stack.empty()) {
      Error.Places.push_back(Error.Loc);
      return;
    }
    for (const Sema::CodeSynthesisContext &Step : Stack) {
      Error.Requests.push_back(Step.PointOfInstantiation);
      if (Step.Entity && !Step.Entity->isTemplated() &&
          (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation ||
           Step.Kind ==
               Sema::CodeSynthesisContext::DefiningSynthesizedFunction))
        Error.Instantiating.push_back(Step.Entity);
    }
    // A function's body is instantiated apart from the code that asked for it.
    if (!isa_and_present<FunctionDecl>(Stack.front().Entity) ||
        Stack.front().Kind != Sema::CodeSynthesisContext::TemplateInstantiation)
      Error.Places.push_back(Stack.front().PointOfInstantiation);
  }

  const CompilerInstance &Compiler;
  ParseLog &Log;
};

struct ParseAction : ASTFrontendAction {
  struct Consumer : ASTConsumer {
    bool shouldSkipFunctionBody(Decl *D) override {
      return beginBody(*D, SystemBodies);
    }

    bool SystemBodies = false;
  };

  explicit ParseAction(const ParseOptions &Options) {
    Reader->SystemBodies = Options.SystemBodies;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::move(Reader);
  }

  std::unique_ptr<Consumer> Reader = std::make_unique<Consumer>();
};

void logFiles(ASTContext &Context, ParseLog &Log) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceSpans Spans(Context);
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile())
      continue;
    const auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    const std::string &Name = Spans.fileName(Start);
    if (!Name.empty() && !isOwnHeader(Name))
      Log.Files[Name] |= Spans.isUserFile(Start);
  }
}

/// Has every walk of the AST cover just \p Precompiled and the declarations
/// outside system headers, unless an error lies in a system header.
void limitWalks(ASTContext &Context, ArrayRef<Decl *> Precompiled,
                const ParseLog &Log) {
  const auto InSystemHeader = [&](SourceLocation Loc) {
    return Context.getSourceManager().isInSystemHeader(Loc);
  };
  if (llvm::any_of(Log.Errors, [&](const ParseError &Error) {
        return InSystemHeader(Error.Loc) ||
               llvm::any_of(Error.Places, InSystemHeader);
      }))
    return;
  std::vector<Decl *> Scope = Precompiled;
  llvm::append_range(Scope, parsedUserDeclarations(Context));
  Context.setTraversalScope(Scope);
}

} // namespace

ParsedFile::ParsedFile() = default;

ParsedFile::~ParsedFile() {
  if (Action)
    Action->EndSourceFile();
}

ASTContext &ParsedFile::context() const { return Compiler->getASTContext(); }

Sema &ParsedFile::sema() const { return Compiler->getSema(); }

SourceLocation ParsedFile::includeOf(SourceLocation Loc) const {
  const SourceManager &Sources = Compiler->getSourceManager();
  Loc = Sources.getIncludeLoc(Sources.getFileID(Loc));
  return Head ? Head->toMainFile(Loc, Sources) : Loc;
}

Expected<std::unique_ptr<ParsedFile>>
ParsedFile::parse(const CompileRequest &Request, const ParseOptions &Options,
                  const CompileEnvironment &Env) {
  if (std::unique_ptr<Preamble> Head = Preamble::find(Request, Options, Env)) {
    std::unique_ptr<ParsedFile> File =
        llvm::expectedToOptional(run(Request, Options, Env.Inputs,
                                     std::make_unique<ParseAction>(Options),
                                     std::move(Head)))
            .value_or(nullptr);
    if (File && !File->Head->hidesError(*File->Compiler, File->Log)) {
      limitWalks(File->context(), File->Head->userDeclarations(), File->Log);
      if (Env.Headers)
        Env.Headers->noteServed();
      return File;
    }
  }
  auto File = run(Request, Options, Env.Inputs,
                  std::make_unique<ParseAction>(Options), nullptr);
  if (File)
    limitWalks((*File)->context(), {}, (*File)->Log);
  return File;
}

Expected<std::unique_ptr<ParsedFile>>
ParsedFile::run(const CompileRequest &Request, const ParseOptions &Options,
                InputLog &Inputs, std::unique_ptr<FrontendAction> Action,
                std::unique_ptr<Preamble> Head) {
  auto Files = createSourceFiles(Options.Texts, Request.Lang, Inputs);
  auto Command = clangCommand(Request, Options, Inputs);
  if (!Command)
    return Command.takeError();
  auto Invocation = buildInvocation(*Command, Options, Files);
  if (!Invocation)
    return Invocation.takeError();
  // A preamble's text is only the start of its file. Clang refuses it for that,
  // unless the file's text is overridden both times.
  if (auto Text = Files->getBufferForFile(Request.Path))
    (*Invocation)
        ->getPreprocessorOpts()
        .addRemappedFile(Request.Path, Text->release());
  if (Head) {
    Files = Head->mount(Files);
    Head->configure(**Invocation);
  }

  std::unique_ptr<ParsedFile> File(new ParsedFile);
  File->Command = std::move(*Command);
  File->Head = std::move(Head);
  File->Compiler = std::make_unique<CompilerInstance>(std::move(*Invocation));
  CompilerInstance &Compiler = *File->Compiler;
  Compiler.setVirtualFileSystem(Files);
  Compiler.createDiagnostics(new ErrorRecorder(Compiler, File->Log));
  // Clang instantiates no template after a fatal error.
  Compiler.getDiagnostics().setFatalsAsError(true);
  Compiler.createFileManager();

  if (!Compiler.createTarget() ||
      !Action->BeginSourceFile(Compiler, Compiler.getFrontendOpts().Inputs[0]))
    return llvm::createStringError(File->Log.Errors.empty()
                                       ? "Clang could not start"
                                       : File->Log.Errors.front().Message);
  File->Action = std::move(Action);
  if (File->Head && !File->Head->restore(Compiler, File->Log))
    return llvm::createStringError("the precompiled header does not load");
  acceptPragmaMacros(Compiler.getPreprocessor());
  addHeaderCallbacks(Compiler.getPreprocessor(), File->Log);
  addTokenCallbacks(Compiler.getPreprocessor(), Options.Insertions, File->Log);
  if (llvm::Error Failure = File->Action->Execute())
    return Failure;
  logFiles(File->context(), File->Log);
  return File;
}

} // namespace warplint
