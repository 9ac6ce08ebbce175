#include "Index/WordIndex.h"

#include "Scan/Contents.h"
#include "warplint/Support/Encoding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <bit>

namespace warplint {
namespace {

using llvm::StringRef;

constexpr unsigned NumProbes = 3;

void forEachWord(StringRef Text, auto Visit) {
  const auto InWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  for (const char *End = Text.begin(); End != Text.end();) {
    const char *Start = std::find_if(End, Text.end(), InWord);
    End = std::find_if_not(Start, Text.end(), InWord);
    Visit(StringRef(Start, End - Start));
  }
}

/// The byte and the bit of one probe. A filter's size is a power of two.
std::pair<size_t, char> placeOf(uint64_t Hash, unsigned Probe,
                                size_t NumBytes) {
  const uint64_t Bits = Hash >> (Probe * 20);
  return {(Bits >> 3) & (NumBytes - 1), 1 << (Bits & 7)};
}

std::string filterOf(StringRef Text) {
  constexpr size_t TextPerByte = 16;
  std::string Filter(std::bit_ceil(std::clamp<size_t>(Text.size() / TextPerByte,
                                                      256, 1 << 16)),
                     0);
  forEachWord(Text, [&](StringRef Word) {
    const uint64_t Hash = llvm::xxh3_64bits(Word);
    for (unsigned Probe = 0; Probe < NumProbes; ++Probe) {
      const auto [Byte, Bit] = placeOf(Hash, Probe, Filter.size());
      Filter[Byte] |= Bit;
    }
  });
  return Filter;
}

std::string stampOf(const std::string &Path) {
  using namespace std::chrono_literals;
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status) ||
      Status.getLastModificationTime() + 2s > std::chrono::system_clock::now())
    return {};
  return encode(std::array<int64_t, 3>{
      static_cast<int64_t>(Status.getSize()),
      static_cast<int64_t>(Status.getUniqueID().getFile()),
      Status.getLastModificationTime().time_since_epoch().count()});
}

} // namespace

WordIndex::WordIndex(llvm::ArrayRef<std::string> Paths, const Store *Cache,
                     const std::string &Key) {
  const std::optional<Store::Entry> Stored =
      Cache ? Cache->get(Key) : std::nullopt;
  std::vector<Entry> Old =
      (Stored ? decode<std::vector<Entry>>(Stored->Bytes) : std::nullopt)
          .value_or(std::vector<Entry>());
  bool HasChanged = false;
  for (const std::string &Path : Paths) {
    Entry &New = Entries.emplace_back(Path, stampOf(Path));
    const auto Same = std::ranges::lower_bound(Old, Path, {}, &Entry::Path);
    if (Same != Old.end() && Same->Path == Path && Same->Stamp == New.Stamp &&
        !New.Stamp.empty()) {
      New.Filter = std::move(Same->Filter);
    } else {
      New.Filter = filterOf(scan::readForScan(Path));
      HasChanged |= !New.Stamp.empty();
    }
  }
  if (Cache && HasChanged)
    Cache->put(Key, encode(Entries));
}

const std::vector<std::string> &WordIndex::filesWith(StringRef Text) {
  StringRef Longest;
  forEachWord(Text, [&](StringRef Word) {
    Longest = Word.size() > Longest.size() ? Word : Longest;
  });
  const auto [Known, IsNew] = Answers.try_emplace(Longest);
  if (!IsNew)
    return Known->second;
  const uint64_t Hash = llvm::xxh3_64bits(Longest);
  for (const Entry &Each : Entries)
    if (llvm::all_of(llvm::seq(NumProbes), [&](unsigned Probe) {
          const auto [Byte, Bit] = placeOf(Hash, Probe, Each.Filter.size());
          return (Each.Filter[Byte] & Bit) != 0;
        }))
      Known->second.push_back(Each.Path);
  return Known->second;
}

} // namespace warplint
