// The language server. docs/editors.md says what it offers.

#ifndef WARPLINT_SERVER_SERVER_H
#define WARPLINT_SERVER_SERVER_H

#include "warplint/Cache/Store.h"
#include "warplint/Project/Project.h"
#include "warplint/Support/Workers.h"

#include <chrono>
#include <string>

namespace warplint {

struct ServerOptions {
  /// The client's root folder, if it names one, replaces WorkingDir.
  ProjectOptions Sources;
  /// With NumWorkers at 0, there are two.
  WorkerLimits Limits;
  /// Where precompiled headers are kept, if anywhere.
  std::optional<Store> Cache;
  bool ShowNotes = false;
  /// The pause in typing after which a file is analysed.
  std::chrono::milliseconds Debounce{150};
  std::string Version;
  /// The server ends when this process does. 0 for none.
  unsigned ClientProcess = 0;
  /// The client's workspace folders.
  std::vector<std::string> Folders;

  /// Sources, with the innermost of Folders around \p Path for WorkingDir.
  ProjectOptions sourcesFor(llvm::StringRef Path) const;
};

/// Speaks LSP on two file descriptors until the client exits or goes away.
/// Returns whether it asked for a shutdown first. The process must have no
/// other thread.
bool runServer(int In, int Out, ServerOptions Options);

} // namespace warplint

#endif
