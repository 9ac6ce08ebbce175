#include "warplint/Driver/SavedReport.h"

#include "warplint/Report/Json.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace warplint {

static llvm::Expected<std::string> readFileOrPipe(llvm::StringRef Path) {
  namespace fs = llvm::sys::fs;
  if (Path != "-" && fs::get_file_type(Path) != fs::file_type::fifo_file)
    return readText(Path);
  const auto Buffer = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return llvm::createStringError(Path + ": " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

llvm::Expected<Results> loadReport(llvm::StringRef Path) {
  llvm::Expected<std::string> Text = readFileOrPipe(Path);
  if (!Text)
    return Text.takeError();
  llvm::Expected<Results> All = parseResults(*Text);
  if (!All)
    return llvm::createStringError((Path == "-" ? "standard input" : Path) +
                                   ": " + toString(All.takeError()));
  return All;
}

} // namespace warplint
