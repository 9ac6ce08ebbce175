// The figures of one file's kernels, each under the digest of its own code.

#ifndef WARPLINT_DRIVER_KERNELCACHE_H
#define WARPLINT_DRIVER_KERNELCACHE_H

#include "warplint/Cache/Store.h"

#include <map>

namespace warplint {

/// All are one entry of the store, which holds what the last run used.
class KernelCache {
public:
  /// \p Purpose tells apart the runs on one file that use other figures.
  KernelCache(const Store &Disk, llvm::StringRef Path,
              llvm::StringRef Purpose = "");

  /// Also looks among the figures of the file at \p Path, such as an includer.
  void borrow(llvm::StringRef Path, llvm::StringRef Purpose = "");

  /// Empty if there is none.
  std::string_view find(const std::string &Key);
  void add(const std::string &Key, std::string Bytes);

  void save() const;

private:
  const Store &Disk;
  std::string Name;
  std::vector<Store::Entry> Stored;
  /// These point into Stored or Added.
  std::map<std::string, std::string_view> Old;
  std::map<std::string, std::string_view> Used;
  std::map<std::string, std::string> Added;
};

} // namespace warplint

#endif
