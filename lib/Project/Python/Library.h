// What Python's operators and library give, for a build with CUDA on Linux that
// has no options and no environment variables. Nothing here touches the disk.

#ifndef WARPLINT_PROJECT_PYTHON_LIBRARY_H
#define WARPLINT_PROJECT_PYTHON_LIBRARY_H

#include "Python/Heap.h"

namespace warplint::python {

/// Arguments are Entries: those given by position have no Key.
class Library {
public:
  /// \p Script is the absolute path of the script.
  Library(Heap &Objects, llvm::StringRef Script);

  /// A name that the script does not assign, such as `os` or `os.name`.
  Value symbol(const std::string &Name);
  Value attribute(const Value &Object, const std::string &Name);
  Value subscript(const Value &Object, const Value &Index);
  /// Not `and` or `or`.
  Value apply(llvm::StringRef Operator, const Value &Left, const Value &Right);
  Value callFunction(llvm::StringRef Name, const Entries &Arguments);
  Value callMethod(const Value &Object, llvm::StringRef Name,
                   const Entries &Arguments);

  /// `os.environ`.
  const Value &environment() const { return Environment; }

private:
  Value contains(const Value &Container, const Value &Item);
  Value lookUp(const Value &Dict, const Entries &Arguments);
  Value callStringMethod(const std::string &Text, llvm::StringRef Name,
                         const Entries &Arguments);
  Value callListMethod(const Value &List, llvm::StringRef Name,
                       const Entries &Arguments);

  Heap &Objects;
  std::string Script;
  std::string Folder;
  Value Environment;
};

} // namespace warplint::python

#endif
