// A source file and its flags, to IR and source facts. No Clang type shows.

#ifndef WARPLINT_FRONTEND_COMPILE_H
#define WARPLINT_FRONTEND_COMPILE_H

#include "warplint/Core/Finding.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Frontend/CompileEnvironment.h"
#include "warplint/Frontend/CompileRequest.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace warplint {

struct CompiledUnit {
  CompiledUnit();
  CompiledUnit(CompiledUnit &&) noexcept;
  ~CompiledUnit();

  void printIR(llvm::raw_ostream &OS) const;
  /// Frees Module and Context.
  void dropIR();

  std::unique_ptr<llvm::LLVMContext> Context;
  /// For nvptx64 or amdgcn, as Clang emits it: no pass has run, values keep
  /// their names, and instructions have lines and columns in files with
  /// absolute paths.
  std::unique_ptr<llvm::Module> Module;
  /// Those in the user's files, in source order.
  std::vector<KernelDecl> Kernels;
  /// The places of those that are a library's, at which its own code is seen.
  std::set<Span> LibraryKernels;
  SourceFacts Facts;
  /// Failed if a kernel does not compile; Partial if an error elsewhere may
  /// have lost or changed a kernel. Error says which.
  Status State = Status::Ok;
  std::string Error;
  /// `compile-error` errors in kernels, and `host-code` and `toolkit-headers`
  /// notes.
  std::vector<Finding> Problems;
  /// Every file on disk that was read.
  std::vector<std::string> Dependencies;
  /// What Clang's driver was given for the parse that counted.
  std::vector<std::string> Command;
  /// Macros that were defined on a guess.
  std::vector<std::string> AssumedFlags;
};

/// Fails only if nothing could be parsed: an unreadable file or a wrong flag.
llvm::Expected<CompiledUnit> compile(const CompileRequest &Request,
                                     const CompileEnvironment &Env);

} // namespace warplint

#endif
