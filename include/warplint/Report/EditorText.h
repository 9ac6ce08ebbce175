// What an editor shows beside the code: hints, lenses and hovers.

#ifndef WARPLINT_REPORT_EDITORTEXT_H
#define WARPLINT_REPORT_EDITORTEXT_H

#include "warplint/Core/Finding.h"
#include "warplint/Core/Profile.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace warplint {

/// An access or a branch, in one instantiation, launch, target and call.
template <typename Thing> struct SeenIn {
  const Thing *What = nullptr;
  const KernelProfile *Kernel = nullptr;
};

/// "blocks of 32x8 on sm_90".
std::string describeSetting(const KernelProfile &Kernel);

/// The worst cost, as "32-way" or "12% coalesced". Empty if none is costly.
std::string hintFor(llvm::ArrayRef<SeenIn<Access>> Accesses);
/// "splits 16 + 16 lanes". Empty if no split was seen.
std::string hintFor(llvm::ArrayRef<SeenIn<Branch>> Branches);

/// A line for each of a kernel's first few profiles.
std::vector<std::string>
lensesFor(llvm::ArrayRef<const KernelProfile *> Kernels);

/// The witnesses and figures of all that lies at one place. Empty if nothing
/// does.
std::string hoverFor(llvm::ArrayRef<const Finding *> Bugs,
                     llvm::ArrayRef<SeenIn<Access>> Accesses,
                     llvm::ArrayRef<SeenIn<Branch>> Branches,
                     llvm::ArrayRef<const KernelProfile *> Kernels,
                     llvm::ArrayRef<std::string> Notes, bool AsMarkdown);

} // namespace warplint

#endif
