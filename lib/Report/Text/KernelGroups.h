// Instantiations that say the same thing, as one entry for the reader.

#ifndef WARPLINT_REPORT_TEXT_KERNELGROUPS_H
#define WARPLINT_REPORT_TEXT_KERNELGROUPS_H

#include "warplint/Core/Results.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace warplint {

struct KernelGroup {
  /// In the order given.
  std::vector<const KernelProfile *> Members;
  /// The first member, less the grid, arguments and counts that others lack.
  KernelProfile Common;

  /// "and 3 more instantiations"; empty for a group of one.
  std::string describeOthers() const;
  /// "k<1>", "k<2>" and so on.
  std::vector<std::string> names() const;
};

/// What a format shows of a kernel, its name aside.
using KernelText = llvm::function_ref<std::string(const KernelProfile &)>;

/// Puts together the instantiations of one template, on one target and with one
/// block shape, for which \p Shown is the same.
std::vector<KernelGroup>
groupKernels(llvm::ArrayRef<const KernelProfile *> Kernels, KernelText Shown);
/// The same for a report, where they must also have the same findings.
std::vector<KernelGroup> groupKernels(const Results &All, KernelText Shown);

} // namespace warplint

#endif
