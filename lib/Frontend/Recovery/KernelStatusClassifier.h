// Decides what each error means for each kernel and for the file, and says so.

#ifndef WARPLINT_FRONTEND_RECOVERY_KERNELSTATUSCLASSIFIER_H
#define WARPLINT_FRONTEND_RECOVERY_KERNELSTATUSCLASSIFIER_H

#include "Recovery/BrokenUses.h"
#include "Recovery/ErrorIndex.h"
#include "Recovery/Recovery.h"
#include "warplint/Frontend/Compile.h"

#include <set>

namespace warplint {

class Reach;
class SourceSpans;

/// Writes Problems, State and Error of a unit, and the states of its kernels.
class KernelStatusClassifier {
public:
  KernelStatusClassifier(const CompileRequest &Request,
                         const RecoveredFile &Parsed, const SourceSpans &Spans,
                         Reach &Graph, CompiledUnit &Unit);

  /// Sets the State and Reason of \p Result, which describes \p Kernel: an
  /// instance, or a template that has none.
  void classify(clang::FunctionDecl &Kernel, KernelDecl &Result);

  /// Whether \p Template, which has no instance, is a portability layer's that
  /// this file has no use for.
  bool isSpareLauncher(const clang::FunctionDecl &Template);

  /// Fails a kernel for an error that showed in code generation.
  void fail(KernelDecl &Kernel, const ParseError &Error);

  /// Adds the kernels that the AST lacks, and accounts for every error that no
  /// kernel was blamed for. Comes after all kernels are in the unit.
  void finish();

private:
  /// Whether it is merely skipped if it does not compile, as a library's is.
  bool isOptional(const KernelDecl &Kernel) const;
  void blame(KernelDecl &Kernel, llvm::ArrayRef<const ParseError *> Errors);
  void markIfUncertain(clang::FunctionDecl &Kernel,
                       llvm::ArrayRef<clang::Decl *> Needed,
                       KernelDecl &Result);
  void report(const ParseError &Error);
  void explainMissing(const ParseError &Error, Finding &Problem) const;
  void hintAtMacros();
  void addFailedInstances();
  void addLostKernels();
  void checkPreprocessing();
  void noteHostErrors();
  void worsen(Status State, const std::string &Why);

  const WantedInstance *wantedAt(clang::SourceLocation Loc) const;
  Span placeOf(const ParseError &Error) const;
  std::string describe(const ParseError &Error) const;
  std::string missingHeadersBefore(const ParseError &Error) const;

  const CompileRequest &Request;
  const RecoveredFile &Parsed;
  const ParseLog &Log;
  const SourceSpans &Spans;
  Reach &Graph;
  CompiledUnit &Unit;
  const ErrorIndex Index;
  BrokenUses Uses;
  /// The errors that some kernel was blamed for.
  std::set<const ParseError *> Blamed;
  std::vector<std::string> MissingMacros;
  /// The one of the unit's problems that stands for them.
  size_t FirstMissingMacro = 0;
};

} // namespace warplint

#endif
