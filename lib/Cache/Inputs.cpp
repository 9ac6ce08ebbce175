#include "warplint/Cache/Inputs.h"

#include "warplint/Support/Encoding.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <limits>
#include <set>
#include <sys/stat.h>

using namespace llvm;

namespace warplint {
namespace {

/// Some file systems keep times only this finely.
constexpr std::time_t CoarsestTickSeconds = 2;

/// Empty unless it is a regular file that last changed before \p Limit.
std::string stampOf(const std::string &Path, std::time_t Limit) {
  struct stat Info;
  if (stat(Path.c_str(), &Info) != 0 || !S_ISREG(Info.st_mode) ||
      std::max(Info.st_ctime, Info.st_mtime) >= Limit)
    return "";
  return encode(std::array<int64_t, 5>{
      static_cast<int64_t>(Info.st_dev), static_cast<int64_t>(Info.st_ino),
      Info.st_size, Info.st_mtime, Info.st_ctime});
}

std::string nameOf(sys::fs::file_type Type) {
  return Type == sys::fs::file_type::regular_file     ? "file"
         : Type == sys::fs::file_type::directory_file ? "folder"
                                                      : "other";
}

std::string typeOf(StringRef Path) {
  sys::fs::file_status Info;
  return sys::fs::status(Path, Info) ? "" : nameOf(Info.type());
}

std::string textDigestOf(StringRef Path) {
  // Opening a pipe could block.
  if (!sys::fs::is_regular_file(Path))
    return "";
  const auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Buffer ? digestOf((*Buffer)->getBuffer()) : "";
}

std::string listingOf(StringRef Folder) {
  std::set<std::string> Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Names.insert(Entry->path());
  return digestOf(encode(Names));
}

std::string realPathOf(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? "" : std::string(Real);
}

std::string answer(Question Asked, StringRef Name) {
  switch (Asked) {
  case Question::Type:
    return typeOf(Name);
  case Question::Text:
    return textDigestOf(Name);
  case Question::Listing:
    return listingOf(Name);
  case Question::RealPath:
    return realPathOf(Name);
  case Question::Variable:
    return sys::Process::GetEnv(Name).value_or("");
  case Question::Program:
    const ErrorOr<std::string> Found = sys::findProgramByName(Name);
    return Found ? realPathOf(*Found) : "";
  }
  return "";
}

} // namespace

/// Notes the very bytes that the reader gets.
class WatchedFile : public vfs::File {
public:
  WatchedFile(InputLog &Log, std::unique_ptr<vfs::File> Stored,
              std::string Path)
      : Log(Log), Stored(std::move(Stored)), Path(std::move(Path)) {}

  ErrorOr<vfs::Status> status() override { return Stored->status(); }
  ErrorOr<std::string> getName() override { return Stored->getName(); }
  std::error_code close() override { return Stored->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool IsVolatile) override {
    auto Buffer = Stored->getBuffer(Name, Size, NullTerminated, IsVolatile);
    if (!Buffer)
      Log.noteUnrepeatable();
    else if (Log.isRepeatable())
      Log.note({Question::Text, Path, digestOf((*Buffer)->getBuffer()),
                stampOf(Path, Log.Started - CoarsestTickSeconds)});
    return Buffer;
  }

private:
  InputLog &Log;
  std::unique_ptr<vfs::File> Stored;
  std::string Path;
};

namespace {

class WatchedDisk : public vfs::ProxyFileSystem {
public:
  explicit WatchedDisk(InputLog &Log)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Log(Log) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Info = ProxyFileSystem::status(Path);
    noteType(Path, Info);
    return Info;
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (File) {
      noteType(Path, (*File)->status());
      return std::make_unique<WatchedFile>(Log, std::move(*File),
                                           absolute(Path));
    }
    if (File.getError() == std::errc::no_such_file_or_directory ||
        File.getError() == std::errc::not_a_directory)
      noteType(Path, File.getError());
    else
      Log.noteUnrepeatable();
    return File;
  }

  vfs::directory_iterator dir_begin(const Twine &Folder,
                                    std::error_code &Failure) override {
    if (Log.isRepeatable())
      Log.ask(Question::Listing, absolute(Folder));
    return ProxyFileSystem::dir_begin(Folder, Failure);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    if (Log.isRepeatable())
      Log.ask(Question::RealPath, absolute(Path));
    return ProxyFileSystem::getRealPath(Path, Real);
  }

private:
  std::string absolute(const Twine &Path) const {
    SmallString<256> Whole;
    Path.toVector(Whole);
    if (makeAbsolute(Whole))
      Log.noteUnrepeatable();
    return std::string(Whole);
  }

  void noteType(const Twine &Path, const ErrorOr<vfs::Status> &Info) const {
    if (Log.isRepeatable())
      Log.note({Question::Type, absolute(Path),
                Info ? nameOf(Info->getType()) : ""});
  }

  InputLog &Log;
};

} // namespace

std::string digestOf(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits({Bytes.bytes_begin(), Bytes.size()});
  return encode(std::pair(Hash.low64, Hash.high64));
}

std::string InputLog::ask(Question Asked, StringRef Name) {
  std::string Answer = answer(Asked, Name);
  note({Asked, Name.str(), Answer});
  return Answer;
}

IntrusiveRefCntPtr<vfs::FileSystem> InputLog::disk() {
  return makeIntrusiveRefCnt<WatchedDisk>(*this);
}

void InputLog::note(Input Given) {
  if (!Repeatable)
    return;
  const auto [Entry, IsNew] = Seen.try_emplace({Given.Asked, Given.Name});
  if (IsNew)
    Entry->second = std::move(Given);
  else if (Entry->second.Answer != Given.Answer)
    noteUnrepeatable();
}

std::optional<std::vector<Input>> InputLog::inputs() const {
  std::vector<Input> All;
  // Texts are likeliest to change, so they are checked first.
  for (const auto &[Key, Each] : Seen)
    if (Each.Asked == Question::Text)
      All.push_back(Each);
  for (const auto &[Key, Each] : Seen)
    if (Each.Asked != Question::Text &&
        (Each.Asked != Question::Type ||
         !Seen.contains({Question::Text, Each.Name})))
      All.push_back(Each);
  // A file may have been read again by other means, after an edit.
  const auto StillHolds = [](const Input &Each) {
    return Each.Asked != Question::Text || InputChecker().allHold(Each);
  };
  if (!Repeatable || !all_of(All, StillHolds))
    return std::nullopt;
  return All;
}

bool InputChecker::holds(const Input &Old) {
  constexpr std::time_t Never = std::numeric_limits<std::time_t>::max();
  const auto [Entry, IsNew] = Answers.try_emplace({Old.Asked, Old.Name});
  if (IsNew)
    Entry->second = !Old.Stamp.empty() && Old.Stamp == stampOf(Old.Name, Never)
                        ? Old.Answer
                        : answer(Old.Asked, Old.Name);
  return Entry->second == Old.Answer;
}

bool InputChecker::allHold(ArrayRef<Input> Inputs) {
  return all_of(Inputs, [&](const Input &Old) { return holds(Old); });
}

} // namespace warplint
