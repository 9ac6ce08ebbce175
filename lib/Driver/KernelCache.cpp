#include "warplint/Driver/KernelCache.h"

#include "warplint/Support/Encoding.h"

namespace warplint {

static std::string nameOf(llvm::StringRef Path, llvm::StringRef Purpose) {
  return ("kernels" + Purpose + Path).str();
}

KernelCache::KernelCache(const Store &Disk, llvm::StringRef Path,
                         llvm::StringRef Purpose)
    : Disk(Disk), Name(nameOf(Path, Purpose)) {
  borrow(Path, Purpose);
}

void KernelCache::borrow(llvm::StringRef Path, llvm::StringRef Purpose) {
  if (std::optional<Store::Entry> Entry = Disk.get(nameOf(Path, Purpose)))
    Old.merge(
        decode<decltype(Old)>(Stored.emplace_back(std::move(*Entry)).Bytes)
            .value_or(decltype(Old)()));
}

std::string_view KernelCache::find(const std::string &Key) {
  if (const auto Found = Old.find(Key); Found != Old.end())
    Used.insert(*Found);
  const auto Found = Used.find(Key);
  return Found == Used.end() ? std::string_view() : Found->second;
}

void KernelCache::add(const std::string &Key, std::string Bytes) {
  Used[Key] = Added[Key] = std::move(Bytes);
}

void KernelCache::save() const {
  if (!Added.empty())
    Disk.put(Name, encode(Used));
}

} // namespace warplint
