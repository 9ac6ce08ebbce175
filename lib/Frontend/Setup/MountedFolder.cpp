#include "Setup/MountedFolder.h"

using namespace llvm;

namespace warplint {
namespace {

class MountedFolder : public vfs::ProxyFileSystem {
public:
  MountedFolder(std::string Folder, StringRef MountPoint)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()),
        Folder(std::move(Folder)), MountPoint(MountPoint) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::optional<std::string> Real = onDisk(Path);
    const ErrorOr<vfs::Status> Info =
        Real ? ProxyFileSystem::status(*Real) : absent();
    return Info ? vfs::Status::copyWithNewName(*Info, Path) : Info;
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::optional<std::string> Real = onDisk(Path);
    if (!Real)
      return absent();
    return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(*Real),
                                  Path);
  }

  vfs::directory_iterator dir_begin(const Twine &,
                                    std::error_code &Failure) override {
    Failure = absent();
    return {};
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    Real.clear();
    Path.toVector(Real);
    return {};
  }

private:
  static std::error_code absent() {
    return make_error_code(std::errc::no_such_file_or_directory);
  }

  std::optional<std::string> onDisk(const Twine &Path) const {
    SmallString<256> Storage;
    StringRef Rest = Path.toStringRef(Storage);
    if (!Rest.consume_front(MountPoint))
      return std::nullopt;
    return Folder + Rest.str();
  }

  std::string Folder;
  std::string MountPoint;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> mountFolder(std::string Folder,
                                                StringRef MountPoint) {
  return makeIntrusiveRefCnt<MountedFolder>(std::move(Folder), MountPoint);
}

} // namespace warplint
