#include "JsonDatabase.h"

#include "WindowsCommands.h"
#include "warplint/Support/Json.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using clang::tooling::CompileCommand;
using llvm::StringRef;

/// Build systems copy paths byte for byte, UTF-8 or not. So each high byte goes
/// through the JSON parser as a private-use character, U+F780 to U+F7FF.
std::string hideHighBytes(StringRef Text) {
  if (llvm::isASCII(Text))
    return Text.str();
  std::string Hidden;
  for (const unsigned char Byte : Text) {
    if (Byte < 0x80)
      Hidden += char(Byte);
    else
      Hidden += {'\xEF', char(0x9C | Byte >> 6), char(0x80 | (Byte & 0x3F))};
  }
  return Hidden;
}

std::string restoreHighBytes(StringRef Text) {
  if (!Text.contains('\xEF'))
    return Text.str();
  std::string Bytes;
  while (!Text.empty()) {
    const bool IsHidden = Text.size() >= 3 && (Text.starts_with("\xEF\x9E") ||
                                               Text.starts_with("\xEF\x9F"));
    Bytes += IsHidden ? char(Text[1] << 6 | (Text[2] & 0x3F)) : Text[0];
    Text = Text.drop_front(IsHidden ? 3 : 1);
  }
  return Bytes;
}

llvm::Expected<CompileCommand> readEntry(const Json &Fields, StringRef Folder,
                                         WindowsPaths &Windows) {
  if (!Fields.is_object())
    return llvm::createStringError("is not an object");
  for (StringRef Key : {"directory", "file"})
    if (!stringAt(Fields, {Key}))
      return llvm::createStringError("has no \"" + Key + "\" string");
  const auto TextAt = [&](StringRef Key) {
    return restoreHighBytes(stringAt(Fields, {Key}).value_or(""));
  };
  const bool IsWindows = isWindowsPath(TextAt("directory"));
  if (IsWindows)
    Windows.learnFrom(TextAt("directory"), TextAt("file"));
  const auto PathAt = [&](StringRef Key, StringRef From) {
    return absolutePath(
        IsWindows ? Windows.translate(TextAt(Key)) : TextAt(Key), From);
  };
  CompileCommand Read;
  Read.Directory = PathAt("directory", Folder);
  Read.Filename = PathAt("file", Read.Directory);
  if (const Json &Arguments = lookUp(Fields, {"arguments"});
      Arguments.is_array()) {
    for (const Json &Argument : Arguments) {
      if (!Argument.is_string())
        return llvm::createStringError("has an argument that is not a string");
      Read.CommandLine.push_back(restoreHighBytes(Argument.get<std::string>()));
    }
  } else if (std::optional<StringRef> Line = stringAt(Fields, {"command"})) {
    Read.CommandLine =
        (IsWindows ? splitWindowsWords : splitWords)(restoreHighBytes(*Line));
  } else {
    return llvm::createStringError(
        R"(has neither a "command" string nor an "arguments" list)");
  }
  if (Read.CommandLine.empty())
    return llvm::createStringError("has an empty command");
  if (IsWindows)
    Read.CommandLine =
        Windows.translateCommand(Read.CommandLine, Read.Directory);
  return Read;
}

} // namespace

llvm::Expected<JsonDatabase> JsonDatabase::load(StringRef Path) {
  llvm::Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  auto Fail = [&](const llvm::Twine &Message) {
    return llvm::createStringError(Path + ": " + Message);
  };
  llvm::Expected<Json> Root = parseJson(hideHighBytes(*Text));
  if (!Root)
    return Fail(toString(Root.takeError()));
  if (!Root->is_array())
    return Fail("expected a list of compile commands");

  JsonDatabase Loaded;
  WindowsPaths Windows(llvm::sys::path::parent_path(Path));
  for (const Json &Entry : *Root)
    if (llvm::Error Problem =
            readEntry(Entry, llvm::sys::path::parent_path(Path), Windows)
                .moveInto(Loaded.Entries.emplace_back()))
      return Fail("entry " + llvm::Twine(Loaded.Entries.size()) + " " +
                  toString(std::move(Problem)));
  return Loaded;
}

JsonDatabase::Commands JsonDatabase::getCompileCommands(StringRef Path) const {
  Commands Found;
  llvm::copy_if(
      Entries, std::back_inserter(Found),
      [&](const CompileCommand &Each) { return Each.Filename == Path; });
  return Found;
}

} // namespace warplint
