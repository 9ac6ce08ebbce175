// Reads some source files as one program, for what they launch elsewhere.

#ifndef WARPLINT_FRONTEND_READHOSTS_H
#define WARPLINT_FRONTEND_READHOSTS_H

#include "warplint/Cache/Inputs.h"
#include "warplint/Frontend/CompileRequest.h"
#include "warplint/Frontend/HostSummary.h"
#include "warplint/Hardware/Target.h"

#include <set>

namespace warplint {

struct HostRequest {
  std::vector<CompileRequest> Files;
  /// The unqualified names of the functions whose calls are wanted.
  std::set<std::string> Launchers;
  /// It answers the program's queries of the device.
  Target GPU;
  /// Only the device variables are wanted.
  bool SkipsLaunches = false;
};

/// A file that cannot be parsed is left out. \p FilesRead gets the user's.
HostSummary readHosts(const HostRequest &Request, InputLog &Inputs,
                      std::set<std::string> &FilesRead);

} // namespace warplint

#endif
