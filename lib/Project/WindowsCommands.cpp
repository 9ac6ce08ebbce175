#include "WindowsCommands.h"

#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace warplint {

using llvm::StringRef;
namespace path = llvm::sys::path;

static std::string withSlashes(StringRef Path) {
  return path::convert_to_slash(Path, path::Style::windows);
}

bool isWindowsPath(StringRef Path) {
  return !Path.starts_with("/") &&
         path::is_absolute(Path, path::Style::windows);
}

std::vector<std::string> splitWindowsWords(StringRef Command) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeWindowsCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

void WindowsPaths::learnFrom(StringRef Directory, StringRef File) {
  const std::string Whole =
      StringRef(absolutePath(withSlashes(isWindowsPath(File) ? "/" + File.str()
                                                             : File.str()),
                             "/" + withSlashes(Directory)))
          .drop_front()
          .str();
  // The longest tail of its path that leads to a file, near the database.
  for (size_t Slash = Whole.find('/');
       RootThere.empty() && Slash != std::string::npos;
       Slash = Whole.find('/', Slash + 1))
    for (StringRef Here = Folder; RootThere.empty() && Here.size() > 1;
         Here = path::parent_path(Here))
      if (llvm::sys::fs::is_regular_file(Here + Whole.substr(Slash))) {
        RootThere = Whole.substr(0, Slash);
        RootHere = Here;
      }
}

std::string WindowsPaths::translate(StringRef Word) const {
  if (Word.starts_with("-D") || Word.starts_with("/D"))
    return Word.str();
  std::string Text = withSlashes(Word);
  for (size_t At = 0; !RootThere.empty() &&
                      (At = StringRef(Text).find_insensitive(RootThere, At)) !=
                          StringRef::npos;
       At += RootHere.size())
    Text.replace(At, RootThere.size(), RootHere);
  return Text;
}

std::vector<std::string>
WindowsPaths::translateCommand(std::vector<std::string> Command,
                               StringRef Directory) const {
  std::vector<std::string> Words;
  for (size_t I = 0; I < Command.size(); ++I) {
    const bool NamesNext =
        llvm::is_contained({"--options-file", "-optf"}, Command[I]) &&
        I + 1 < Command.size();
    const std::string Name = NamesNext ? Command[++I]
                             : Command[I].starts_with("@")
                                 ? Command[I].substr(1)
                                 : "";
    if (Name.empty())
      Words.push_back(Command[I]);
    else if (const std::optional<std::string> Text = expectedToOptional(
                 readText(absolutePath(translate(Name), Directory))))
      llvm::append_range(Words, splitWindowsWords(*Text));
    else
      Words.push_back("@" + Name);
  }
  for (std::string &Word : Words) {
    if (StringRef Flag = Word;
        Flag.consume_front("/") || Flag.consume_front("-")) {
      if (Flag.consume_front("std:"))
        Word = "-std=" + Flag.str();
      else if (Flag.consume_front("external:I"))
        Word = "-isystem" + Flag.str();
      else if (!Flag.empty() && StringRef("DIU").contains(Flag.front()))
        Word = "-" + Flag.str();
    }
    Word = translate(Word);
  }
  return Words;
}

} // namespace warplint
