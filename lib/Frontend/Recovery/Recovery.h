// Parses a file, and wins back what stock Clang would refuse or lose.

#ifndef WARPLINT_FRONTEND_RECOVERY_RECOVERY_H
#define WARPLINT_FRONTEND_RECOVERY_RECOVERY_H

#include "Parse/ParsedFile.h"
#include "Recovery/Instantiations.h"

namespace warplint {

struct RecoveredFile {
  std::unique_ptr<ParsedFile> File;
  /// What comments and the request asked for.
  std::vector<WantedInstance> Wanted;
  /// No standard was given, and C++17 would not do.
  bool NeededCxx20 = false;
};

/// Parses again if the first parse shows code that only nvcc accepts, a launch
/// with a broken operand, or a template that is asked for. \p Options must have
/// the main file among its texts.
llvm::Expected<RecoveredFile> parseAndRecover(const CompileRequest &Request,
                                              ParseOptions Options,
                                              const CompileEnvironment &Env);

} // namespace warplint

#endif
