// The format is that of gitformat-index(5), versions 2 to 4.

#include "GitIndex.h"

#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MemoryBuffer.h"

namespace warplint {
namespace {

using llvm::StringRef;
using Cursor = llvm::DataExtractor::Cursor;

/// Seven bits a byte, highest first, with one added for each that follows.
uint64_t readVarint(const llvm::DataExtractor &Data, Cursor &At) {
  uint8_t Byte = Data.getU8(At);
  uint64_t Value = Byte & 0x7F;
  while (Byte & 0x80) {
    Byte = Data.getU8(At);
    Value = ((Value + 1) << 7) | (Byte & 0x7F);
  }
  return Value;
}

/// Nothing unless the entries fit object names of \p HashBytes.
std::optional<std::vector<std::string>> readEntries(StringRef Bytes,
                                                    unsigned HashBytes) {
  constexpr unsigned StatBytes = 40;
  constexpr uint16_t HasMoreFlags = 0x4000;
  constexpr size_t LongName = 0xFFF;
  llvm::DataExtractor Data(Bytes, /*IsLittleEndian=*/false, 0);
  Cursor At(0);
  bool IsValid = Data.getBytes(At, 4) == "DIRC";
  const uint32_t Version = Data.getU32(At);
  std::vector<std::string> Names;
  std::string Name;
  for (uint32_t Left = Data.getU32(At); IsValid && At && Left > 0; --Left) {
    const uint64_t Start = At.tell();
    Data.skip(At, StatBytes + HashBytes);
    const uint16_t Flags = Data.getU16(At);
    Data.skip(At, Flags & HasMoreFlags ? 2 : 0);
    const uint64_t NumDropped =
        Version == 4 ? readVarint(Data, At) : Name.size();
    Name.resize(Name.size() - std::min<uint64_t>(NumDropped, Name.size()));
    Name += Data.getCStrRef(At);
    if (Version != 4)
      At.seek(Start + llvm::alignTo(At.tell() - Start, 8));
    IsValid = (Flags & LongName) == std::min(Name.size(), LongName);
    Names.push_back(Name);
  }
  if (errorToBool(At.takeError()) || !IsValid)
    return std::nullopt;
  llvm::sort(Names);
  return Names;
}

} // namespace

std::string gitFolderOf(StringRef WorkTree) {
  std::string Own = absolutePath(".git", WorkTree);
  const std::string Link = expectedToOptional(readText(Own)).value_or("");
  if (StringRef Target = Link; Target.consume_front("gitdir:"))
    return absolutePath(Target.trim(), WorkTree);
  return Own;
}

std::vector<std::string> trackedFiles(StringRef WorkTree) {
  const auto Index =
      llvm::MemoryBuffer::getFile(gitFolderOf(WorkTree) + "/index");
  // SHA-1's, and SHA-256's.
  for (const unsigned HashBytes : {20, 32})
    if (auto Names = Index ? readEntries((*Index)->getBuffer(), HashBytes)
                           : std::nullopt)
      return std::move(*Names);
  return {};
}

} // namespace warplint
