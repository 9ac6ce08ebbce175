// Finds the macro whose `#if` would define what a file lacks.

#ifndef WARPLINT_FRONTEND_RECOVERY_SWITCHES_H
#define WARPLINT_FRONTEND_RECOVERY_SWITCHES_H

#include "warplint/Support/Span.h"

#include <string>
#include <vector>

namespace warplint {

class ParsedFile;

struct Switch {
  /// They make the branch's conditions true.
  std::vector<std::string> Flags;
  /// The name that it defines; empty if it only avoids an `#error`.
  std::string Defined;
  Span Where;
};

/// The branches of the user's files that were left out, and that define a name
/// which is missing or stand beside an `#error` that was met. In source order.
std::vector<Switch> findSwitches(const ParsedFile &File);

} // namespace warplint

#endif
