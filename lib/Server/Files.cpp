#include "Files.h"

#include "warplint/Support/SourceText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace warplint::server {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::lsp::URIForFile;

std::optional<std::string> pathOfUri(llvm::StringRef Uri) {
  const std::optional<URIForFile> Parsed =
      llvm::expectedToOptional(URIForFile::fromURI(Uri));
  if (!Parsed || !Uri.starts_with("file:"))
    return std::nullopt;
  llvm::SmallString<256> Path = Parsed->file();
  if (Path.starts_with("//localhost/"))
    Path.erase(Path.begin(), Path.begin() + Path.find('/', 2));
  path::remove_dots(Path);
  return std::string(Path);
}

std::string uriOfPath(llvm::StringRef Path) {
  const std::optional<URIForFile> Made =
      llvm::expectedToOptional(URIForFile::fromFile(Path));
  return Made ? Made->uri().str() : "";
}

std::string keyOf(llvm::StringRef Path) {
  llvm::SmallString<256> Real;
  if (!fs::real_path(Path, Real))
    return std::string(Real);
  if (fs::real_path(path::parent_path(Path), Real))
    return Path.str();
  path::append(Real, path::filename(Path));
  return std::string(Real);
}

std::optional<std::string> readSaved(llvm::StringRef Path) {
  if (!fs::is_regular_file(Path))
    return std::nullopt;
  // A mapped file that shrinks would kill the server.
  const auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  if (!Buffer)
    return std::nullopt;
  return withoutByteOrderMark((*Buffer)->getBuffer()).str();
}

Stamp Stamp::of(llvm::StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return {};
  return {Status.getLastModificationTime(), Status.getSize(),
          Status.getUniqueID().getFile()};
}

} // namespace warplint::server
