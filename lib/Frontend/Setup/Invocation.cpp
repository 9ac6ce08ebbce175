// A request's flags, to the options that Clang parses and emits with.

#include "Setup/Invocation.h"

#include "Setup/Amdgcn.h"
#include "Setup/Installation.h"
#include "warplint/Cache/Inputs.h"

#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using llvm::createStringError;
using llvm::Expected;

namespace warplint {
namespace {

using Arguments = std::vector<std::string>;

constexpr llvm::StringLiteral OpenCLExtensions[] = {
#define OPENCLEXTNAME(Name) #Name,
#include "clang/Basic/OpenCLExtensions.def"
};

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
    // For the builtins that the GPU above lacks.
    if (Request.Capability > 90 || !Request.ArchSuffix.empty())
      append(Line, {"-Xclang", "-target-feature", "-Xclang",
                    "+sm_" + std::to_string(Request.Capability) +
                        Request.ArchSuffix});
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
  // Portability layers are libraries, however their folder is named.
  for (const StringRef Start : {"Kokkos_", "RAJA/", "AMReX", "thrust/"})
    Line.push_back(("--system-header-prefix=" + Start).str());
  if (!Options.Toolkit.empty()) {
    // Debian's is in /usr/include, which must stay behind the C++ library.
    append(Line, {"-isystem", builtin("toolkit"),
                  Options.Toolkit == "/usr" ? "-idirafter" : "-isystem",
                  Options.Toolkit + "/include", "-isystem",
                  Options.Toolkit + "/include/cccl", "-include",
                  "warplint_toolkit.h"});
    return;
  }
  if (Options.Std >= StdHeaders::Implicit)
    Line.emplace_back("-D__WARPLINT_IMPLICIT_STD__");
  if (Options.Std == StdHeaders::Common)
    Line.emplace_back("-D__WARPLINT_COMMON_STD__");
  if (Request.Lang == Language::Hip)
    append(Line, {"-isystem", builtin("hip"), "-D__HIPCC__"});
  else // Passing for nvcc would have the toolkit's headers use its builtins.
    append(Line, {"-D__NVCC__", "-U__CUDA__"});
  append(Line, {"-isystem", builtin("cuda"), "-include", "warplint_cuda.h"});
}

/// These follow the user's flags, so that a project's own CCCL comes first.
void addCudaLibraries(Arguments &Line, const CompileRequest &Request,
                      InputLog &Inputs) {
  const std::optional<std::string> Cccl =
      canUseCccl(Request) ? findCccl(Inputs) : std::nullopt;
  if (Cccl) // As in CUDA 13, <cccl/cub/cub.cuh> is found too.
    append(Line, {"-isystem", builtin("cccl"), "-isystem", *Cccl, "-isystem",
                  llvm::sys::path::parent_path(*Cccl).str()});
  else
    append(Line, {"-isystem", builtin("libcudacxx")});
}

/// Unless the user names other libraries, ours come before the machine's, which
/// serve for what is not standard.
void addSystemHeaders(Arguments &Line, const UserFlags &Flags,
                      InputLog &Inputs) {
  const bool NamesOthers = llvm::any_of(Flags.Kept, [](StringRef Flag) {
    return Flag.starts_with("--sysroot") || Flag.starts_with("--gcc-") ||
           Flag == "-stdlib=libc++" || Flag == "-nostdinc++";
  });
  if (NamesOthers || Inputs.ask(Question::Type, systemHeaderFolder()).empty())
    return;
  const std::string Root = SystemRoot.str();
  append(Line, {"--sysroot=" + Root, "--gcc-toolchain=" + builtin("none"),
                "-stdlib++-isystem", Root + "/c++"});
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  for (const std::string &Folder :
       {std::string("/usr/local/include"),
        ("/usr/include/" + Host.getArchName() + "-linux-gnu").str(),
        std::string("/usr/include")})
    append(Line, {"-idirafter", Folder});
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
          "-D__IMAGE_SUPPORT__", "-Dasm=__asm__",
          Options.OldOpenCL ? "-D__OPENCL_VERSION__=120"
                            : "-D__OPENCL_VERSION__=300"});
  if (Options.VendorExtensions)
    append(Line, {"-isystem", builtin("vendors"), "-include",
                  "warplint_extensions.h"});
}

void addHost(Arguments &Line, HostLanguage Host) {
  const bool IsC = Host == HostLanguage::C;
  // Ours come before any that the project brings, since they can be followed.
  append(Line, {"-x", IsC ? "c" : "c++", IsC ? "-std=gnu17" : "-std=gnu++17",
                "-fsyntax-only", "-I", OpenCLHeaders.str(),
                "-D__externally_visible__=", "-idirafter", builtin("stubs")});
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
  // The parser then asks beginBody() about each.
  Invocation.getFrontendOpts().SkipFunctionBodies = !Lang.OpenCL;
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

bool canUseCccl(const CompileRequest &Request) {
  return Request.Lang == Language::Cuda && Request.AmdProcessor.empty();
}

UserFlags separateToolkit(const CompileRequest &Request, InputLog &Inputs) {
  UserFlags Result;
  for (llvm::ArrayRef<std::string> Rest = Request.Flags; !Rest.empty();) {
    const StringRef Flag = Rest.consume_front();
    if (!Rest.empty() &&
        llvm::is_contained({"-I", "-isystem", "-iquote", "-idirafter"}, Flag))
      if (std::optional<std::string> Root =
              toolkitOwning(Rest.front(), Inputs)) {
        Result.Toolkit = *Root;
        Rest = Rest.drop_front();
        continue;
      }
    Result.HasStandard |=
        Flag.starts_with("-std=") || Flag.starts_with("-cl-std=");
    Result.Kept.push_back(Flag.str());
  }
  return Result;
}

Expected<Arguments> clangCommand(const CompileRequest &Request,
                                 const ParseOptions &Options,
                                 InputLog &Inputs) {
  if (llvm::Error Missing = findResourceDir().takeError())
    return Missing;
  // -Wno-everything also lifts the warnings that are errors by default, such as
  // narrowing and `register`, which nvcc accepts.
  Arguments Line = {"/usr/bin/clang",    "--no-default-config", "-resource-dir",
                    ResourceRoot.str(),  "-Wno-everything",     "-O2",
                    "-ffp-contract=fast"};
  if (Request.Host || Request.Lang != Language::OpenCL)
    addSystemHeaders(Line, Options.Flags, Inputs);
  if (Request.Host)
    addHost(Line, *Request.Host);
  else if (Request.Lang == Language::OpenCL)
    addOpenCL(Line, Request, Options);
  else
    addCuda(Line, Request, Options);
  llvm::append_range(Line, Options.Flags.Kept);
  if (Request.Lang != Language::OpenCL && !Request.Host &&
      Options.Toolkit.empty())
    addCudaLibraries(Line, Request, Inputs);
  Line.push_back(Request.Path);

  // Clang's driver reads these.
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Inputs.ask(Question::Variable, Name);
  return Line;
}

Expected<std::shared_ptr<CompilerInvocation>>
buildInvocation(const Arguments &Command, const ParseOptions &Options,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  DiagnosticOptions DiagOptions;
  TextDiagnosticBuffer Messages;
  CreateInvocationOptions Creation;
  Creation.VFS = std::move(Files);
  Creation.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), DiagOptions, &Messages,
      /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(pointersTo(Command), Creation);
  if (Messages.err_begin() != Messages.err_end())
    return createStringError("wrong compiler flag: " +
                             Messages.err_begin()->second);
  if (!Invocation)
    return createStringError("Clang did not accept the compiler flags");
  adjust(*Invocation, Options);
  return Invocation;
}

} // namespace warplint
