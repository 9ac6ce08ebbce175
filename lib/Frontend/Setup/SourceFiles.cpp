// The files as Clang is to see them: the disk, unsaved text, and our headers.

#include "Setup/SourceFiles.h"

#include "Setup/EmbeddedHeaders.h"
#include "Setup/Installation.h"
#include "Setup/MountedFolder.h"
#include "Setup/StandIns.h"
#include "warplint/Support/Assert.h"
#include "warplint/Support/SourceText.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace warplint {
namespace {

/// \p Text from its first token on.
StringRef skipTrivia(StringRef Text) {
  for (Text = Text.ltrim();; Text = Text.ltrim()) {
    if (Text.starts_with("//"))
      Text = Text.split('\n').second;
    else if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else
      return Text;
  }
}

/// The delimiters of the raw strings that \p Text consists of, if it does.
/// Programs `#include` such a file to embed its kernels.
SmallVector<StringRef> rawStringDelimiters(StringRef Text) {
  constexpr size_t MaxTagBytes = 16;
  SmallVector<StringRef> Delimiters;
  for (Text = skipTrivia(Text); Text.starts_with("R\"");) {
    const size_t Parenthesis = Text.find('(');
    if (Parenthesis > MaxTagBytes + 2)
      break;
    const std::string Closing = (")" + Text.slice(2, Parenthesis) + "\"").str();
    const size_t End = Text.find(Closing, Parenthesis);
    if (End == StringRef::npos)
      break;
    Delimiters.push_back(Text.take_front(Parenthesis + 1));
    Delimiters.push_back(Text.substr(End, Closing.size()));
    Text = skipTrivia(Text.drop_front(End + Closing.size()));
  }
  return Delimiters;
}

/// The length of the three \p Angle that \p Text begins with, and of the blanks
/// after each; 0 if it begins otherwise.
size_t chevronsAt(StringRef Text, StringRef Angle) {
  StringRef Rest = Text;
  for (unsigned I = 0; I < 3; ++I) {
    if (!Rest.consume_front(Angle))
      return 0;
    Rest = Rest.ltrim(" \t");
  }
  return Text.size() - Rest.size();
}

/// nvcc takes `k<< <1, 32>> >()`, which Visual Studio's formatter writes.
void joinChevrons(std::string &Text) {
  const StringRef View = Text;
  const auto Join = [&](size_t At, size_t Length) {
    if (!View.substr(At).starts_with(std::string(3, Text[At])))
      std::fill_n(std::fill_n(&Text[At], 3, char(Text[At])), Length - 3, ' ');
  };
  for (size_t Open = 0; (Open = View.find('<', Open)) != View.npos; ++Open) {
    const size_t OpenLength = chevronsAt(View.substr(Open), "<");
    if (!OpenLength || View.take_front(Open).rtrim().ends_with("operator"))
      continue;
    const size_t End = View.find(';', Open);
    for (size_t Close = Open; (Close = View.find('>', Close)) < End; ++Close)
      if (const size_t Length = chevronsAt(View.substr(Close), ">");
          Length &&
          View.substr(Close + Length).ltrim(" \t\r\n\\").starts_with("(")) {
        Join(Open, OpenLength);
        Join(Close, Length);
        break;
      }
  }
}

/// Keeps the size, which Clang compares with the one on the disk.
std::unique_ptr<MemoryBuffer> normalise(std::unique_ptr<MemoryBuffer> Buffer,
                                        Language Lang) {
  std::string Text = withoutByteOrderMark(Buffer->getBuffer()).str();
  Text.resize(Buffer->getBufferSize(), ' ');
  endLinesWithFeeds(Text);
  if (Lang == Language::OpenCL)
    for (StringRef Blank : rawStringDelimiters(Text))
      std::fill_n(&Text[Blank.data() - Text.data()], Blank.size(), ' ');
  else
    joinChevrons(Text);
  if (Text == Buffer->getBuffer())
    return Buffer;
  return MemoryBuffer::getMemBufferCopy(Text, Buffer->getBufferIdentifier());
}

class NormalisedFile : public vfs::File {
public:
  NormalisedFile(std::unique_ptr<vfs::File> Stored, Language Lang)
      : Stored(std::move(Stored)), Lang(Lang) {}

  ErrorOr<vfs::Status> status() override { return Stored->status(); }
  std::error_code close() override { return Stored->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool IsVolatile) override {
    auto Buffer = Stored->getBuffer(Name, Size, NullTerminated, IsVolatile);
    if (!Buffer)
      return Buffer;
    return normalise(std::move(*Buffer), Lang);
  }

private:
  std::unique_ptr<vfs::File> Stored;
  Language Lang;
};

class NormalisedFiles : public vfs::ProxyFileSystem {
public:
  NormalisedFiles(IntrusiveRefCntPtr<vfs::FileSystem> Stored, Language Lang)
      : ProxyFileSystem(std::move(Stored)), Lang(Lang) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File || isOwnHeader(Path.str()))
      return File;
    return std::make_unique<NormalisedFile>(std::move(*File), Lang);
  }

private:
  Language Lang;
};

Expected<std::string> readFromDisk(const std::string &Path, InputLog &Inputs) {
  constexpr uint64_t MaxSourceMiB = 64;
  const IntrusiveRefCntPtr<vfs::FileSystem> Disk = Inputs.disk();
  const ErrorOr<vfs::Status> Info = Disk->status(Path);
  if (!Info)
    return errorCodeToError(Info.getError());
  if (!Info->isRegularFile())
    return createStringError("not a regular file");
  if (Info->getSize() > MaxSourceMiB << 20) {
    Inputs.noteUnrepeatable();
    return createStringError("the file is larger than the limit of " +
                             Twine(MaxSourceMiB) + " MiB");
  }
  const auto Buffer = Disk->getBufferForFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

} // namespace

Expected<std::string> readSource(const std::string &Path, const Overlays &Texts,
                                 InputLog &Inputs) {
  const auto Unsaved = Texts.find(Path);
  Expected<std::string> Text = Unsaved == Texts.end()
                                   ? readFromDisk(Path, Inputs)
                                   : Expected<std::string>(Unsaved->second);
  if (!Text)
    return Text;
  const StringRef Bytes = *Text;
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    return createStringError(
        "the file is in UTF-16 or UTF-32; save it as UTF-8");
  // Some generators end their text with null bytes.
  if (Bytes.starts_with(StringRef("\0", 1)) || Bytes.rtrim('\0').contains('\0'))
    return createStringError("this is a binary file, not source code");
  endLinesWithFeeds(*Text);
  return Text;
}

IntrusiveRefCntPtr<vfs::FileSystem>
createSourceFiles(const Overlays &Texts, Language Lang, InputLog &Inputs) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedHeader &Header : embeddedHeaders())
    Memory->addFile(Twine(BuiltinRoot) + "/" + Header.Name, 0,
                    MemoryBuffer::getMemBuffer(Header.Text, Header.Name));
  for (const auto &[Path, Text] : Texts)
    Memory->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text, Path));

  auto Layers = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Inputs.disk());
  if (std::optional<std::string> Folder = expectedToOptional(findResourceDir()))
    Layers->pushOverlay(mountFolder(*Folder, ResourceRoot));
  Layers->pushOverlay(mountFolder(systemHeaderFolder(), SystemRoot));
  Layers->pushOverlay(withStandIns(Memory));
  // Clang looks for `-include` files in the working folder first, and no result
  // may depend on where we were started.
  const std::error_code Failure = Layers->setCurrentWorkingDirectory("/");
  WARPLINT_ASSERT(!Failure, "the root folder exists");
  return makeIntrusiveRefCnt<NormalisedFiles>(Layers, Lang);
}

} // namespace warplint
