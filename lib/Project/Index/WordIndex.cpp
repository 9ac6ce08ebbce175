#include "Index/WordIndex.h"

#include "Scan/Contents.h"
#include "warplint/Core/FileKinds.h"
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

constexpr unsigned NumProbes = 7;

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
  const uint64_t Bits = (Hash >> 32) + (Probe * (Hash | 1));
  return {(Bits >> 3) & (NumBytes - 1), 1 << (Bits & 7)};
}

uint64_t hashOf(StringRef Word, Role As) {
  constexpr uint64_t Odd = 0x9E3779B97F4A7C15;
  return llvm::xxh3_64bits(Word) + (Odd * static_cast<uint64_t>(As));
}

/// Whether the statement around a word has `a.b =` before it, or a member for
/// the first argument after it.
bool fillsMember(StringRef Before, StringRef After) {
  const auto HasMember = [](StringRef Text) {
    return Text.contains('.') || Text.contains("->");
  };
  if (After.ltrim().starts_with("("))
    return HasMember(After.split(',').first);
  const auto [Target, Value] =
      Before.substr(Before.find_last_of(";{}") + 1).rsplit('=');
  return !Value.empty() && HasMember(Target);
}

std::string filterOf(StringRef Text, bool IsPython) {
  constexpr size_t TextPerByte = 6;
  constexpr size_t MostBytes = 2000;
  std::string Filter(std::bit_ceil(std::clamp<size_t>(Text.size() / TextPerByte,
                                                      512, 1 << 16)),
                     0);
  const auto Add = [&](StringRef Word, Role As) {
    const uint64_t Hash = hashOf(Word, As);
    for (unsigned Probe = 0; Probe < NumProbes; ++Probe) {
      const auto [Byte, Bit] = placeOf(Hash, Probe, Filter.size());
      Filter[Byte] |= Bit;
    }
  };
  const auto AddAll = [&](StringRef Words, Role As) {
    forEachWord(Words, [&](StringRef Word) { Add(Word, As); });
  };
  const llvm::ArrayRef<llvm::StringLiteral> Queries = scan::deviceQueryWords();
  forEachWord(Text, [&](StringRef Word) {
    const StringRef Before = Text.take_front(Word.begin() - Text.begin());
    const StringRef After = Text.substr(Word.end() - Text.begin(), MostBytes);
    const char Last = Before.empty() ? ' ' : Before.back();
    Add(Word, Role::Any);
    if (IsPython && Last == '.')
      Add(Word, Role::Quoted);
    if (llvm::is_contained(Queries, Word) &&
        fillsMember(Before.take_back(MostBytes), After))
      Add(Word, Role::Kept);
    if (const StringRef Name = After.take_until([&](char C) {
          return C == Last || C == '<' || llvm::isSpace(C) ||
                 !StringRef("\"'").contains(Last);
        });
        StringRef("\"'").contains(Last) && Name.size() < After.size() &&
        !llvm::isSpace(After[Name.size()]))
      AddAll(StringRef(Word.data(), Word.size() + Name.size()), Role::Quoted);
    if (Word == "include")
      AddAll(After.split('\n').first, Role::Included);
    if (const size_t End =
            Word == "__global__" ? After.find_first_of("{;") : StringRef::npos;
        End != StringRef::npos && After[End] == ';')
      AddAll(After.take_front(End).rsplit('(').first, Role::ForeignKernel);
    const StringRef Next = After.ltrim();
    if (Next.starts_with("<<<"))
      Add(Word, Role::ForeignKernel);
    if (Last != '&' && !Next.starts_with("(") && !Next.starts_with("<"))
      return;
    if (const StringRef Type = Before.rtrim(" \t");
        Type.empty() || !(llvm::isAlnum(Type.back()) || Type.back() == '_') ||
        Type.ends_with("return") || Type.ends_with("else"))
      Add(Word, Role::Called);
  });
  return Filter;
}

/// Nothing if there is no such file.
std::optional<std::string> stampOf(const std::string &Path) {
  using namespace std::chrono_literals;
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return std::nullopt;
  if (Status.getLastModificationTime() + 2s > std::chrono::system_clock::now())
    return "";
  return encode(std::array<int64_t, 3>{
      static_cast<int64_t>(Status.getSize()),
      static_cast<int64_t>(Status.getUniqueID().getFile()),
      Status.getLastModificationTime().time_since_epoch().count()});
}

} // namespace

WordIndex::WordIndex(llvm::ArrayRef<std::string> Paths, const Store *Cache,
                     const std::string &Key)
    : Stored(Cache ? Cache->get(Key) : std::nullopt) {
  const std::vector<Entry> Old =
      (Stored ? decode<std::vector<Entry>>(Stored->Bytes) : std::nullopt)
          .value_or(std::vector<Entry>());
  bool HasChanged = false;
  auto Same = Old.begin();
  for (const std::string &Path : Paths) {
    const std::optional<std::string> Stamp = stampOf(Path);
    while (Same != Old.end() && Same->Path < Path)
      ++Same;
    if (!Stamp)
      continue;
    if (Same != Old.end() && Same->Path == Path && Same->Stamp == *Stamp &&
        !Stamp->empty()) {
      Entries.push_back(*Same);
      continue;
    }
    Entries.push_back({Texts.emplace_back(Path), Texts.emplace_back(*Stamp),
                       Texts.emplace_back(filterOf(scan::readForScan(Path),
                                                   isPythonName(Path)))});
    HasChanged |= !Stamp->empty();
  }
  if (Cache && HasChanged)
    Cache->put(Key, encode(Entries));
}

const std::vector<std::string> &WordIndex::filesWith(StringRef Text, Role As) {
  StringRef Longest;
  forEachWord(Text, [&](StringRef Word) {
    Longest = Word.size() > Longest.size() ? Word : Longest;
  });
  const uint64_t Hash = hashOf(Longest, As);
  const auto [Known, IsNew] = Answers.try_emplace(Hash);
  if (!IsNew)
    return Known->second;
  for (const Entry &Each : Entries)
    if (llvm::all_of(llvm::seq(NumProbes), [&](unsigned Probe) {
          const auto [Byte, Bit] = placeOf(Hash, Probe, Each.Filter.size());
          return (Each.Filter[Byte] & Bit) != 0;
        }))
      Known->second.emplace_back(Each.Path);
  return Known->second;
}

} // namespace warplint
