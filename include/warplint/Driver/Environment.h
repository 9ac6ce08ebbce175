// What an analysis has around it, beside its job.

#ifndef WARPLINT_DRIVER_ENVIRONMENT_H
#define WARPLINT_DRIVER_ENVIRONMENT_H

#include "warplint/Frontend/CompileEnvironment.h"
#include "warplint/Support/Names.h"

#include "llvm/Support/raw_ostream.h"

#include <set>

namespace warplint {

/// What `--dump` can print, in the order in which it is made.
enum class Stage { Command, IR, Prepared, Launches, Trace };
template <> struct Names<Stage> {
  static constexpr std::string_view List[] = {"command", "ir", "prepared",
                                              "launches", "trace"};
};

struct DumpOptions {
  std::set<Stage> Stages;
  llvm::raw_ostream *Out = nullptr;

  /// Prints a heading, which is a comment in IR, and returns where the stage's
  /// text goes. Null if the stage is not wanted.
  llvm::raw_ostream *begin(Stage Which, const llvm::Twine &Subject) const {
    if (!Stages.contains(Which))
      return nullptr;
    return &(*Out << "; *** " << nameOf(Which) << ": " << Subject << " ***\n");
  }
};

class FileProgress;
class KernelCache;
class SpareCores;

struct AnalysisEnvironment : CompileEnvironment {
  DumpOptions Dump;
  /// Fills KernelProfile::Subscripts, which only a fix needs.
  bool BoundsSubscripts = false;
  /// If set, another thread can see there what is finished.
  FileProgress *Progress = nullptr;
  /// Null to analyse every kernel anew.
  KernelCache *Kernels = nullptr;
  /// Null to analyse all in this process.
  SpareCores *Spare = nullptr;
};

} // namespace warplint

#endif
