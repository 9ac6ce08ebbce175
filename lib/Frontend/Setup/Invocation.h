// A request's flags, to the options that Clang parses and emits with.

#ifndef WARPLINT_FRONTEND_SETUP_INVOCATION_H
#define WARPLINT_FRONTEND_SETUP_INVOCATION_H

#include "Setup/SourceFiles.h"
#include "warplint/Frontend/CompileRequest.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace warplint {

/// Not for AMD, because CCCL's device code is PTX, and not in HIP.
bool canUseCccl(const CompileRequest &Request);

struct UserFlags {
  std::vector<std::string> Kept;
  /// The toolkit whose include folder was named, and left out of Kept.
  std::string Toolkit;
  bool HasStandard = false;
};

UserFlags separateToolkit(const CompileRequest &Request, InputLog &Inputs);

/// The text of tokens, by the file and offset of the token that they precede.
using TokenInsertions = std::map<std::pair<std::string, unsigned>, std::string>;

/// How much of the C++ library the prelude includes. It is slow to parse.
enum class StdHeaders : uint8_t {
  None,
  /// What nvcc includes unasked.
  Implicit,
  /// Also the strings, streams and containers that most host code uses.
  Common
};

/// What may differ between two parses for one request.
struct ParseOptions {
  UserFlags Flags;
  Overlays Texts;
  TokenInsertions Insertions;
  /// The root of the toolkit to take headers from; empty for our own.
  std::string Toolkit;
  /// Lets device code launch kernels. It is off until needed, because Clang
  /// then takes a launch in a host function's lambda for such a launch too.
  bool DeviceLaunches = false;
  StdHeaders Std = StdHeaders::None;
  /// Parses the bodies of the system headers' host functions too.
  bool SystemBodies = false;
  /// OpenCL C 1.2, where a plain pointer is `__private`, and not 3.0.
  bool OldOpenCL = false;
  /// Declares the functions of vendors' OpenCL extensions.
  bool VendorExtensions = false;
};

/// A variable declared with this macro is parsed as an ordinary one, and has
/// the annotation. It is as long as `__shared__`, which it replaces in place.
inline constexpr llvm::StringLiteral LateSharedMacro = "__SHARED_W";
inline constexpr llvm::StringLiteral LateSharedAnnotation = "warplint.shared";
/// Stands for nvcc's asm constraint "C". Clang takes any operand for it.
inline constexpr llvm::StringLiteral StringConstraint = "X";

/// The arguments for Clang's driver, which runs in this process.
llvm::Expected<std::vector<std::string>>
clangCommand(const CompileRequest &Request, const ParseOptions &Options,
             InputLog &Inputs);

llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
buildInvocation(const std::vector<std::string> &Command,
                const ParseOptions &Options,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace warplint

#endif
