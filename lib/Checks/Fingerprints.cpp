#include "warplint/Checks/Fingerprints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <fmt/format.h>

#include <map>

namespace warplint {

std::string withoutPlaces(llvm::StringRef Text) {
  static const llvm::Regex Folders("(^|[ '`(])/[^ '`][^:'`]*/");
  static const llvm::Regex Position(
      "([.][[:alpha:]+]+)(:[0-9]+)+|( line) [0-9]+");
  std::string Rest = Text.str();
  while (Folders.match(Rest))
    Rest = Folders.sub("\\1", Rest);
  while (Position.match(Rest))
    Rest = Position.sub("\\1\\3", Rest);
  return Rest;
}

std::string hashCause(const Finding &Found, llvm::StringRef Cause) {
  std::string Key =
      (Found.Rule + llvm::sys::path::filename(Found.Where.File) + Cause).str();
  // A backslash is how a line of a macro is broken.
  std::erase_if(Key, [](char C) { return llvm::isSpace(C) || C == '\\'; });
  return fmt::format("{:016x}", llvm::xxh3_64bits(Key));
}

std::string hashForm(const Finding &Found, llvm::StringRef Code) {
  std::string Key = Found.Rule;
  std::map<llvm::StringRef, size_t> Numbers;
  while (!(Code = Code.ltrim(" \t\r\n\\")).empty()) {
    const llvm::StringRef Word = Code.take_while([](char C) {
      return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
    });
    // An axis, as in `threadIdx.x`, is nobody's name.
    const bool IsName = !Word.empty() && !llvm::isDigit(Word[0]) &&
                        !(Key.back() == '.' && Word.size() == 1);
    const llvm::StringRef Token = Word.empty() ? Code.take_front() : Word;
    Key += IsName ? fmt::format(
                        "${}",
                        Numbers.try_emplace(Word, Numbers.size()).first->second)
                  : Token.str();
    Code = Code.drop_front(Token.size());
  }
  return fmt::format("{:08x}", llvm::xxh3_64bits(Key) >> 32);
}

llvm::StringRef causeOf(llvm::StringRef Fingerprint) {
  return Fingerprint.split('-').first;
}

void numberFingerprints(llvm::MutableArrayRef<Finding> Findings) {
  std::map<std::pair<std::string, std::string>, unsigned> Counts;
  for (Finding &Found : Findings) {
    std::string &Print = Found.Fingerprint;
    Print.resize(causeOf(Print).size());
    if (const unsigned Count = ++Counts[{Found.Where.File, Print}];
        Count > 1 && !Print.empty())
      Print += "-" + std::to_string(Count);
  }
}

} // namespace warplint
