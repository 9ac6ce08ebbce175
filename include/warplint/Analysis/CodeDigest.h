// Tells whether a kernel's IR is what it was, wherever its lines have moved.

#ifndef WARPLINT_ANALYSIS_CODEDIGEST_H
#define WARPLINT_ANALYSIS_CODEDIGEST_H

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace warplint {

/// The file's name lives as long as the module does.
using SourceLine = std::pair<llvm::StringRef, unsigned>;

struct CodeDigest {
  /// Covers all that an analysis of the kernel reads in the module, except
  /// Lines.
  std::string Bytes;
  /// Those that the code names, in its own order.
  std::vector<SourceLine> Lines;
};

/// The module must not change while this lives.
class CodeDigester {
public:
  explicit CodeDigester(const llvm::Module &Module);
  ~CodeDigester();

  /// Nothing if the kernel has no code, or may call any function of the module.
  std::optional<CodeDigest> digestOf(llvm::StringRef Mangled);

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace warplint

#endif
