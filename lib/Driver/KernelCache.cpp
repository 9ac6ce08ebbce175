#include "warplint/Driver/KernelCache.h"

#include "warplint/Support/Encoding.h"

namespace warplint {

KernelCache::KernelCache(const Store &Disk, llvm::StringRef Path,
                         llvm::StringRef Purpose)
    : Disk(Disk), Name(("kernels" + Purpose + Path).str()),
      Stored(Disk.get(Name)) {
  if (Stored)
    Old = decode<decltype(Old)>(Stored->Bytes).value_or(Old);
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
