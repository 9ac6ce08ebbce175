// The cache's folder: entries by key, each whole or absent.

#ifndef WARPLINT_CACHE_STORE_H
#define WARPLINT_CACHE_STORE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <optional>
#include <string>

namespace warplint {

/// The linker's hash of the program, without its shared libraries.
std::string programBuildId();

/// No operation fails: an entry that cannot be written or read is absent.
class Store {
public:
  static constexpr uint64_t DefaultMiB = 1024;

  /// Nothing is created until the first put().
  explicit Store(std::string Folder, uint64_t MaxMiB = DefaultMiB)
      : Folder(std::move(Folder)), MaxMiB(MaxMiB) {}

  /// In WARPLINT_CACHE_DIR, else in the user's cache folder if there is one.
  static std::optional<Store> ofUser();

  /// The part for precompiled headers. It has half the room to itself, so that
  /// its large entries do not push out the results.
  Store forHeaders() const { return Store(Folder + "/headers", MaxMiB); }

  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> Owner;
    /// Aligned as the start of a file is.
    llvm::StringRef Bytes;
  };

  /// Finds only what this very build of the program put there, undamaged.
  std::optional<Entry> get(llvm::StringRef Key) const;

  /// Replaces the entry, at once for all readers.
  void put(llvm::StringRef Key, llvm::StringRef Bytes) const;

  /// Removes the entries longest unused until the rest fit the size limit.
  void prune() const;

  /// A descriptor that holds the folder's lock until it and all its copies are
  /// closed. Nothing if another has it, or the folder cannot be written.
  std::optional<int> tryLock() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  uint64_t MaxMiB;
};

} // namespace warplint

#endif
