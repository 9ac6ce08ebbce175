// A request's flags, to the options that Clang parses and emits with.

#include "Invocation.h"

#include "Amdgcn.h"
#include "Installation.h"
#include "warplint/Cache/Inputs.h"

#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::options;
using llvm::createStringError;
using llvm::Expected;

namespace warplint {
namespace {

using Arguments = std::vector<std::string>;

constexpr ID FolderOptions[] = {OPT_I, OPT_isystem, OPT_iquote, OPT_idirafter};

constexpr ID CommonOptions[] = {OPT_D,
                                OPT_U,
                                OPT_include,
                                OPT_imacros,
                                OPT_no_system_header_prefix,
                                OPT_ffast_math,
                                OPT_fno_fast_math,
                                OPT_ffp_contract,
                                OPT_fsigned_char,
                                OPT_funsigned_char,
                                OPT_fshort_enums,
                                OPT_fstrict_aliasing,
                                OPT_fno_strict_aliasing,
                                OPT_fwrapv,
                                OPT_fms_extensions};

constexpr ID CudaOptions[] = {OPT_std_EQ,
                              OPT_stdlib_EQ,
                              OPT_nostdincxx,
                              OPT__sysroot_EQ,
                              OPT_gcc_toolchain,
                              OPT_gcc_install_dir_EQ,
                              OPT_fconstexpr_depth_EQ,
                              OPT_fconstexpr_steps_EQ,
                              OPT_ftemplate_depth_EQ,
                              OPT_fgpu_flush_denormals_to_zero,
                              OPT_fgpu_approx_transcendentals};

constexpr ID OpenCLOptions[] = {OPT_cl_std_EQ,
                                OPT_cl_ext_EQ,
                                OPT_cl_single_precision_constant,
                                OPT_cl_fast_relaxed_math,
                                OPT_cl_finite_math_only,
                                OPT_cl_unsafe_math_optimizations,
                                OPT_cl_mad_enable,
                                OPT_cl_no_signed_zeros,
                                OPT_cl_denorms_are_zero};

constexpr llvm::StringLiteral OpenCLExtensions[] = {
#define OPENCLEXTNAME(Name) #Name,
#include "clang/Basic/OpenCLExtensions.def"
};

bool isAmong(const llvm::opt::Arg &Flag, llvm::ArrayRef<ID> Options) {
  return llvm::any_of(
      Options, [&](ID Option) { return Flag.getOption().matches(Option); });
}

std::vector<const char *> pointersTo(const Arguments &Strings) {
  std::vector<const char *> Pointers;
  for (const std::string &String : Strings)
    Pointers.push_back(String.c_str());
  return Pointers;
}

void append(Arguments &Line, std::initializer_list<std::string> More) {
  Line.insert(Line.end(), More);
}

std::string builtin(llvm::StringRef Name) {
  return (BuiltinRoot + "/" + Name).str();
}

/// Clang parses for one recent GPU, so that it knows every builtin and needs no
/// support for old ones. Only the macros tell of the GPU that we model.
void addArchMacros(Arguments &Line, const CompileRequest &Request) {
  const std::string Arch = std::to_string(Request.Capability * 10);
  append(Line, {"-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + Arch,
                "-U__CUDA_ARCH_LIST__", "-D__CUDA_ARCH_LIST__=" + Arch});
  if (!Request.ArchSuffix.empty())
    Line.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Arch);
  if (Request.ArchSuffix == "a")
    append(Line, {"-D__CUDA_ARCH_SPECIFIC__=" + Arch,
                  "-D__CUDA_ARCH_FEAT_SM" + std::to_string(Request.Capability) +
                      "_ALL"});
}

void addCuda(Arguments &Line, const CompileRequest &Request,
             const ParseOptions &Options) {
  if (Request.AmdProcessor.empty()) {
    append(Line, {"-x", "cuda", "--cuda-gpu-arch=sm_90",
                  "--cuda-feature=+ptx87", "-D__CUDACC__"});
    addArchMacros(Line, Request);
  } else {
    llvm::append_range(Line, amdgcnArguments(Request));
    append(Line,
           {"--rocm-path=" + builtin("none"), "-isystem", builtin("hip")});
  }
  // A --cuda-path with nothing in it keeps the driver from searching.
  append(Line, {"--cuda-device-only", "-nocudainc", "-nocudalib",
                "--cuda-path=" + builtin("none"), "-fuse-cuid=none",
                "-std=gnu++17", "-Xclang", "-fcuda-allow-variadic-functions",
                ("-D" + LateSharedMacro + "=__attribute__((annotate(\"" +
                 LateSharedAnnotation + "\")))")
                    .str(),
                "-idirafter", builtin("stubs")});
  // <new> has this attribute of GCC's, for which Clang seeks a correction.
  Line.emplace_back("-D__externally_visible__=");
  if (!Options.Toolkit.empty()) {
    // Debian's is in /usr/include, which must stay behind the C++ library.
    append(Line, {"-isystem", builtin("toolkit"),
                  Options.Toolkit == "/usr" ? "-idirafter" : "-isystem",
                  Options.Toolkit + "/include", "-isystem",
                  Options.Toolkit + "/include/cccl", "-include",
                  "warplint_toolkit.h"});
    return;
  }
  if (Options.ImplicitStd)
    Line.emplace_back("-D__WARPLINT_IMPLICIT_STD__");
  if (Request.Lang == Language::Hip)
    append(Line, {"-isystem", builtin("hip"), "-D__HIPCC__"});
  else // Given this macro, the toolkit's headers would use nvcc's builtins.
    Line.emplace_back("-D__NVCC__");
  append(Line, {"-isystem", builtin("cuda"), "-include", "warplint_cuda.h"});
}

void addOpenCL(Arguments &Line, const CompileRequest &Request,
               const ParseOptions &Options) {
  if (Request.AmdProcessor.empty())
    append(Line, {"-x", "cl", "--target=nvptx64-nvidia-nvcl", "-march=sm_90",
                  "-nogpulib"});
  else
    llvm::append_range(Line, amdgcnArguments(Request));
  append(Line,
         {"--cuda-path=" + builtin("none"), "--rocm-path=" + builtin("none"),
          Options.OldOpenCL ? "-cl-std=CL1.2" : "-cl-std=CL3.0",
          "-D__IMAGE_SUPPORT__",
          Options.OldOpenCL ? "-D__OPENCL_VERSION__=120"
                            : "-D__OPENCL_VERSION__=300"});
}

void adjust(CompilerInvocation &Invocation, const ParseOptions &Options) {
  LangOptions &Lang = Invocation.getLangOpts();
  // A guessed correction would change the code that we analyse.
  Lang.SpellChecking = false;
  if (Lang.CUDA) {
    Lang.GPUAllowDeviceInit = true;
    Lang.GPURelocatableDeviceCode = Options.DeviceLaunches;
    // Picks `__cudaPushCallConfiguration` for launches.
    Invocation.getTargetOpts().SDKVersion = llvm::VersionTuple(12, 8);
  }
  if (Lang.OpenCL) {
    // Only Khronos's functions are declared, so source must not be told that a
    // vendor's extension is there. The user's -cl-ext comes later, and wins.
    Arguments &Enabled = Invocation.getTargetOpts().OpenCLExtensionsAsWritten;
    for (llvm::StringRef Extension : OpenCLExtensions)
      if (Extension.starts_with("cl_khr") || Extension.starts_with("__"))
        Enabled.insert(Enabled.begin(), ("+" + Extension).str());
  }
  Invocation.getFrontendOpts().DisableFree = false;
  Invocation.getFrontendOpts().SkipFunctionBodies =
      Lang.CUDA && !Options.SystemBodies;
  Invocation.getPreprocessorOpts().DisablePragmaDebugCrash = true;
  Invocation.getDiagnosticOpts().ErrorLimit = 0;
  Invocation.getDiagnosticOpts().IgnoreWarnings = true;

  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  CodeGen.DisableLLVMPasses = true;
  CodeGen.DisableLifetimeMarkers = true;
  CodeGen.DiscardValueNames = false;
  CodeGen.ClearASTBeforeBackend = false;
  CodeGen.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  CodeGen.DebugColumnInfo = true;
  // Clang would write file names relative to any other folder.
  CodeGen.DebugCompilationDir = "/";
}

} // namespace

Expected<UserFlags> filterFlags(const CompileRequest &Request) {
  const llvm::opt::OptTable &Table = getDriverOptTable();
  const llvm::opt::Visibility Driver(ClangOption);
  const std::vector<const char *> Pointers = pointersTo(Request.Flags);
  unsigned MissingAt = 0;
  unsigned NumMissing = 0;
  const llvm::opt::InputArgList Parsed =
      Table.ParseArgs(Pointers, MissingAt, NumMissing, Driver);
  if (NumMissing)
    return createStringError("the compiler flag '" + Request.Flags[MissingAt] +
                             "' needs a value");

  const llvm::ArrayRef<ID> OwnOptions = Request.Lang == Language::OpenCL
                                            ? llvm::ArrayRef(OpenCLOptions)
                                            : llvm::ArrayRef(CudaOptions);
  UserFlags Result;
  for (const llvm::opt::Arg *Flag : Parsed) {
    if (isAmong(*Flag, OPT_UNKNOWN)) {
      const std::string Spelling = Flag->getAsString(Parsed);
      std::string Nearest;
      const bool IsNear = Table.findNearest(Spelling, Nearest, Driver) <= 2;
      return createStringError(
          "unknown compiler flag '" + Spelling + "'" +
          (IsNear ? "; did you mean '" + Nearest + "'?" : ""));
    }
    if (isAmong(*Flag, FolderOptions)) {
      if (std::optional<std::string> Root = toolkitOwning(Flag->getValue())) {
        Result.Toolkit = *Root;
        continue;
      }
    } else if (!isAmong(*Flag, CommonOptions) && !isAmong(*Flag, OwnOptions)) {
      continue;
    }
    Result.HasStandard |= isAmong(*Flag, {OPT_std_EQ, OPT_cl_std_EQ});
    llvm::opt::ArgStringList Words;
    Flag->render(Parsed, Words);
    Result.Kept.insert(Result.Kept.end(), Words.begin(), Words.end());
  }
  return Result;
}

Expected<std::shared_ptr<CompilerInvocation>>
buildInvocation(const CompileRequest &Request, const ParseOptions &Options,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  Expected<std::string> ResourceDir = findResourceDir();
  if (!ResourceDir)
    return ResourceDir.takeError();
  // -Wno-everything also lifts the warnings that are errors by default, such as
  // narrowing and `register`, which nvcc accepts.
  Arguments Line = {"/usr/bin/clang",    "--no-default-config", "-resource-dir",
                    *ResourceDir,        "-Wno-everything",     "-O2",
                    "-ffp-contract=fast"};
  if (Request.Lang == Language::OpenCL)
    addOpenCL(Line, Request, Options);
  else
    addCuda(Line, Request, Options);
  llvm::append_range(Line, Options.Flags.Kept);
  Line.push_back(Request.Path);

  // Clang's driver reads these.
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    ask(Question::Variable, Name);
  DiagnosticOptions DiagOptions;
  TextDiagnosticBuffer Messages;
  CreateInvocationOptions Creation;
  Creation.VFS = std::move(Files);
  Creation.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), DiagOptions, &Messages,
      /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(pointersTo(Line), Creation);
  if (Messages.err_begin() != Messages.err_end())
    return createStringError("wrong compiler flag: " +
                             Messages.err_begin()->second);
  if (!Invocation)
    return createStringError("Clang did not accept the compiler flags");
  adjust(*Invocation, Options);
  return Invocation;
}

} // namespace warplint
