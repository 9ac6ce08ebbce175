// Chooses the headers, the language and the switches under which a file
// compiles best.

#include "warplint/Frontend/Compile.h"

#include "CodeGen/Lowering.h"
#include "Parse/Prefix.h"
#include "Recovery/Switches.h"
#include "Setup/Installation.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Frontend/BuiltinHeaders.h"

#include "clang/AST/ASTContext.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

/// How the names begin of the headers that only a toolkit has.
constexpr StringLiteral ToolkitLibraries[] = {
    "cuda_awbarrier.h", "cooperative_groups/", "crt/", "curand_"};

constexpr StringLiteral VendorPrefixes[] = {"amd_", "intel_", "arm_"};

/// The first header that the file includes and that starts with one of these.
StringRef includeStartingWith(const CompileRequest &Request,
                              const ParseOptions &Options,
                              ArrayRef<StringRef> Starts,
                              bool UnlessBuiltin = false) {
  for (const StringRef Name : leadingIncludes(Options.Texts.at(Request.Path)))
    if (any_of(Starts,
               [&](StringRef Each) { return Name.starts_with(Each); }) &&
        !(UnlessBuiltin && isBuiltinOrToolkitHeader(Name)))
      return Name;
  return "";
}

struct Attempt {
  CompiledUnit Unit;
  /// A header of a toolkit's library that was missing.
  std::string MissingLibrary;
  /// Whether our stand-ins for libcu++ were read.
  bool HasStandIn = false;
  bool HasCcclBeforeCxx17 = false;
  bool HasErrors = false;
  bool LacksHip = false;
  /// A function of a vendor's OpenCL extension is missing.
  bool LacksExtension = false;
  std::vector<Switch> Switches;

  size_t count(Status State) const {
    return count_if(Unit.Kernels,
                    [&](const KernelDecl &K) { return K.State == State; });
  }

  /// Whether errors may have cost a kernel, or a template its launches.
  bool lacksKernels() const {
    return Unit.State != Status::Ok || (HasErrors && count(Status::Skipped));
  }

  bool isBetterThan(const Attempt &Other) const {
    return std::tuple(count(Status::Ok), count(Status::Partial),
                      Other.Unit.State) >
           std::tuple(Other.count(Status::Ok), Other.count(Status::Partial),
                      Unit.State);
  }
};

Expected<Attempt> attempt(const CompileRequest &Request,
                          const ParseOptions &Options,
                          const CompileEnvironment &Env) {
  Expected<RecoveredFile> Parsed = parseAndRecover(Request, Options, Env);
  if (!Parsed)
    return Parsed.takeError();
  Attempt Result{lower(Request, *Parsed, Env.Around)};
  Result.Unit.Command = Parsed->File->command();
  if (Parsed->NeededCxx20)
    Result.Unit.Problems.push_back(
        {.Rule = rules::CompileFlags,
         .Level = Severity::Note,
         .Where = Span::at(Request.Path, 1, 1),
         .Message = "read as C++20, which the source needs; no standard was "
                    "given"});
  clang::ASTContext &Context = Parsed->File->context();
  const auto IsDefined = [&](StringRef Macro) {
    return Context.Idents.get(Macro).hasMacroDefinition();
  };
  Result.HasStandIn = IsDefined("__WARPLINT_LIBCUDACXX_STAND_IN__");
  Result.HasCcclBeforeCxx17 =
      IsDefined("CCCL_VERSION") && !Context.getLangOpts().CPlusPlus17;
  for (const ParseError &Error : Parsed->File->log().Errors) {
    Result.HasErrors = true;
    Result.LacksHip |= Error.Missing.starts_with("hip/hip_");
    Result.LacksExtension |= any_of(VendorPrefixes, [&](StringRef Start) {
      return Error.Missing.starts_with(Start);
    });
    if (Result.MissingLibrary.empty() &&
        (isCcclHeader(Error.Missing) ||
         any_of(ToolkitLibraries, [&](StringRef Start) {
           return Error.Missing.starts_with(Start);
         })))
      Result.MissingLibrary = Error.Missing;
  }
  if (Result.Unit.State != Status::Ok)
    Result.Switches = findSwitches(*Parsed->File);
  return Result;
}

/// The better of the two, which depends on the files that either read.
Attempt choose(Attempt &First, Attempt &Second) {
  std::vector<std::string> Read;
  std::ranges::set_union(First.Unit.Dependencies, Second.Unit.Dependencies,
                         std::back_inserter(Read));
  Attempt &Chosen = Second.isBetterThan(First) ? Second : First;
  Chosen.Unit.Dependencies = std::move(Read);
  return std::move(Chosen);
}

Expected<Attempt> compileOpenCL(const CompileRequest &Request,
                                ParseOptions Options,
                                const CompileEnvironment &Env) {
  Expected<Attempt> Recent = attempt(Request, Options, Env);
  if (!Recent || !Recent->lacksKernels())
    return Recent;
  if (Recent->LacksExtension && !std::exchange(Options.VendorExtensions, true))
    return compileOpenCL(Request, std::move(Options), Env);
  if (Options.Flags.HasStandard)
    return Recent;
  Options.OldOpenCL = true;
  Expected<Attempt> Old = attempt(Request, Options, Env);
  if (!Old)
    return Old.takeError();
  return choose(*Recent, *Old);
}

Finding toolkitNote(const CompileRequest &Request, std::string Message) {
  return {.Rule = rules::ToolkitHeaders,
          .Level = Severity::Note,
          .Where = Span::at(Request.Path, 1, 1),
          .Message = std::move(Message)};
}

/// CCCL refuses a standard before C++17, where its older releases did not.
Expected<Attempt> attemptCuda(const CompileRequest &Request,
                              ParseOptions Options,
                              const CompileEnvironment &Env) {
  Expected<Attempt> Asked = attempt(Request, Options, Env);
  if (!Asked || !Asked->HasErrors || !Asked->HasCcclBeforeCxx17)
    return Asked;
  Options.Flags.Kept.emplace_back("-std=gnu++17");
  Expected<Attempt> Newer = attempt(Request, Options, Env);
  if (Newer)
    Newer->Unit.Problems.push_back(
        {.Rule = rules::CompileFlags,
         .Level = Severity::Note,
         .Where = Span::at(Request.Path, 1, 1),
         .Message = "read as C++17, which CUB, Thrust and libcu++ need"});
  return Newer;
}

/// \p Lacking is the header that ours lack, if that is the reason.
Expected<Attempt> attemptToolkit(const CompileRequest &Request,
                                 const ParseOptions &Options,
                                 const CompileEnvironment &Env,
                                 StringRef Lacking) {
  Expected<Attempt> Done = attemptCuda(Request, Options, Env);
  if (Done)
    Done->Unit.Problems.push_back(toolkitNote(
        Request, "used the CUDA toolkit's headers, because the kernels need " +
                     (Lacking.empty() ? "more than the built-in ones"
                                      : "'" + Lacking.str() + "'")));
  return Done;
}

Expected<Attempt> compileCuda(const CompileRequest &Request,
                              ParseOptions Options,
                              const CompileEnvironment &Env) {
  const auto Toolkit = [&] {
    return findToolkit(Request.ToolkitHint.empty() ? Options.Flags.Toolkit
                                                   : Request.ToolkitHint,
                       Env.Inputs)
        .value_or("");
  };
  // No CUDA toolkit has HIP's headers, or compiles for AMD.
  const HeaderMode Mode =
      Request.Lang == Language::Hip || !Request.AmdProcessor.empty()
          ? HeaderMode::Builtin
          : Request.Headers;
  if (Mode == HeaderMode::Toolkit)
    Options.Toolkit = Toolkit();
  if (Mode == HeaderMode::Toolkit && Options.Toolkit.empty())
    return createStringError(
        "no CUDA toolkit was found; set CUDA_HOME to the folder that holds "
        "include/cuda_runtime.h, or use --headers builtin");
  // A port to HIP often keeps its files' names.
  const auto AsHip = [&] {
    CompileRequest Ported = Request;
    Ported.Lang = Language::Hip;
    Options.Toolkit.clear();
    return compileCuda(Ported, std::move(Options), Env);
  };
  const bool IsCuda = Request.Lang == Language::Cuda;
  if (IsCuda && !includeStartingWith(Request, Options, {"hip/hip_"}).empty())
    return AsHip();
  if (const StringRef Lacking = includeStartingWith(
          Request, Options, {"cuda_awbarrier.h", "cooperative_groups/"},
          /*UnlessBuiltin=*/true);
      Mode == HeaderMode::Auto && !Lacking.empty() && !Toolkit().empty()) {
    ParseOptions Foreseen = Options;
    Foreseen.Toolkit = Toolkit();
    if (Expected<Attempt> Only =
            attemptToolkit(Request, Foreseen, Env, Lacking);
        !Only || !Only->lacksKernels())
      return Only;
  }
  Expected<Attempt> First = attemptCuda(Request, Options, Env);
  if (!First)
    return First.takeError();
  if (IsCuda && First->LacksHip)
    return AsHip();
  const bool LacksCccl = canUseCccl(Request) && !findCccl(Env.Inputs);
  if (LacksCccl && First->HasStandIn)
    First->Unit.Problems.push_back(toolkitNote(
        Request, "used a simplified libcu++, because this warplint was built "
                 "without CCCL"));
  if (Mode == HeaderMode::Toolkit || !First->lacksKernels())
    return First;

  if (Mode == HeaderMode::Auto)
    Options.Toolkit = Toolkit();
  if (Options.Toolkit.empty()) {
    if (!First->MissingLibrary.empty())
      First->Unit.Problems.push_back(toolkitNote(
          Request, "'" + First->MissingLibrary + "' is in the CUDA toolkit; " +
                       (Mode == HeaderMode::Builtin
                            ? "use --headers auto to take it from there"
                            : "install one, or set CUDA_HOME to it")));
    if (LacksCccl && isCcclHeader(First->MissingLibrary))
      for (Finding &Problem : First->Unit.Problems)
        if (Problem.Rule == rules::CompileError)
          Problem.Notes.push_back(
              {"this warplint was built without CCCL, which has '" +
               First->MissingLibrary +
               "'; build it again where CCCL can be fetched, or install a CUDA "
               "toolkit"});
    return First;
  }
  Expected<Attempt> Second =
      attemptToolkit(Request, Options, Env, First->MissingLibrary);
  if (!Second)
    return Second.takeError();
  // If kernels fail either way, the errors that are not about a missing library
  // are the ones to fix.
  if (!First->MissingLibrary.empty() && !First->isBetterThan(*Second))
    return choose(*Second, *First);
  return choose(*First, *Second);
}

Finding switchNote(const Switch &Tried) {
  const std::string Flags = join(Tried.Flags, " ");
  return {.Rule = rules::NotAnalysed,
          .Level = Severity::Note,
          .Where = Tried.Where,
          .Message = fmt::format("{}, so only the code for {} was analysed",
                                 Tried.Defined.empty()
                                     ? "this file needs a macro to be set"
                                     : "`" + Tried.Defined +
                                           "` is defined only under an #if",
                                 Flags),
          .Fixes = {{fmt::format("pass {} or the switch that you build with, "
                                 "or add it to `flags` in .warplint.yaml",
                                 Flags)}}};
}

/// Where the file's own conditionals choose between definitions and nothing has
/// chosen, takes the first branch that helps.
Expected<Attempt> compileWithSwitches(const CompileRequest &Request,
                                      const ParseOptions &Options,
                                      const CompileEnvironment &Env,
                                      unsigned &TriesLeft) {
  Expected<Attempt> Plain =
      (Request.Lang == Language::OpenCL ? compileOpenCL
                                        : compileCuda)(Request, Options, Env);
  if (!Plain)
    return Plain;
  for (const Switch &Each : std::exchange(Plain->Switches, {})) {
    if (TriesLeft == 0)
      break;
    --TriesLeft;
    ParseOptions Switched = Options;
    append_range(Switched.Flags.Kept, Each.Flags);
    Expected<Attempt> Tried =
        compileWithSwitches(Request, Switched, Env, TriesLeft);
    if (!Tried)
      return Tried;
    if (Tried->isBetterThan(*Plain)) {
      Tried->Unit.Problems.push_back(switchNote(Each));
      append_range(Tried->Unit.AssumedFlags, Each.Flags);
      return choose(*Plain, *Tried);
    }
  }
  return Plain;
}

} // namespace

CompiledUnit::CompiledUnit() = default;
CompiledUnit::CompiledUnit(CompiledUnit &&) noexcept = default;
CompiledUnit::~CompiledUnit() = default;

void CompiledUnit::printIR(raw_ostream &OS) const {
  if (Module)
    OS << *Module;
}

void CompiledUnit::dropIR() {
  Module.reset();
  Context.reset();
}

Expected<CompiledUnit> compile(const CompileRequest &Request,
                               const CompileEnvironment &Env) {
  ParseOptions Options{.Texts = Request.Overlays};
  if (Error Failure = readSource(Request.Path, Request.Overlays, Env.Inputs)
                          .moveInto(Options.Texts[Request.Path]))
    return Failure;
  Options.Flags = separateToolkit(Request, Env.Inputs);
  // What the text shows to be needed spares a second parse.
  Options.SystemBodies =
      Request.Lang != Language::OpenCL &&
      !includeStartingWith(Request, Options, {"Kokkos_", "RAJA/", "AMReX"})
           .empty();
  unsigned TriesLeft = 4;
  Expected<Attempt> Best =
      compileWithSwitches(Request, Options, Env, TriesLeft);
  if (!Best)
    return Best.takeError();
  return std::move(Best->Unit);
}

} // namespace warplint
