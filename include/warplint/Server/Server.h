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
};

/// Speaks LSP on two file descriptors until the client exits or goes away.
/// Returns whether it asked for a shutdown first. The process must have no
/// other thread.
bool runServer(int In, int Out, ServerOptions Options);

} // namespace warplint

#endif
