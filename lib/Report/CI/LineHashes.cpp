// A line's hash is a polynomial in 37 of the 100 UTF-16 units from its start
// on. Blanks are left out, every line end is a line feed, and the text is
// followed by 0xFFFF and zeros. After a colon comes its number among equals.

#include "CI/LineHashes.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <fmt/format.h>

#include <map>

namespace warplint {

std::vector<std::string> lineHashesOf(llvm::StringRef Bytes) {
  constexpr size_t NumUnits = 100;
  constexpr uint64_t Base = 37;
  llvm::SmallVector<llvm::UTF16> Text;
  llvm::convertUTF8ToUTF16String(
      llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes),
      Text);
  std::vector<llvm::UTF16> Units;
  std::vector<size_t> Starts = {0};
  llvm::UTF16 Previous = 0;
  for (const llvm::UTF16 Unit : Text) {
    const bool EndsPair = std::exchange(Previous, Unit) == '\r' && Unit == '\n';
    if (Unit == ' ' || Unit == '\t' || EndsPair)
      continue;
    Units.push_back(Unit == '\r' ? '\n' : Unit);
    if (Units.back() == '\n')
      Starts.push_back(Units.size());
  }
  Units.push_back(0xFFFF);
  Units.resize(Units.size() + NumUnits);

  std::vector<std::string> Hashes;
  std::map<uint64_t, unsigned> Counts;
  for (const size_t Start : Starts) {
    uint64_t Hash = 0;
    for (const llvm::UTF16 Unit : llvm::ArrayRef(Units).slice(Start, NumUnits))
      Hash = (Hash * Base) + Unit;
    Hashes.push_back(fmt::format("{:x}:{}", Hash, ++Counts[Hash]));
  }
  return Hashes;
}

} // namespace warplint
