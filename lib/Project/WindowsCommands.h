// Makes a compile command that was written on Windows fit this machine's copy
// of the project.

#ifndef WARPLINT_PROJECT_WINDOWSCOMMANDS_H
#define WARPLINT_PROJECT_WINDOWSCOMMANDS_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

/// `C:\\src` or `C:/src`.
bool isWindowsPath(llvm::StringRef Path);
std::vector<std::string> splitWindowsWords(llvm::StringRef Command);

class WindowsPaths {
public:
  /// The database lies in \p Folder here.
  explicit WindowsPaths(llvm::StringRef Folder) : Folder(Folder) {}

  /// Learns where the project was, from the first source that is found here.
  void learnFrom(llvm::StringRef Directory, llvm::StringRef File);
  /// Of a path, or a flag that holds some.
  std::string translate(llvm::StringRef Word) const;
  /// Also reads its response files, and respells the flags of `cl.exe`.
  std::vector<std::string> translateCommand(std::vector<std::string> Command,
                                            llvm::StringRef Directory) const;

private:
  std::string Folder;
  std::string RootThere;
  std::string RootHere;
};

} // namespace warplint

#endif
