// An entry is one file, named by the digest of its key and of the program. It
// ends in the digest of its bytes, and gets its name by a rename, so no reader
// needs a lock.

#include "warplint/Cache/Store.h"

#include "warplint/Cache/Inputs.h"
#include "warplint/Support/Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <link.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace warplint {
namespace {

/// LLVM prunes the files whose names begin so, and touches no other.
constexpr StringLiteral EntryPrefix = "/llvmcache-";
constexpr size_t DigestBytes = 16;

/// The hash that the linker took of a loaded program or library, if it did.
StringRef buildIdOf(const dl_phdr_info &Object) {
  for (const auto &Segment : ArrayRef(Object.dlpi_phdr, Object.dlpi_phnum)) {
    if (Segment.p_type != PT_NOTE)
      continue;
    const uintptr_t Address = Object.dlpi_addr + Segment.p_vaddr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto *At = reinterpret_cast<char *>(Address);
    const Align Step(Segment.p_align == 8 ? 8 : 4);
    for (const char *End = At + Segment.p_memsz; At < End;) {
      const auto &Note = *reinterpret_cast<const ElfW(Nhdr) *>(At);
      const char *Text = At + alignTo(sizeof(Note) + Note.n_namesz, Step);
      if (Note.n_type == NT_GNU_BUILD_ID)
        return {Text, Note.n_descsz};
      At = Text + alignTo(Note.n_descsz, Step);
    }
  }
  return {};
}

/// Covers the program, with the headers that it embeds, and its libraries.
const std::string &programIdentity() {
  static const std::string Identity = [] {
    std::string All;
    dl_iterate_phdr(
        [](dl_phdr_info *Object, size_t, void *Data) {
          std::string &Into = *static_cast<std::string *>(Data);
          const StringRef Name = Object->dlpi_name;
          // The kernel's own library is no file, and has no bearing.
          if (!Name.empty() && !Name.contains('/'))
            return 0;
          struct stat Info{};
          if (const StringRef Id = buildIdOf(*Object); !Id.empty())
            Into += Id;
          else if (!stat(Name.empty() ? "/proc/self/exe" : Name.data(), &Info))
            Into += encode(std::pair(Info.st_size, Info.st_ctime));
          return 0;
        },
        &All);
    return All;
  }();
  return Identity;
}

bool createFolder(const std::string &Folder) {
  return !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                      sys::fs::owner_all);
}

} // namespace

std::string programBuildId() {
  std::string Id;
  dl_iterate_phdr(
      [](dl_phdr_info *Program, size_t, void *Into) {
        *static_cast<std::string *>(Into) = buildIdOf(*Program);
        return 1;
      },
      &Id);
  return Id;
}

std::optional<Store> Store::ofUser() {
  SmallString<256> Folder(
      sys::Process::GetEnv("WARPLINT_CACHE_DIR").value_or(""));
  if (Folder.empty()) {
    if (!sys::path::cache_directory(Folder) || !sys::path::is_absolute(Folder))
      return std::nullopt;
    sys::path::append(Folder, "warplint");
  }
  if (sys::fs::make_absolute(Folder))
    return std::nullopt;
  uint32_t MaxMiB = 0;
  if (!to_integer(sys::Process::GetEnv("WARPLINT_CACHE_MIB").value_or(""),
                  MaxMiB, /*Base=*/10))
    MaxMiB = DefaultMiB;
  if (MaxMiB == 0)
    return std::nullopt;
  return Store(std::string(Folder), MaxMiB);
}

std::string Store::pathOf(StringRef Key) const {
  return Folder + EntryPrefix.str() +
         toHex(digestOf(programIdentity() + Key.str()), /*LowerCase=*/true);
}

std::optional<Store::Entry> Store::get(StringRef Key) const {
  const std::string Path = pathOf(Key);
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer || (*Buffer)->getBufferSize() < DigestBytes)
    return std::nullopt;
  const StringRef Whole = (*Buffer)->getBuffer();
  const StringRef Bytes = Whole.drop_back(DigestBytes);
  if (digestOf(Bytes) != Whole.take_back(DigestBytes))
    return std::nullopt;
  // Pruning goes by the time of access, which most mounts do not keep.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  return Entry{std::move(*Buffer), Bytes};
}

void Store::put(StringRef Key, StringRef Bytes) const {
  const std::string Path = pathOf(Key);
  int Descriptor = -1;
  SmallString<256> Draft;
  // A draft that a kill leaves behind is pruned like any entry.
  if (!createFolder(Folder) ||
      sys::fs::createUniqueFile(Path + ".%%%%%%%%", Descriptor, Draft))
    return;
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << Bytes << digestOf(Bytes);
  Out.close();
  if (Out.has_error() || sys::fs::rename(Draft, Path))
    std::ignore = sys::fs::remove(Draft);
  Out.clear_error();
}

void Store::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = (MaxMiB << 20) / 2;
  pruneCache(Folder, Policy);
  pruneCache(forHeaders().Folder, Policy);
}

std::optional<int> Store::tryLock() const {
  if (!createFolder(Folder))
    return std::nullopt;
  const int Lock =
      open((Folder + "/lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (Lock < 0)
    return std::nullopt;
  if (flock(Lock, LOCK_EX | LOCK_NB) == 0)
    return Lock;
  close(Lock);
  return std::nullopt;
}

} // namespace warplint
