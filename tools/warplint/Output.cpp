#include "Output.h"

#include "warplint/Report/Printable.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>

namespace warplint {

namespace fs = llvm::sys::fs;

void printNote(const llvm::Twine &Message) {
  llvm::errs() << "warplint: " + printable(Message.str()) + "\n";
  llvm::errs().clear_error();
}

int printError(const llvm::Twine &Message) {
  printNote("error: " + Message);
  return ExitTrouble;
}

int printError(llvm::Error Problem) {
  return printError(toString(std::move(Problem)));
}

static llvm::Error cannotWrite(llvm::StringRef Path, std::error_code Code) {
  if (!Code)
    return llvm::Error::success();
  return llvm::createStringError("cannot write " +
                                 (Path == "-" ? "to standard output" : Path) +
                                 ": " + Code.message());
}

llvm::Error checkOutput(llvm::StringRef Path) {
  if (Path == "-")
    return llvm::Error::success();
  if (fs::is_directory(Path))
    return cannotWrite(Path, std::make_error_code(std::errc::is_a_directory));
  const llvm::StringRef Folder = llvm::sys::path::parent_path(Path);
  const llvm::StringRef Existing = fs::exists(Path) ? Path
                                   : Folder.empty() ? "."
                                                    : Folder;
  return cannotWrite(Path, fs::access(Existing, fs::AccessMode::Write));
}

static std::error_code writeStream(llvm::StringRef Path, llvm::StringRef Text) {
  // A closed pipe then shows as an error, and the exit code stays the run's.
  std::signal(SIGPIPE, SIG_IGN);
  std::error_code Code;
  llvm::raw_fd_ostream OS(Path, Code);
  if (Code)
    return Code;
  OS << Text;
  OS.flush();
  Code = OS.error();
  OS.clear_error();
  return Code == std::errc::broken_pipe ? std::error_code() : Code;
}

llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Text) {
  const bool IsStream = Path == "-" || Path == "/dev/stdout" ||
                        (fs::exists(Path) && !fs::is_regular_file(Path));
  return cannotWrite(Path, IsStream ? writeStream(Path, Text)
                                    : replaceFile(Path, Text));
}

int printText(llvm::StringRef Text) {
  if (llvm::Error Problem = writeOutput("-", Text))
    return printError(std::move(Problem));
  return ExitClean;
}

} // namespace warplint
