// What the user is told about a build's target.

#ifndef WARPLINT_DRIVER_ARCH_FINDINGS_H
#define WARPLINT_DRIVER_ARCH_FINDINGS_H

#include "Arch/Inference.h"

namespace warplint {

/// The note that says why \p Compiled has an inferred target.
Finding describeInference(const CompiledBuild &Compiled);

/// With no ids. Nothing unless the user's target lacks one of the kernel's
/// instructions.
std::optional<Finding> describeMissingInstruction(const CompiledBuild &Compiled,
                                                  const KernelDecl &Kernel);

/// Why this build does not show what the kernel does; empty if it does.
std::string whyCodeIsUnseen(const CompiledBuild &Compiled,
                            const KernelDecl &Kernel);

/// Where a launch fails for want of shared memory that a newer GPU has, says
/// that the target was our choice.
void noteAssumedTarget(llvm::MutableArrayRef<Finding> Findings,
                       llvm::ArrayRef<CheckedKernel> Kernels);

/// The build as nvcc must be given it: with the `a` target, if the kernels need
/// that and the user named the plain one.
Build buildForNvcc(const CompiledBuild &Compiled);

} // namespace warplint

#endif
