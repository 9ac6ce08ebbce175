// One trace in Chrome's format, from the work of several processes.

#ifndef WARPLINT_SUPPORT_TIMETRACE_H
#define WARPLINT_SUPPORT_TIMETRACE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace warplint {

class TimeTrace {
public:
  /// Runs \p Work, and returns what its llvm::TimeTraceScopes recorded. Clang's
  /// and LLVM's own are among them.
  static std::string record(llvm::StringRef Stage, llvm::StringRef Name,
                            llvm::function_ref<void()> Work);

  /// Takes what record() returned.
  void add(std::string Recorded) { Parts.push_back(std::move(Recorded)); }

  /// Each part is a process of its own, on one clock.
  std::string str() const;

private:
  std::vector<std::string> Parts;
};

} // namespace warplint

#endif
