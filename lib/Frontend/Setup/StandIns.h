// Answers the names of PyTorch's and pybind11's headers with our stand-ins.

#ifndef WARPLINT_FRONTEND_SETUP_STANDINS_H
#define WARPLINT_FRONTEND_SETUP_STANDINS_H

#include "llvm/Support/VirtualFileSystem.h"

namespace warplint {

/// Whether `#include <Name>` has a stand-in.
bool hasStandIn(llvm::StringRef Name);

/// \p Builtin, where each header that has a stand-in appears in the `stubs`
/// folder once it is asked for. There are thousands of such names.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> withStandIns(
    const llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> &Builtin);

} // namespace warplint

#endif
