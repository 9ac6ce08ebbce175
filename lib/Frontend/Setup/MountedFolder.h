// A folder of the disk, under another name.

#ifndef WARPLINT_FRONTEND_SETUP_MOUNTEDFOLDER_H
#define WARPLINT_FRONTEND_SETUP_MOUNTEDFOLDER_H

#include "llvm/Support/VirtualFileSystem.h"

namespace warplint {

/// Has the files of \p Folder at \p MountPoint, and no others.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
mountFolder(std::string Folder, llvm::StringRef MountPoint);

} // namespace warplint

#endif
