#include "warplint/Frontend/ReadHosts.h"

#include "AST/Kernels.h"
#include "Launches/Condense.h"
#include "Launches/LinkNames.h"
#include "Launches/Sightings.h"
#include "Recovery/Recovery.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
namespace {

/// Our OpenCL headers have what hosts mostly use. This makes up the rest.
bool declareOpenCLNames(const ParseLog &Log, std::vector<std::string> &Flags) {
  constexpr size_t FirstUnusedValue = 0x7000;
  std::set<std::string> Names;
  for (const ParseError &Error : Log.Errors)
    if (Error.Missing.starts_with("CL_") &&
        !StringRef(Error.Missing).contains('.'))
      Names.insert(Error.Missing);
  for (const auto [Index, Name] : llvm::enumerate(Names))
    Flags.push_back("-D" + Name + "=" +
                    std::to_string(FirstUnusedValue + Index));
  return !Names.empty();
}

std::unique_ptr<ParsedFile> parseHost(const CompileRequest &Request,
                                      InputLog &Inputs) {
  const CompileEnvironment Env{Inputs};
  ParseOptions Options{separateToolkit(Request, Inputs), Request.Overlays};
  const std::optional<std::string> Text =
      expectedToOptional(readSource(Request.Path, Request.Overlays, Inputs));
  if (!Text)
    return nullptr;
  Options.Texts[Request.Path] = *Text;
  if (!Request.Host) {
    std::optional<RecoveredFile> Parsed =
        expectedToOptional(parseAndRecover(Request, Options, Env));
    return Parsed ? std::move(Parsed->File) : nullptr;
  }
  const auto Parse = [&] {
    return expectedToOptional(ParsedFile::parse(Request, Options, Env))
        .value_or(nullptr);
  };
  std::unique_ptr<ParsedFile> File = Parse();
  return File && declareOpenCLNames(File->log(), Options.Flags.Kept)
             ? Parse()
             : std::move(File);
}

/// Nothing for a kernel that the host's own file defines.
std::optional<ForeignUses> describe(const host::Launched &What,
                                    const host::Program &Code) {
  using enum ForeignUses::Kind;
  if (!What.Function)
    return ForeignUses{
        .Is = LaunchByName, .Function = {What.Name}, .Program = What.Program};
  ForeignUses Uses{isKernel(*What.Function) ? Launch : Call,
                   linkNameOf(*What.Function)};
  Uses.TemplateArguments = portableArgumentsOf(*What.Function);
  const FunctionDecl *Pattern =
      What.Function->getTemplateInstantiationPattern();
  if (const FunctionDecl *Definition =
          (Pattern ? Pattern : What.Function)->getDefinition()) {
    const ASTContext &Unit = Definition->getASTContext();
    const SourceLocation Loc =
        Unit.getSourceManager().getExpansionLoc(Definition->getLocation());
    if (Unit.getSourceManager().isWrittenInMainFile(Loc))
      return std::nullopt;
    Uses.DefinedIn = Code.spansOf(Unit).fileName(Loc);
  }
  return Uses;
}

} // namespace

HostSummary readHosts(const HostRequest &Request, InputLog &Inputs,
                      std::set<std::string> &FilesRead) {
  std::vector<std::unique_ptr<ParsedFile>> Files;
  std::vector<ASTContext *> Units;
  for (const CompileRequest &Each : Request.Files) {
    FilesRead.insert(Each.Path);

    std::unique_ptr<ParsedFile> File = parseHost(Each, Inputs);
    if (!File)
      continue;
    for (const auto &[Path, IsUsers] : File->log().Files)
      if (IsUsers)
        FilesRead.insert(Path);
    // The first must know C++'s types, if any does.
    Units.insert(Each.Host == HostLanguage::C ? Units.end() : Units.begin(),
                 &File->context());
    Files.push_back(std::move(File));
  }
  HostSummary Summary;
  if (Units.empty())
    return Summary;

  const host::Program Code(Units, Request.Launchers);
  const host::Device Asked{Request.GPU};
  host::Sightings All = Request.SkipsLaunches
                            ? host::Sightings()
                            : host::sightLaunches(Code, &Asked, {});
  for (const FunctionDecl *Launcher : Code.escapedLaunchers())
    All[{Launcher}].emplace_back();
  std::multimap<std::tuple<LinkName, std::optional<ProgramBuild>>, ForeignUses>
      InOrder;
  for (auto &[What, Sites] : All)
    if (std::optional<ForeignUses> Uses = describe(What, Code)) {
      condense(Sites);
      Uses->Sites = std::move(Sites);
      InOrder.emplace(std::tuple(Uses->Function, Uses->Program), *Uses);
    }
  llvm::append_range(Summary.Uses, llvm::make_second_range(InOrder));
  for (const auto &[Name, Variable] : Code.Stores.all())
    if (const std::optional<int64_t> Number =
            host::HostInterpreter(Code, &Asked).deviceValueOf(Variable))
      Summary.DeviceVariables[Name] = *Number;
  return Summary;
}

} // namespace warplint
