// A compile command, with a word on each line.

#include "Fuzz.h"

#include "Project/TranslateFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace warplint;

void warplint::fuzz(llvm::StringRef Text) {
  std::vector<std::string> Words;
  for (llvm::StringRef Word : llvm::split(Text, '\n'))
    Words.push_back(Word.str());
  llvm::consumeError(translateCommand(Words, "/no/build").takeError());
  llvm::consumeError(translateUserFlags(Words, "/no/build").takeError());
}
