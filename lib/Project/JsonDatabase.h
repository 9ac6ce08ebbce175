// A compile_commands.json as libTooling's CompilationDatabase.
//
// Clang's own JSONCompilationDatabase turns down a whole file for one key that
// it does not know, and its errors do not say which entry is wrong. Response
// files are left to translateFlags(), since expandResponseFiles() does not know
// nvcc's `--options-file`.

#ifndef WARPLINT_LIB_PROJECT_JSONDATABASE_H
#define WARPLINT_LIB_PROJECT_JSONDATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace warplint {

class JsonDatabase : public clang::tooling::CompilationDatabase {
public:
  using Commands = std::vector<clang::tooling::CompileCommand>;

  /// \p Path is absolute, and so are the files and folders of the commands. The
  /// error names the file and the wrong entry.
  static llvm::Expected<JsonDatabase> load(llvm::StringRef Path);

  Commands getCompileCommands(llvm::StringRef Path) const override;
  Commands getAllCompileCommands() const override { return Entries; }

private:
  Commands Entries;
};

} // namespace warplint

#endif
