// A preamble is Clang's precompiled header for a prefix of a file, with what
// our own parse had noted by the prefix's end. An entry in the store holds the
// header, a Summary, and the header's size. Its key is its recipe: the request
// and options of a parse that has the prefix for its main file.
//
// Clang's own checks of the header are off. They go by times and sizes, and
// miss a header that newly shadows another; the inputs cover both.

#include "Parse/Preamble.h"

#include "AST/SystemCode.h"
#include "Parse/ParsedFile.h"
#include "Parse/Preludes.h"
#include "warplint/Cache/Inputs.h"
#include "warplint/Frontend/Preambles.h"
#include "warplint/Support/Encoding.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {
namespace {

constexpr llvm::StringLiteral PchPath = "/warplint-preamble.pch";

struct Recipe {
  CompileRequest Request;
  ParseOptions Options;
};

struct Summary {
  std::vector<Input> Inputs;
  /// A PreambleState. Empty if the prefix cannot be parsed apart from the rest,
  /// which is worth keeping so as not to try again.
  std::string State;
};

//===-- Building ----------------------------------------------------------===//

/// Spares every reader that work. What the user's headers ask for waits for the
/// end of the file, where more may be declared.
void instantiateForBuiltinHeaders(CompilerInstance &Compiler) {
  Sema &S = Compiler.getSema();
  const SourceManager &Sources = S.getSourceManager();
  decltype(S.PendingInstantiations) Later;
  for (const auto &Pending : std::exchange(S.PendingInstantiations, {}))
    (Sources.getFilename(Sources.getExpansionLoc(Pending.second))
             .starts_with(BuiltinRoot)
         ? S.PendingInstantiations
         : Later)
        .push_back(Pending);
  // This keeps a template pending if its definition is yet to come.
  const bool Before = Compiler.getLangOpts().PCHInstantiateTemplates;
  Compiler.getLangOpts().PCHInstantiateTemplates = true;
  S.PerformPendingInstantiations();
  Compiler.getLangOpts().PCHInstantiateTemplates = Before;
  llvm::append_range(S.PendingInstantiations, Later);
}

class PchWriter : public PCHGenerator {
public:
  PchWriter(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Into,
            bool SystemBodies)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::move(Into), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false),
        Compiler(Compiler), SystemBodies(SystemBodies) {}

  using PCHGenerator::getWriter;

  bool shouldSkipFunctionBody(Decl *D) override {
    return beginBody(*D, SystemBodies);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    instantiateForBuiltinHeaders(Compiler);
    // Each reader would load every inline device function, only to pass it by.
    Sema &S = Compiler.getSema();
    S.DeclsToCheckForDeferredDiags.remove_if([&](const Decl *D) {
      const auto *Function = dyn_cast<FunctionDecl>(D);
      return Function && S.getEmissionStatus(Function, /*Final=*/true) !=
                             Sema::FunctionEmissionStatus::Emitted;
    });
    PCHGenerator::HandleTranslationUnit(Context);
  }

private:
  CompilerInstance &Compiler;
  bool SystemBodies;
};

struct PrecompileAction : ASTFrontendAction {
  explicit PrecompileAction(const ParseOptions &Options)
      : SystemBodies(Options.SystemBodies) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  bool BeginInvocation(CompilerInstance &Compiler) override {
    // This keeps an include guard open for the rest of the file.
    Compiler.getPreprocessorOpts().GeneratePreamble = true;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getLangOpts().CompilingPCH = true;
    auto Consumer = std::make_unique<PchWriter>(Compiler, Pch, SystemBodies);
    Writer = &Consumer->getWriter();
    return Consumer;
  }

  std::shared_ptr<PCHBuffer> Pch = std::make_shared<PCHBuffer>();
  ASTWriter *Writer = nullptr;
  bool SystemBodies;
};

struct InstanceLister : DynamicRecursiveASTVisitor {
  InstanceLister() { ShouldVisitTemplateInstantiations = true; }

  bool VisitFunctionTemplateDecl(FunctionTemplateDecl *Template) override {
    llvm::append_range(Found, Template->specializations());
    return true;
  }
  bool VisitClassTemplateDecl(ClassTemplateDecl *Template) override {
    llvm::append_range(Found, Template->specializations());
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator();
    return !Generic || VisitFunctionTemplateDecl(Generic);
  }

  std::vector<Decl *> Found;
};

PreambleState stateOf(ParsedFile &File) {
  const SourceManager &Sources = File.context().getSourceManager();
  PreambleState State{.UserDeclarations =
                          parsedUserDeclarations(File.context()),
                      .Log = File.log()};
  InstanceLister Lister;
  for (Decl *D : State.UserDeclarations)
    Lister.TraverseDecl(D);
  State.Instances = std::move(Lister.Found);

  for (const auto &[Function, Deferred] : File.sema().DeviceDeferredDiags)
    if (llvm::any_of(Deferred, [&](const PartialDiagnosticAt &Each) {
          return File.sema().getDiagnostics().getDiagnosticLevel(
                     Each.second.getDiagID(), Each.first) >=
                 DiagnosticsEngine::Error;
        }))
      State.HostOnlyFunctions.push_back(Function);

  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
        Entry.isFile() &&
        Entry.getFile().getFileCharacteristic() == SrcMgr::C_User)
      State.UserFileStarts.push_back(
          SourceLocation::getFromRawEncoding(Entry.getOffset()));
  return State;
}

/// Not if a header includes the file itself, or leaves a declaration open for
/// the rest of the file to finish, which shows as an error at the prefix's end.
bool standsAlone(const ParsedFile &File) {
  const SourceManager &Sources = File.context().getSourceManager();
  const FileID Main = Sources.getMainFileID();
  const SrcMgr::ContentCache &Text =
      Sources.getSLocEntry(Main).getFile().getContentCache();
  unsigned NumEntered = 0;
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
        Entry.isFile())
      NumEntered += &Entry.getFile().getContentCache() == &Text;
  return NumEntered == 1 &&
         llvm::none_of(File.log().Errors, [&](const ParseError &Error) {
           return Error.Id == diag::err_pp_including_mainfile_in_preamble ||
                  (Error.Id != diag::err_pp_file_not_found &&
                   Sources.getDecomposedExpansionLoc(Error.Loc).first == Main);
         });
}

/// Encodes what points into the AST by the numbers that the header gives it.
struct AstSaver {
  template <typename Encoder> void operator()(Encoder &Out, const Decl *D) {
    const uint64_t Id = Writer.getDeclID(D).getRawValue();
    IsWhole &= Id != 0;
    Out(Id);
  }
  template <typename Encoder>
  void operator()(Encoder &Out, SourceLocation Loc) {
    Out(Loc.getRawEncoding());
  }
  template <typename Encoder> void operator()(Encoder &Out, SourceRange Range) {
    Out(std::pair(Range.getBegin(), Range.getEnd()));
  }

  ASTWriter &Writer;
  bool &IsWhole;
};

//===-- Using -------------------------------------------------------------===//

struct AstLoader {
  template <typename Decoder, typename Declaration>
  void operator()(Decoder &In, Declaration *&D) {
    const auto Id = In.template next<uint64_t>();
    D = Reader.GetLocalDecl(module(), LocalDeclID::get(Reader, module(), Id));
    In.Failed |= !D;
  }
  template <typename Decoder>
  void operator()(Decoder &In, SourceLocation &Loc) {
    Loc = SourceLocation::getFromRawEncoding(
        In.template next<SourceLocation::UIntTy>());
    Loc = Owner.toMainFile(Reader.TranslateSourceLocation(module(), Loc),
                           Reader.getSourceManager());
  }
  template <typename Decoder> void operator()(Decoder &In, SourceRange &Range) {
    Range.setBegin(In.template next<SourceLocation>());
    Range.setEnd(In.template next<SourceLocation>());
  }

  serialization::ModuleFile &module() const {
    return Reader.getModuleManager().getPrimaryModule();
  }

  ASTReader &Reader;
  const Preamble &Owner;
};

/// Whether one of \p Texts stands in for a file that was read or looked for,
/// and differs from it.
bool isOverlaid(ArrayRef<Input> Inputs, const Overlays &Texts) {
  llvm::StringSet<> FileNames;
  for (const auto &[Path, Text] : Texts)
    FileNames.insert(llvm::sys::path::filename(Path));
  return llvm::any_of(Inputs, [&](const Input &Each) {
    if (Each.Asked > Question::Text ||
        !FileNames.contains(llvm::sys::path::filename(Each.Name)))
      return false;
    SmallString<256> Path(Each.Name);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    const auto Text = Texts.find(std::string(Path));
    return Text != Texts.end() && Each.Answer != "file" &&
           Each.Answer != digestOf(Text->second);
  });
}

/// Also finds the header in \p Bytes.
std::optional<Summary> readSummary(StringRef Bytes, StringRef &Pch) {
  const StringRef Size = Bytes.take_back(sizeof(uint64_t));
  Bytes = Bytes.drop_back(Size.size());
  Pch = Bytes.take_front(decode<uint64_t>(Size).value_or(0));
  return decode<Summary>(Bytes.substr(Pch.size()));
}

} // namespace

std::optional<BuiltPreamble> precompile(const CompileRequest &Request,
                                        const ParseOptions &Options) {
  InputLog Log;
  auto Action = std::make_unique<PrecompileAction>(Options);
  const PrecompileAction &Done = *Action;
  const auto File = llvm::expectedToOptional(
      ParsedFile::run(Request, Options, Log, std::move(Action), nullptr));
  std::optional<std::vector<Input>> Inputs = Log.inputs();
  if (!File || !Inputs)
    return std::nullopt;

  Summary Notes{std::move(*Inputs)};
  bool IsWhole = Done.Pch->IsComplete && standsAlone(**File);
  if (IsWhole) {
    PreambleState State = stateOf(**File);
    State.Log.Files.erase(Request.Path);
    Notes.State = encode(State, AstSaver{*Done.Writer, IsWhole});
  }
  BuiltPreamble Built{.IsClean = IsWhole && (*File)->log().Errors.empty(),
                      .Names = "\n"};
  if (IsWhole)
    Built.Bytes.assign(Done.Pch->Data.data(), Done.Pch->Data.size());
  else
    Notes.State.clear();
  const std::string PchSize = encode(uint64_t{Built.Bytes.size()});
  Built.Bytes += encode(Notes) + PchSize;
  for (const auto &Entry : (*File)->context().Idents)
    (Built.Names += Entry.getKey()) += '\n';
  return Built;
}

void buildPreamble(const Store &Disk, StringRef Key) {
  if (const std::optional<Recipe> How = decode<Recipe>(Key))
    if (const auto Built = precompile(How->Request, How->Options))
      Disk.forHeaders().put(Key, Built->Bytes);
}

std::unique_ptr<Preamble> Preamble::find(const CompileRequest &Request,
                                         const ParseOptions &Options,
                                         const CompileEnvironment &Env) {
  // OpenCL's headers take no time to speak of.
  if (Request.Lang == Language::OpenCL)
    return nullptr;
  auto Prelude = std::make_unique<Preamble>();
  Prelude->Stored = findPrelude(Request, Options, Env.Inputs);
  if (std::unique_ptr<Preamble> Longer =
          Env.Headers
              ? findStored(Request, Options, Env, Prelude->Stored != nullptr)
              : nullptr)
    return Longer;
  std::optional<Summary> Notes =
      Prelude->Stored ? readSummary(Prelude->Stored->getBuffer(), Prelude->Pch)
                      : std::nullopt;
  if (!Notes)
    return nullptr;
  Prelude->Source = prefixesOf("", "").front();
  Prelude->EncodedState = std::move(Notes->State);
  Prelude->IsPrelude = true;
  return Prelude;
}

std::unique_ptr<Preamble> Preamble::findStored(const CompileRequest &Request,
                                               const ParseOptions &Options,
                                               const CompileEnvironment &Env,
                                               bool HasPrelude) {
  Recipe How{Request, Options};
  How.Request.Overlays.clear();
  How.Request.Instantiations.clear();

  // Wanted are: the longest; if its headers change, which they will again, the
  // longest of libraries only; and the empty one, for files yet unseen.
  bool WantsNext = true;
  bool WantsLibraries = false;
  InputChecker Checker;
  std::vector<Prefix> All =
      prefixesOf(Request.Path, Options.Texts.at(Request.Path));
  for (Prefix &Each : llvm::reverse(llvm::drop_begin(All, HasPrelude))) {
    How.Request.Path = Each.Path;
    How.Options.Texts = {{Each.Path, Each.Text}};
    const std::string Key = encode(How);
    const bool IsWanted =
        std::exchange(WantsNext, false) || Each.NumBytes == 0 ||
        (Each.HasOnlyAngledIncludes && std::exchange(WantsLibraries, false));

    std::optional<Store::Entry> Entry = Env.Headers->Disk.get(Key);
    StringRef Pch;
    std::optional<Summary> Notes =
        Entry ? readSummary(Entry->Bytes, Pch) : std::nullopt;
    if (!Notes || !Checker.allHold(Notes->Inputs)) {
      if (IsWanted && !llvm::is_contained(Env.Headers->Wanted, Key))
        Env.Headers->Wanted.push_back(Key);
      WantsLibraries |= Notes.has_value();
    } else if (isOverlaid(Notes->Inputs, Options.Texts)) {
      WantsLibraries = true;
    } else if (Notes->State.empty()) {
      WantsNext = IsWanted;
    } else {
      for (Input &Seen : Notes->Inputs)
        Env.Inputs.note(std::move(Seen));
      auto Found = std::make_unique<Preamble>();
      Found->Source = std::move(Each);
      Found->Stored = std::move(Entry->Owner);
      Found->Pch = Pch;
      Found->EncodedState = std::move(Notes->State);
      return Found;
    }
  }
  return nullptr;
}

IntrusiveRefCntPtr<llvm::vfs::FileSystem>
Preamble::mount(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) const {
  using llvm::MemoryBuffer;
  auto Own = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Own->addFile(PchPath, 0,
               MemoryBuffer::getMemBuffer(Pch, PchPath,
                                          /*RequiresNullTerminator=*/false));
  if (Source.NumBytes == 0 || !Source.LineOffsets.empty())
    Own->addFile(Source.Path, 0,
                 MemoryBuffer::getMemBuffer(Source.Text, Source.Path));
  auto Layers =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Files));
  Layers->pushOverlay(Own);
  return Layers;
}

void Preamble::configure(CompilerInvocation &Invocation) const {
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = PchPath;
  Options.PrecompiledPreambleBytes = {Source.NumBytes,
                                      /*EndsAtStartOfLine=*/false};
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Options.AllowPCHWithCompilerErrors = true;
  Options.UsePredefines = false;
  if (IsPrelude) {
    Options.Includes.insert(Options.Includes.begin(), "assert.h");
    return;
  }
  // These have all had their effect, which a header may have undone.
  Options.Macros.clear();
  Options.Includes.clear();
  Options.MacroIncludes.clear();
}

bool Preamble::restore(CompilerInstance &Compiler, ParseLog &Log) {
  ASTReader &Reader = *Compiler.getASTReader();
  PrefixFile =
      Reader.getModuleManager().getPrimaryModule().OriginalSourceFileID;
  // Decoding a place loads its file's entry, which is all that UserFileStarts
  // is for: those files must be known when their names are normalised.
  std::optional<PreambleState> Loaded =
      decode<PreambleState>(EncodedState, AstLoader{Reader, *this});
  if (!Loaded || !Log.Errors.empty())
    return false;
  State = std::move(*Loaded);
  Log = std::move(State.Log);
  return true;
}

bool Preamble::hidesError(CompilerInstance &Compiler,
                          const ParseLog &Log) const {
  // Clang decides again, with a stand-in for the errors that were not saved.
  Sema &S = Compiler.getSema();
  auto Reported =
      std::exchange(S.DeviceDeferredDiags, decltype(S.DeviceDeferredDiags)());
  for (const Decl *D : State.HostOnlyFunctions)
    S.DeviceDeferredDiags[cast<FunctionDecl>(D)].emplace_back(
        D->getLocation(), S.PDiag(diag::err_expected_expression));
  const size_t NumErrors = Log.Errors.size();
  S.emitDeferredDiags();
  S.DeviceDeferredDiags = std::move(Reported);
  return Log.Errors.size() > NumErrors;
}

SourceLocation Preamble::toMainFile(SourceLocation Loc,
                                    const SourceManager &Sources) const {
  if (Loc.isInvalid() || Loc.isMacroID())
    return Loc;
  const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  return File == PrefixFile
             ? Sources.getComposedLoc(Sources.getMainFileID(),
                                      Source.offsetInFile(Offset))
             : Loc;
}

} // namespace warplint
